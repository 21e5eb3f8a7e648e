#include <CLI/CLI.hpp>

#include "euler/cli/expression_command.hpp"
#include "euler/cli/suite/commands.hpp"
#include "euler/cli/suite/hand_over.hpp"
#include "euler/gpu/diagnosis.hpp"
#include "euler/primes/functions.hpp"

namespace {

constexpr auto examples = R"(Examples:
  euler run 14 --limit 10000000         the longest Collatz chain, verified and timed
  euler run 26 --limit 2^64-1 --json    one line of JSON
  euler run 14 --limit 1e9 --bfile      the starts that set a record, for the OEIS
  euler hits 'isprime(n*n+1)'           a search of your own, in one line of Python
  euler compute primepi 1e15            the number of primes, computed twice
  euler table 14 --limit 100            the steps from each start
  euler explain 14                      the problem and its method
  euler new my-search                   a project for a search of your own
  euler bench 14                        time against limit, for each solver
  euler pitfall float-collatz           a classic mistake and its fix, run for real
  euler float-edge 94                   the least input at which floats go wrong
  euler check mine.cu                   what goes wrong in your own program
  euler check 14 mine.cu                why your own function is right or wrong
  euler doctor                          why the GPU is or is not used

Exit codes: 0 done, 1 a check disagreed, 2 bad input, 3 could not run, 130 interrupted.)";

}  // namespace

int main(int argc, char** argv) {
  using namespace euler::cli;
  euler::gpu::set_why_no_gpu_code(EULER_WHY_NO_GPU_CODE);
  return run_program(
      argc, argv, "euler", "Integer searches on the GPU, checked against a CPU reference.",
      [&](CLI::App& app) {
        add_list_command(app);
        add_explain_command(app);
        add_run_command(app);
        add_compute_command(app, euler::prime_function_at);
        add_table_command(app);
        add_show_command(app);
        add_doctor_command(app);
        add_new_command(app);
        add_bench_command(app);
        add_pitfall_command(app);
        add_float_edge_command(app);
        add_check_command(app);
        const auto hand_over = [=](const auto&...) { hand_over_to_python({argv, argv + argc}); };
        add_expression_commands(app, hand_over, hand_over);
        app.footer(examples);  // last, or every command would inherit it
      });
}
