# Has the compiler's front end read each case of mistakes.txt.
cmake_minimum_required(VERSION 3.22)

if(nvcc)
  set(command "${nvcc}" -ccbin "${compiler}" -x cu --cuda -o "${folder}/search.ii" -Xcudafe=--error_limit=1
              ${nvcc_flags} -DEULER_INITIALIZERS_ARE_CHECKED)
else()
  set(command "${compiler}" -x c++ -fsyntax-only -fmax-errors=1)
endif()

set(ENV{LC_ALL} C)
file(READ "${CMAKE_CURRENT_LIST_DIR}/mistakes.txt" rest)
set(source "${folder}/search.cu")
while(rest MATCHES "\n\n([^\n]+)\n([^\n]+)(.*)")
  set(expected "${CMAKE_MATCH_1}")
  set(members "${CMAKE_MATCH_2}")
  set(rest "${CMAKE_MATCH_3}")
  if(expected MATCHES "^nvcc: (.*)")
    set(expected "${CMAKE_MATCH_1}")
    if(NOT nvcc)
      continue()
    endif()
  endif()
  file(WRITE "${source}" "#include <bit>
#include <euler/search.hpp>
using namespace euler;
struct Definition { ${members}
}; int main(int argc, char** argv) { return search_main<Definition>(argc, argv, {}); }
")
  execute_process(COMMAND ${command} -std=c++20 ${flags} "${source}" RESULT_VARIABLE failed ERROR_VARIABLE log)
  if(expected STREQUAL "builds")
    if(failed)
      message(SEND_ERROR "${members}\nwas refused:\n${log}")
    endif()
  elseif(NOT log MATCHES "error[^\n]*(${expected})")
    message(SEND_ERROR "${members}\nshould be refused with '${expected}', but the log is:\n${log}")
  endif()
endwhile()
