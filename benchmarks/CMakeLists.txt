# These take minutes to compile, so they are built on request: cmake --build build --target benchmarks
add_custom_target(benchmarks)

add_executable(searches EXCLUDE_FROM_ALL)
euler_kernel_sources(searches searches.cu by_hand.cu)
target_link_libraries(searches PRIVATE euler::euler)

euler_add_search(sequences sequences.cu)
set_target_properties(sequences PROPERTIES EXCLUDE_FROM_ALL ON)

add_executable(memo_loop EXCLUDE_FROM_ALL memo_loop.cpp)
target_link_libraries(memo_loop PRIVATE euler::euler)

add_executable(collatz_vectors EXCLUDE_FROM_ALL collatz_vectors.cpp)
target_link_libraries(collatz_vectors PRIVATE euler_problems)

add_dependencies(benchmarks euler searches sequences memo_loop collatz_vectors)
