// The commands that `euler` has and users' own programs do not.
#pragma once

#include "euler/cli/program.hpp"

namespace euler::cli {

void add_list_command(CLI::App& app);
void add_explain_command(CLI::App& app);
void add_bench_command(CLI::App& app);
void add_doctor_command(CLI::App& app);
void add_new_command(CLI::App& app);
void add_pitfall_command(CLI::App& app);
void add_float_edge_command(CLI::App& app);
void add_check_command(CLI::App& app);

}  // namespace euler::cli
