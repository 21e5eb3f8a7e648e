# The CMake package, installation and CPack. The build tree has the layout of an installation
# (include/, lib/, lib/cmake/euler/), so one package file serves both.

set(package_folder lib/cmake/euler)

if(CMAKE_CUDA_COMPILER_LOADED)
  # A second archive, for users without nvcc: the same objects, but the kernels compiled as C++.
  # A source's language is set for each folder, so this leaves the first archive alone.
  get_target_property(kernels euler_library SOURCES)
  list(FILTER kernels INCLUDE REGEX "\\.cu$")
  list(FILTER kernels EXCLUDE REGEX "gpu_cuda\\.cu$")
  set_source_files_properties(${kernels} PROPERTIES LANGUAGE CXX)
  add_library(euler_cpu_library STATIC ${kernels} ../gpu/no_cuda/card.cpp
              "$<FILTER:$<TARGET_OBJECTS:euler_library>,EXCLUDE,\\.cu\\.o$>" $<TARGET_OBJECTS:euler_commands>)
  target_compile_features(euler_cpu_library PRIVATE cxx_std_20)
  target_compile_options(euler_cpu_library PRIVATE $<TARGET_PROPERTY:euler_library,INTERFACE_COMPILE_OPTIONS>)
  target_include_directories(euler_cpu_library PRIVATE "${PROJECT_BINARY_DIR}/include")
  add_dependencies(euler_cpu_library euler_library)
  add_dependencies(euler euler_cpu_library) # `euler new` points its projects here

  set_target_properties(euler_library PROPERTIES OUTPUT_NAME euler-cuda)
  set_target_properties(euler_cpu_library PROPERTIES OUTPUT_NAME euler-cpu)
  set(archives euler_library euler_cpu_library)
  if(NOT EULER_PORTABLE)
    cmake_path(GET CMAKE_CUDA_COMPILER PARENT_PATH nvcc_folder)
    set(architectures "${CMAKE_CUDA_ARCHITECTURES}")
  endif()
else()
  set_target_properties(euler_library PROPERTIES OUTPUT_NAME euler-cpu)
  set(archives euler_library)
endif()
set_target_properties(${archives} PROPERTIES ARCHIVE_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")

include(CMakePackageConfigHelpers)
set(package "${PROJECT_BINARY_DIR}/${package_folder}")
configure_file(euler-config.cmake.in "${package}/euler-config.cmake" @ONLY)
write_basic_package_version_file("${package}/euler-config-version.cmake" COMPATIBILITY SameMajorVersion)
foreach(module fingerprint kernels search)
  configure_file(../cmake/euler-${module}.cmake "${package}" COPYONLY)
endforeach()
configure_file(../cmake/euler-nvcc-12.0.sh "${package}" COPYONLY)

if(NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()

# An MPI from conda or a module lies outside the loader's usual folders.
set_target_properties(euler PROPERTIES INSTALL_RPATH_USE_LINK_PATH ${EULER_WITH_MPI})
if(SKBUILD)
  # For the plug-in of MPI, and for NVIDIA's wheels of NVRTC beside ours.
  set_target_properties(euler PROPERTIES INSTALL_RPATH
                        "$ORIGIN/../lib;$ORIGIN/../../nvidia/cu13/lib;$ORIGIN/../../nvidia/cuda_nvrtc/lib")
elseif(TARGET euler_mpi)
  set_target_properties(euler PROPERTIES INSTALL_RPATH "$ORIGIN/../lib")
endif()
install(TARGETS euler ${archives} RUNTIME DESTINATION bin ARCHIVE DESTINATION lib)
install(DIRECTORY "${package}/" DESTINATION ${package_folder})
install(FILES ../search.hpp ../primes.hpp DESTINATION include/euler)
install(DIRECTORY ../common ../host ../model ../gpu ../engines ../runner ../cli DESTINATION include/euler
        FILES_MATCHING PATTERN "*.hpp" PATTERN suite EXCLUDE)
install(FILES completion.bash DESTINATION share/bash-completion/completions RENAME euler)
install(FILES ../CHANGELOG.md ../CITATION.cff ../LICENSE DESTINATION share/doc/euler)
install(DIRECTORY ../docs ../examples DESTINATION share/doc/euler)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_CONTACT "The euler authors")
set(CPACK_PACKAGE_VENDOR "The euler authors")
set(CPACK_PACKAGE_DESCRIPTION "The GPU needs an NVIDIA driver. Without one, searches run on the CPU.")
set(CPACK_PACKAGE_FILE_NAME "euler-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR}")
set(CPACK_RESOURCE_FILE_LICENSE "${PROJECT_SOURCE_DIR}/LICENSE")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION math)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "cmake (>= 3.22), g++ (>= 4:11), make")
include(CPack)
