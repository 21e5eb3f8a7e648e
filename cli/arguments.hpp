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

// What `run` and `table` share.
struct SearchArguments {
  std::string problem;
  std::optional<std::string> limit;
  std::optional<std::string> from;
  std::vector<std::string> settings;
  std::string verify = "auto";
  std::optional<std::string> seed;
  bool no_mpi = false;
  DeviceArguments device;

  // Adds all but the problem, --limit and --from, which each command describes in its own words.
  void add_to(CLI::App& command, bool with_parameters);

  // Throws BadInput.
  RunOptions options(u64 default_limit, u64 max_limit) const;
};

enum class Names : u8 { ignore_case, keep_case };

// Reads the NAME=N of each --set. Throws BadInput.
Settings parse_settings(const std::vector<std::string>& settings, Names names);

// How `run` and `show` print a result.
struct FormatArguments {
  bool json = false;
  bool quiet = false;
  bool bfile = false;
  std::optional<std::string> offset;

  void add_to(CLI::App& command);
  std::optional<BigInt> first_index() const;
};

// Refuses what looks like the next option, which CLI11 would take for the file's name.
void require_file_name(const std::string& option, const std::string& name);

}  // namespace euler::cli
