# Run at build time by euler_add_search(). Hashes a search's source, the headers that it includes
# (the system's aside) and its macros, so that a checkpoint of another function is not resumed.
# Paths stay out of the hash: the same source has the same fingerprint wherever it is built.

execute_process(
  COMMAND "${compiler}" -std=c++20 ${flags} -x c++ "${source}" -MM -MQ "${stem}.cpp" -MF "${stem}.d"
  COMMAND_ERROR_IS_FATAL ANY)

# The rule is in Make's syntax: "target: file file \", with spaces, # and $ escaped.
file(READ "${stem}.d" rule)
string(REPLACE "\\\n" " " rule "${rule}")
string(REGEX MATCHALL "(\\\\.|[^ \n])+" files "${rule}")
list(POP_FRONT files)

set(ingredients ${flags})
list(FILTER ingredients INCLUDE REGEX "^-[DU]")
foreach(file IN LISTS files)
  string(REGEX REPLACE "\\\\([ #])" "\\1" file "${file}")
  string(REPLACE "$$" "$" file "${file}")
  file(SHA256 "${file}" hash)
  list(APPEND ingredients ${hash})
endforeach()
string(SHA256 fingerprint "${ingredients}")
string(SUBSTRING ${fingerprint} 0 16 fingerprint)

file(WRITE "${stem}.cpp" "#include \"euler/cli/search_program.hpp\"
const euler::detail::SearchBuild euler::detail::defined_by_euler_add_search{\"${name}\", \"${fingerprint}\"};
")
