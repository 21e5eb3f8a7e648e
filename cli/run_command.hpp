// The parts of `run`, for the commands that are `run` of another kind of problem.
#pragma once

#include "euler/cli/arguments.hpp"

namespace euler::cli {

struct RunArguments : SearchArguments {
  std::string algorithm = "tuned";
  std::optional<std::string> checkpoint;
  bool no_checkpoint = false;
  bool same_function = false;
  FormatArguments format;
};

// Adds all but the problem and --limit.
void add_run_options(CLI::App& command, RunArguments& arguments, bool is_users);

// Runs and prints `only`, or else the problems that the arguments name.
void run_command(const RunArguments& arguments, const Problem* only);

}  // namespace euler::cli
