# The script that euler_add_search() runs before a build.
cmake_minimum_required(VERSION 3.22)

# Sets `fingerprints` to the two that the script finds, or else to its error.
function(take_fingerprints code)
  file(WRITE "${folder}/search.cu" "#include \"base.hpp\"\n${code}\n")
  file(WRITE "${folder}/base.hpp" "#define BASE 2\n")
  execute_process(COMMAND "${CMAKE_COMMAND}" "-Dsource=${folder}/search.cu" "-Dall_sources=${ARGN}" -Dflags=-DN=3
                          "-Dsource_folder=${folder}" "-Dcompiler=${compiler}" "-Dstem=${folder}/search" -Dname=search
                          -P "${CMAKE_CURRENT_LIST_DIR}/../cmake/euler-fingerprint.cmake"
                  RESULT_VARIABLE failed ERROR_VARIABLE log)
  if(NOT failed)
    file(READ "${folder}/search.cpp" log)
    string(REGEX REPLACE ".*\"search\", \"([0-9a-f]+)\", \"([0-9a-f]+)\".*" "\\1 \\2" log "${log}")
  endif()
  set(fingerprints "${log}" PARENT_SCOPE)
endfunction()

function(expect what pattern)
  if(NOT fingerprints MATCHES "${pattern}")
    message(SEND_ERROR "${what}: expected '${pattern}', but found '${fingerprints}'")
  endif()
endfunction()

# Stored checkpoints hold this value, so it must never change.
set(stored c258e68873f58490)
take_fingerprints("int one = 1;")
expect("a source, a header and a macro" "^${stored} ${stored}$")

file(WRITE "${folder}/more.cpp" "int two = 2;\n")
take_fingerprints("int one = 1;" more.cpp)
expect("version 2 files know of the main source alone" " ${stored}$")
set(before "${fingerprints}")
file(WRITE "${folder}/more.cpp" "int two = 3;\n")
take_fingerprints("int one = 1;" more.cpp)
if(fingerprints STREQUAL before)
  message(SEND_ERROR "an edit of the second source left the fingerprint as it was")
endif()

take_fingerprints("int million = 10^6;")
expect("^ between literals" "Write power\\(10, 6\\)")
take_fingerprints("/* 10^6 **/ const char* text = \"2^8 \";  // 2^64 ")
expect("^ in comments and strings" "^[0-9a-f ]+$")
