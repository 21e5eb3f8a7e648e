// What `euler` and users' own programs share: parsing, errors and exit codes.
#pragma once

#include <functional>
#include <string>

#include "euler/model/problem.hpp"

namespace CLI {
class App;
}

namespace euler::cli {

const char* version();  // "0.2.0"

// Parses the command line, runs the command and returns the exit code.
int run_program(int argc, char** argv, const std::string& name, const std::string& description,
                const std::function<void(CLI::App&)>& add_commands);

// With `only`, the command serves that problem and takes no problem number.
void add_run_command(CLI::App& app, const Problem* only = nullptr);
void add_table_command(CLI::App& app, const Problem* only = nullptr);
void add_show_command(CLI::App& app, const Problem* only = nullptr);

// `run` for a function and its argument. The caller brings the functions, which users' programs
// lack.
using FunctionAt = std::pair<Problem, u64> (*)(const std::string& name, const BigInt& argument);
void add_compute_command(CLI::App& app, FunctionAt function_at);

}  // namespace euler::cli
