# The lessons and the checker of users' kernels.
add_library(euler_pitfalls STATIC)
euler_add_folders(euler_pitfalls . lessons check)
target_link_libraries(euler_pitfalls PRIVATE euler_library ${euler_header_libraries})
target_link_libraries(euler_pitfalls PRIVATE ${CMAKE_DL_LIBS})
target_link_libraries(euler PRIVATE euler_pitfalls)

# Whether a CPU fuses 3 * x + 1 depends on its make, and the lessons tell the two roundings apart.
target_compile_options(euler_pitfalls PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:-ffp-contract=off>"
                       "$<$<COMPILE_LANGUAGE:CUDA>:-Xcompiler=-ffp-contract=off>")

# Wording takes no time to run and a long time to optimise.
file(GLOB_RECURSE wording CONFIGURE_DEPENDS *.cpp)
list(FILTER wording EXCLUDE REGEX "/(judge|survey)\\.cpp$")
set_property(SOURCE ${wording} APPEND PROPERTY COMPILE_OPTIONS -O0)

if(CMAKE_CUDA_COMPILER_LOADED)
  euler_add_folders(euler_pitfalls lessons/card)
  list(GET CUDAToolkit_INCLUDE_DIRS 0 cuda_headers)
  target_compile_definitions(euler_pitfalls PRIVATE EULER_WITH_CUDA)
  set_property(SOURCE check/nvrtc.cpp APPEND PROPERTY COMPILE_DEFINITIONS
               EULER_CUDA_HEADERS="${cuda_headers}" EULER_CUDA_LIBRARIES="${CUDAToolkit_LIBRARY_DIR}")
endif()

# The program carries the sources that it shows or compiles, so it works wherever it is copied.
file(GLOB_RECURSE embedded RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" CONFIGURE_DEPENDS
     lessons/*.cu lessons/*_mistakes.?pp check/embedded/*)
set(generated "${CMAKE_CURRENT_BINARY_DIR}/embedded.cpp")
add_custom_command(OUTPUT "${generated}"
                   COMMAND "${CMAKE_COMMAND}" "-DFILES=${embedded}" "-DOUTPUT=${generated}" -P embed.cmake
                   DEPENDS ${embedded} embed.cmake
                   WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}" VERBATIM)
target_sources(euler_pitfalls PRIVATE "${generated}")
