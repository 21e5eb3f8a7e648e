# Writes OUTPUT, which defines embedded_files() to hold the text of FILES.
set(entries "")
foreach(name IN LISTS FILES)
  file(READ "${name}" text)
  string(APPEND entries "{\"${name}\", R\"embedded(${text})embedded\"},\n")
endforeach()
file(WRITE "${OUTPUT}" "#include \"euler/pitfalls/embedded.hpp\"
const euler::pitfalls::EmbeddedFiles& euler::pitfalls::embedded_files() {
  static const EmbeddedFiles files{${entries}};
  return files;
}
")
