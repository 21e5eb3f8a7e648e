# The package `euler`. A wheel holds a whole installation below euler/, and the build tree gets the
# same layout in python/euler/, so that the tests need no wheel.

if(CMAKE_VERSION VERSION_GREATER_EQUAL 3.26)
  set(stable_abi Development.SABIModule)
endif()
find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module OPTIONAL_COMPONENTS ${stable_abi})
execute_process(COMMAND "${Python_EXECUTABLE}" -m nanobind --cmake_dir OUTPUT_VARIABLE nanobind_ROOT
                OUTPUT_STRIP_TRAILING_WHITESPACE)
find_package(nanobind CONFIG REQUIRED)

# nanobind's own sources become a target of this folder, and are not written for our warnings.
get_directory_property(warnings COMPILE_OPTIONS)
set_property(DIRECTORY PROPERTY COMPILE_OPTIONS "")
set(CMAKE_UNITY_BUILD ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
file(GLOB sources CONFIGURE_DEPENDS native/*.cpp)
nanobind_add_module(euler_python STABLE_ABI NB_SUPPRESS_WARNINGS ${sources})
target_compile_options(euler_python PRIVATE ${warnings})

# Apart from the module, which nanobind optimises for size.
file(GLOB sources CONFIGURE_DEPENDS reference/*.cpp)
add_library(euler_python_reference OBJECT ${sources})
set_target_properties(euler_python_reference PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)
target_compile_options(euler_python_reference PRIVATE ${warnings})
target_link_libraries(euler_python_reference PRIVATE euler_library)

target_link_libraries(euler_python PRIVATE euler_python_reference euler_library)
target_compile_definitions(euler_python PRIVATE EULER_VERSION="${PROJECT_VERSION}"
                           EULER_WHY_NO_GPU_CODE="${EULER_WHY_NO_GPU_CODE}")
# Another module in the same interpreter may hold another CUDA runtime.
target_link_options(euler_python PRIVATE LINKER:--exclude-libs,ALL)
set(package "${CMAKE_CURRENT_BINARY_DIR}/euler")
set_target_properties(euler_python PROPERTIES OUTPUT_NAME _native LIBRARY_OUTPUT_DIRECTORY "${package}")

file(MAKE_DIRECTORY "${package}/bin")
file(GLOB modules RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}/euler" CONFIGURE_DEPENDS euler/[a-z]* euler/__*__.py)
foreach(module ${modules})
  file(CREATE_LINK "${CMAKE_CURRENT_SOURCE_DIR}/euler/${module}" "${package}/${module}" SYMBOLIC)
endforeach()
file(CREATE_LINK "${PROJECT_BINARY_DIR}/include" "${package}/include" SYMBOLIC)
file(CREATE_LINK "${PROJECT_BINARY_DIR}/euler" "${package}/bin/euler" SYMBOLIC)

# Where the program looks for the package; see cli/suite/hand_over.cpp.
file(WRITE "${PROJECT_BINARY_DIR}/lib/euler/interpreter" "${Python_EXECUTABLE}")
file(CREATE_LINK "${CMAKE_CURRENT_BINARY_DIR}" "${PROJECT_BINARY_DIR}/lib/euler/python" SYMBOLIC)

install(DIRECTORY runtime DESTINATION include/euler/python)
if(SKBUILD)
  set_target_properties(euler_python PROPERTIES INSTALL_RPATH "$ORIGIN/lib")
  install(TARGETS euler_python LIBRARY DESTINATION .)
  install(FILES ../packaging/completion.bash DESTINATION "${SKBUILD_DATA_DIR}/share/bash-completion/completions"
          RENAME euler)
else()
  # Here the installation holds the package, which reaches the rest through links.
  set(links "${CMAKE_CURRENT_BINARY_DIR}/links")
  file(MAKE_DIRECTORY "${links}")
  foreach(folder bin include)
    file(CREATE_LINK "../../../../${folder}" "${links}/${folder}" SYMBOLIC)
  endforeach()
  set_target_properties(euler_python PROPERTIES INSTALL_RPATH "$ORIGIN/../../.."
                        INSTALL_RPATH_USE_LINK_PATH ${EULER_WITH_MPI})
  install(TARGETS euler_python LIBRARY DESTINATION lib/euler/python/euler)
  install(DIRECTORY euler/ "${links}/" DESTINATION lib/euler/python/euler PATTERN __pycache__ EXCLUDE)
endif()

if(EULER_TESTS)
  # One CTest test a file. Those that run searches do so once on CPU threads and once on the GPU.
  file(GLOB test_files RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}/tests" CONFIGURE_DEPENDS tests/test_*.py)
  foreach(file ${test_files})
    string(REGEX REPLACE "^test_(.*)\\.py$" "python/\\1" name "${file}")
    set(pytest "${Python_EXECUTABLE}" -m pytest --quiet -rfEs --for-ctest "${CMAKE_CURRENT_SOURCE_DIR}/tests/${file}")
    add_test(NAME "${name}" COMMAND ${pytest})
    set_tests_properties("${name}" PROPERTIES ENVIRONMENT "PYTHONPATH=${CMAKE_CURRENT_BINARY_DIR}"
                         SKIP_RETURN_CODE 77)
    if(NOT file MATCHES "builder|cache|docs|layers|notebook|nvrtc|passes|reference|refusals|skips")
      add_test(NAME "${name}:gpu" COMMAND ${pytest} --on-gpu)
      set_tests_properties("${name}:gpu" PROPERTIES ENVIRONMENT "PYTHONPATH=${CMAKE_CURRENT_BINARY_DIR}"
                           LABELS gpu SKIP_RETURN_CODE 77 RESOURCE_LOCK gpu)
    endif()
  endforeach()
endif()
