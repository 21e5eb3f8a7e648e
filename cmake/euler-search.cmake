# euler_add_search(NAME SOURCE): a program from one file that calls euler::search_main.

include("${CMAKE_CURRENT_LIST_DIR}/euler-kernels.cmake")

# A macro, since under FetchContent CUDA has yet to be enabled in the caller's own folder.
macro(euler_add_search name source)
  get_target_property(euler_library_has_cuda euler::euler EULER_HAS_CUDA)
  if(euler_library_has_cuda AND NOT CMAKE_CUDA_COMPILER_LOADED)
    euler_enable_cuda()
  endif()
  euler_add_search_program("${name}" "${source}")
endmacro()

function(euler_add_search_program name source)
  cmake_path(ABSOLUTE_PATH source)
  add_executable(${name})
  euler_kernel_sources(${name} "${source}")
  if(CMAKE_CUDA_COMPILER_LOADED)
    set_source_files_properties("${source}" PROPERTIES LANGUAGE CUDA)  # whatever its extension
  endif()
  target_link_libraries(${name} PRIVATE euler::euler)
  # Optimised unless a build type says otherwise.
  target_compile_options(${name} PRIVATE "$<$<CONFIG:>:-O3>")
  # A definition is compiled for five kinds of Int, so one slip would fill pages with errors.
  target_compile_options(${name} PRIVATE "$<$<COMPILE_LANG_AND_ID:CXX,GNU>:-fmax-errors=1>"
                         "$<$<COMPILE_LANG_AND_ID:CXX,Clang>:-ferror-limit=1>"
                         "$<$<COMPILE_LANGUAGE:CUDA>:-Xcudafe=--error_limit=1>")

  # The flags that decide what the preprocessor makes of the source, wherever they were set.
  separate_arguments(global_flags UNIX_COMMAND "${CMAKE_CXX_FLAGS} ${CMAKE_CUDA_FLAGS}")
  # These two would end a part of the generator expression, as in -fsanitize=address,undefined.
  string(REPLACE ">" "$<ANGLE-R>" global_flags "${global_flags}")
  string(REPLACE "," "$<COMMA>" global_flags "${global_flags}")
  set(folders "$<TARGET_PROPERTY:${name},INCLUDE_DIRECTORIES>")
  set(macros "$<TARGET_PROPERTY:${name},COMPILE_DEFINITIONS>")
  set(flags "$<TARGET_PROPERTY:${name},COMPILE_OPTIONS>;${global_flags}")
  set(flags "$<FILTER:-I$<JOIN:${folders},;-I>;-D$<JOIN:${macros},;-D>;${flags},INCLUDE,^-[DUI].>")

  set(stem "${CMAKE_CURRENT_BINARY_DIR}/${name}-fingerprint")
  set(script "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/euler-fingerprint.cmake")
  add_custom_command(
    OUTPUT "${stem}.cpp"
    COMMAND "${CMAKE_COMMAND}" "-Dname=${name}" "-Dsource=${source}" "-Dflags=${flags}"
            "-Dall_sources=$<TARGET_PROPERTY:${name},SOURCES>" "-Dsource_folder=${CMAKE_CURRENT_SOURCE_DIR}"
            "-Dcompiler=${CMAKE_CXX_COMPILER}" "-Dstem=${stem}" "-Dwhy_no_gpu_code=${EULER_WHY_NO_GPU_CODE}"
            -P "${script}"
    DEPENDS "${source}" "${script}"
    DEPFILE "${stem}.d"
    COMMENT "Taking the fingerprint of ${name}"
    VERBATIM)
  target_sources(${name} PRIVATE "${stem}.cpp")
endfunction()
