// Source files that the build copies into the program.
#pragma once

#include <map>
#include <string>

namespace euler::pitfalls {

// The text of each, by its path under pitfalls/.
using EmbeddedFiles = std::map<std::string, std::string>;

const EmbeddedFiles& embedded_files();

}  // namespace euler::pitfalls
