// The other parts of the installation that this program belongs to.
#pragma once

#include <filesystem>
#include <optional>

#include "euler/host/child.hpp"

namespace euler::cli {

// They lie beside the program in a build tree, and beside bin/ when installed.
inline std::optional<std::filesystem::path> installed_part(const std::filesystem::path& part) {
  const std::filesystem::path here = std::filesystem::read_symlink(this_program).parent_path();
  for (const std::filesystem::path& prefix : {here, here.parent_path()}) {
    if (std::filesystem::exists(prefix / part)) return prefix / part;
  }
  return std::nullopt;
}

}  // namespace euler::cli
