cmake_minimum_required(VERSION 3.22)
project(euler VERSION 0.2.0 DESCRIPTION "Verified integer searches on the GPU" LANGUAGES CXX)

option(EULER_CUDA "Build the GPU code, if nvcc is found" ON)
option(EULER_TESTS "Build the tests, the examples and the benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(EULER_PYTHON "Build the Python package, which needs nanobind" OFF)
option(EULER_PORTABLE "Record nothing of this machine's Toolkit, as for a wheel to publish" OFF)
option(EULER_WERROR "Treat compiler warnings as errors" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

include(cmake/euler-dependencies.cmake)
include(cmake/euler-embed.cmake)
include(cmake/euler-search.cmake)
if(EULER_CUDA)
  euler_enable_cuda()
else()
  euler_build_for_cpu(STATUS chosen)
endif()

# Headers are included as "euler/common/range.hpp", in this tree as after installation.
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/include/euler")
foreach(layer search.hpp primes.hpp common host model gpu engines cpu_ref primes problems runner pitfalls checker cli python tests)
  file(CREATE_LINK "${PROJECT_SOURCE_DIR}/${layer}" "${PROJECT_BINARY_DIR}/include/euler/${layer}" SYMBOLIC)
endforeach()

add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra;-Wshadow;-Wno-missing-field-initializers>")
# g++ 12 sees overlaps in std::string that are not there.
add_compile_options("$<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-restrict>")
set(CMAKE_COMPILE_WARNING_AS_ERROR ${EULER_WERROR})

# Reading headers takes most of a compiler's time: nvcc needs four seconds for a file that holds
# nothing else. So several files are compiled as one, and their private names must differ.
function(euler_kernels_as_one target name)
  if(ARGN)
    list(TRANSFORM ARGN REPLACE ".+" "#include \"\\0\"\n" OUTPUT_VARIABLE lines)
    list(JOIN lines "" lines)
    set(file "${PROJECT_BINARY_DIR}/kernels/${target}-${name}.cu")
    file(CONFIGURE OUTPUT "${file}" CONTENT "@lines@" @ONLY)
    euler_kernel_sources(${target} "${file}")
  endif()
endfunction()

# Adds every source in the folders to a target, so that a new file needs no edit here. A folder's .cu
# files are compiled as one. Under UNITY_BUILD, so are the .cpp files below each top folder.
function(euler_add_folders target)
  foreach(folder ${ARGN})
    file(GLOB host_sources CONFIGURE_DEPENDS "${folder}/*.cpp")
    file(GLOB kernel_sources CONFIGURE_DEPENDS "${folder}/*.cu")
    target_sources(${target} PRIVATE ${host_sources})
    string(REGEX MATCH "[^/]+" top_folder "${folder}")
    set_property(SOURCE ${host_sources} PROPERTY UNITY_GROUP "${top_folder}")
    string(MAKE_C_IDENTIFIER "${folder}" name)
    euler_kernels_as_one(${target} ${name} ${kernel_sources})
  endforeach()
endfunction()

# The library: all that `run`, `table` and primes.hpp need, and no problem.
add_library(euler_library STATIC)
add_library(euler::euler ALIAS euler_library)
euler_add_folders(euler_library common host model gpu engines/plain engines/sieve engines/sums
                  engines/marks cpu_ref/sums primes runner runner/checkpoint runner/ranks cli)
target_sources(euler_library PRIVATE cpu_ref/sieve.cpp)
set_target_properties(euler_library PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
target_compile_features(euler_library PUBLIC cxx_std_20)
target_include_directories(euler_library PUBLIC "$<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include>")
# Without this, counting bits is a call into libgcc, and takes nearly a third of a count of primes.
if(CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
  target_compile_options(euler_library PUBLIC "$<IF:$<COMPILE_LANGUAGE:CUDA>,-Xcompiler=-mpopcnt,-mpopcnt>")
endif()
set(euler_header_libraries Boost::headers CLI11::CLI11 fmt::fmt-header-only nlohmann_json::nlohmann_json)
target_link_libraries(euler_library PRIVATE ${euler_header_libraries} Threads::Threads ${CMAKE_DL_LIBS})

# CLI11 and JSON take no time to run and a long time to optimise. Their users are built apart, as one.
file(GLOB commands CONFIGURE_DEPENDS cli/*_command.cpp)
list(APPEND commands cli/arguments.cpp cli/program.cpp cli/report_json.cpp runner/checkpoint/checkpoint.cpp
     runner/ranks/messages.cpp)
list(TRANSFORM commands PREPEND "${PROJECT_SOURCE_DIR}/" REGEX "^[a-z]")
add_library(euler_commands OBJECT ${commands})
set_target_properties(euler_commands PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_compile_features(euler_commands PRIVATE cxx_std_20)
target_compile_options(euler_commands PRIVATE -O0)
target_compile_definitions(euler_commands PRIVATE EULER_VERSION="${PROJECT_VERSION}")
target_include_directories(euler_commands PRIVATE "${PROJECT_BINARY_DIR}/include")
target_link_libraries(euler_commands PRIVATE ${euler_header_libraries})
get_target_property(sources euler_library SOURCES)
list(REMOVE_ITEM sources ${commands})
set_property(TARGET euler_library PROPERTY SOURCES ${sources} $<TARGET_OBJECTS:euler_commands>)

if(CMAKE_CUDA_COMPILER_LOADED)
  set_target_properties(euler_library PROPERTIES EULER_HAS_CUDA ON)
  euler_add_folders(euler_library gpu/cuda)
  target_link_libraries(euler_library PUBLIC CUDA::cudart_static)
  list(GET CUDAToolkit_INCLUDE_DIRS 0 cuda_headers)
  if(NOT EULER_PORTABLE)
    set_property(SOURCE gpu/nvrtc.cpp PROPERTY COMPILE_DEFINITIONS
                 EULER_CUDA_HEADERS="${cuda_headers}" EULER_CUDA_LIBRARIES="${CUDAToolkit_LIBRARY_DIR}")
  endif()
else()
  euler_add_folders(euler_library gpu/no_cuda)
endif()
include(cmake/euler-mpi.cmake)

# Python's module is a shared library, and takes the same objects.
set_target_properties(euler_library euler_commands PROPERTIES POSITION_INDEPENDENT_CODE ON)
foreach(target euler_library euler_commands)
  target_compile_options(${target} PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:-fno-semantic-interposition>")
endforeach()

# Objects, not archives: nothing refers to a module, and the linker would drop it. Problem 14 stands
# apart, for euler_first.
add_library(euler_collatz OBJECT cpu_ref/p014.cpp)
euler_add_folders(euler_collatz problems/p014)
euler_kernel_sources(euler_collatz problems/p014.cu)
add_library(euler_problems OBJECT)
target_sources(euler_problems INTERFACE $<TARGET_OBJECTS:euler_collatz>)
file(GLOB problem_parts RELATIVE "${PROJECT_SOURCE_DIR}" LIST_DIRECTORIES true CONFIGURE_DEPENDS problems/*)
list(FILTER problem_parts EXCLUDE REGEX "\\.|p014")
euler_add_folders(euler_problems cpu_ref ${problem_parts})
get_target_property(sources euler_problems SOURCES)
list(FILTER sources EXCLUDE REGEX "cpu_ref/(sieve|p014)\\.cpp$")
set_property(TARGET euler_problems PROPERTY SOURCES ${sources})

# Problems are compiled in pairs, an early and short one with a late one. More would slow a rebuild.
file(GLOB problems CONFIGURE_DEPENDS problems/*.cu)
list(FILTER problems EXCLUDE REGEX "p014\\.cu$")
while(problems)
  list(POP_FRONT problems early)
  list(POP_BACK problems late)
  cmake_path(GET early STEM name)
  euler_kernels_as_one(euler_problems ${name} ${early} ${late})
endwhile()
foreach(target euler_collatz euler_problems)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 16)
  target_link_libraries(${target} PUBLIC euler_library ${euler_header_libraries})
  # g++ 12 sees an overflow in cpp_int::str() that is not there.
  target_compile_options(${target} PRIVATE "$<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-stringop-overflow;-Wno-array-bounds>")
endforeach()
target_precompile_headers(euler_problems PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:<euler/model/problem.hpp$<ANGLE-R>>")

add_executable(euler_first EXCLUDE_FROM_ALL cli/first/main.cpp)
target_link_libraries(euler_first PRIVATE euler_collatz)
target_compile_definitions(euler_first PRIVATE EULER_WHY_NO_GPU_CODE="${EULER_WHY_NO_GPU_CODE}")

add_executable(euler)
euler_add_folders(euler cli/suite)
target_link_libraries(euler PRIVATE euler_problems)
euler_embed(euler example_sources examples/*.cu)
set_target_properties(euler PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_compile_options(euler PRIVATE -O0)
target_compile_definitions(euler PRIVATE EULER_WHY_NO_GPU_CODE="${EULER_WHY_NO_GPU_CODE}"
                           EULER_PACKAGE_VERSION="${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}")
add_subdirectory(pitfalls)
add_subdirectory(checker)

add_subdirectory(packaging)

if(EULER_TESTS)
  enable_testing()
  add_subdirectory(examples)
  add_subdirectory(benchmarks)
  add_subdirectory(tests)
endif()
if(EULER_PYTHON)
  add_subdirectory(python)
else()
  file(REMOVE_RECURSE "${PROJECT_BINARY_DIR}/lib/euler") # or the program would find a stale package
endif()

# A project that fetches euler builds the library alone, unless it asks for the target `euler`.
if(NOT PROJECT_IS_TOP_LEVEL)
  set_directory_properties(PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
