file(GLOB searches RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" CONFIGURE_DEPENDS *.cu)
list(REMOVE_ITEM searches collatz_kernel.cu)
foreach(source ${searches})
  cmake_path(GET source STEM name)
  euler_add_search(${name} ${source})
endforeach()

# This one uses nothing of the library.
if(CMAKE_CUDA_COMPILER_LOADED)
  add_executable(collatz_kernel collatz_kernel.cu)
endif()
