// Options that several commands take. They arrive as text, since CLI11 would read -1 as 2^64 - 1
// and 010 as 8.
#pragma once

#include <optional>
#include <string>

#include "euler/cli/program.hpp"
#include "euler/runner/options.hpp"

namespace euler::cli {

struct DeviceArguments {
  std::string device = "auto";
  std::optional<std::string> threads;

  // Adds --device and --threads.
  void add_to(CLI::App& command);

  // Throws BadInput.
  DeviceChoice choice() const;
};

}  // namespace euler::cli
