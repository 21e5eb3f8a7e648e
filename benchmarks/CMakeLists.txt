if(CMAKE_CUDA_COMPILER_LOADED)
  add_executable(abstraction)
  euler_kernel_sources(abstraction abstraction.cu)
  target_link_libraries(abstraction PRIVATE euler::euler)
endif()

add_executable(memo_loop memo_loop.cpp)
target_link_libraries(memo_loop PRIVATE euler::euler)

add_executable(collatz_vectors collatz_vectors.cpp)
target_link_libraries(collatz_vectors PRIVATE euler_problems)
