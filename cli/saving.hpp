// The options that say where a run keeps its progress.
#pragma once

#include <optional>
#include <string>

#include "euler/runner/options.hpp"

namespace euler::cli {

// The user's state folder; empty if there is none.
std::string state_folder();

// The file if one is named, else automatic saving in the user's state folder. Throws BadInput.
Saving saving_in(const std::optional<std::string>& file);

}  // namespace euler::cli
