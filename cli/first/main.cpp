// `euler run 14` alone. It takes a fraction of the time to build, so a new checkout answers sooner.
#include "euler/cli/program.hpp"
#include "euler/gpu/diagnosis.hpp"

int main(int argc, char** argv) {
  using namespace euler::cli;
  euler::gpu::set_why_no_gpu_code(EULER_WHY_NO_GPU_CODE);
  return run_program(argc, argv, "euler", "", [](CLI::App& app) {
    add_run_command(app);
    add_show_command(app);
  });
}
