# Run at build time by euler_add_search(). It hashes the program's sources, the user's headers that they
# include and its macros, so that a checkpoint of another function is not resumed. Paths and our own
# headers stay out of the hash: the same source has the same fingerprint wherever it is built, and with
# every version of euler.
cmake_minimum_required(VERSION 3.22)

# 10^6 is 12 in the kernel and in its reference alike, and no type of ours takes part in it.
file(READ "${source}" code)
string(REGEX REPLACE "//[^\n]*|\"[^\"\n]*\"|/\\*[^*]*\\*+([^/*][^*]*\\*+)*/" "" code "${code}")
if(code MATCHES "[^A-Za-z0-9_.']([0-9]+)[uUlL]* *\\^ *([0-9]+)[^xXbB0-9]")
  message(FATAL_ERROR " ${source}: in C++, ${CMAKE_MATCH_1}^${CMAKE_MATCH_2} is an exclusive or. "
                      "Write power(${CMAKE_MATCH_1}, ${CMAKE_MATCH_2}).")
endif()

set(ingredients ${flags})
list(FILTER ingredients INCLUDE REGEX "^-[DU]")
set(found_files "")

# Adds a source and its headers to the ingredients, and gives the hash of all so far.
function(add_source source result)
  # -MG passes over headers that only nvcc knows.
  execute_process(COMMAND "${compiler}" -std=c++20 ${flags} -x c++ "${source}" -MM -MG -MQ target
                  OUTPUT_VARIABLE rule COMMAND_ERROR_IS_FATAL ANY)

  # The rule is in Make's syntax: "target: file file \", with spaces, # and $ escaped.
  string(REPLACE "\\\n" " " rule "${rule}")
  string(REGEX MATCHALL "(\\\\.|[^ \n])+" files "${rule}")
  list(POP_FRONT files)
  foreach(escaped IN LISTS files)
    string(REGEX REPLACE "\\\\([ #])" "\\1" file "${escaped}")
    string(REPLACE "$$" "$" file "${file}")
    if(EXISTS "${file}")
      string(APPEND found_files " ${escaped}")
      if(NOT file MATCHES "/include/euler/")
        file(SHA256 "${file}" hash)
        list(APPEND ingredients ${hash})
      endif()
    endif()
  endforeach()
  string(SHA256 hash "${ingredients}")
  string(SUBSTRING ${hash} 0 16 hash)
  set(${result} ${hash} PARENT_SCOPE)
  set(ingredients "${ingredients}" PARENT_SCOPE)
  set(found_files "${found_files}" PARENT_SCOPE)
endfunction()

add_source("${source}" of_main_source)
set(fingerprint ${of_main_source})
list(FILTER all_sources INCLUDE REGEX "\\.(c|cc|cpp|cxx|cu)$")
foreach(other IN LISTS all_sources)
  cmake_path(ABSOLUTE_PATH other BASE_DIRECTORY "${source_folder}")
  if(EXISTS "${other}" AND NOT other STREQUAL source AND NOT other STREQUAL "${stem}.cpp")
    add_source("${other}" fingerprint)
  endif()
endforeach()

string(REGEX REPLACE "[ #]" "\\\\\\0" target "${stem}.cpp")
file(WRITE "${stem}.d" "${target}:${found_files}\n")
file(WRITE "${stem}.cpp" "#include \"euler/cli/search_program.hpp\"
const euler::detail::SearchBuild euler::detail::defined_by_euler_add_search{
    \"${name}\", \"${fingerprint}\", \"${of_main_source}\", \"${why_no_gpu_code}\"};
")
