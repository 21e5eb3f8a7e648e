#include <CLI/CLI.hpp>
#include <cstdlib>
#include <random>

#include "euler/cli/arguments.hpp"
#include "euler/cli/output.hpp"
#include "euler/cli/report.hpp"
#include "euler/common/errors.hpp"
#include "euler/common/parse_number.hpp"
#include "euler/common/registry.hpp"
#include "euler/common/text.hpp"

namespace euler::cli {
namespace {

struct RunArguments {
  std::string problem;
  std::optional<std::string> limit;
  DeviceArguments device;
  std::string algorithm = "tuned";
  std::string verify = "auto";
  std::optional<std::string> seed;
  bool json = false;
  bool quiet = false;
};

std::span<const Problem> chosen_problems(const RunArguments& arguments, const Problem* only) {
  if (only != nullptr) return {only, 1};
  if (CLI::detail::to_lower(arguments.problem) != "all")
    return {&find_problem(arguments.problem), 1};
  if (arguments.limit) throw BadInput("'run all' takes no --limit: each problem runs at its own");
  return all_problems();
}

RunOptions options_for(const Problem& problem, const RunArguments& arguments) {
  RunOptions options;
  options.limit = arguments.limit ? parse_number(*arguments.limit, "--limit", problem.max_limit)
                                  : problem.default_limit;
  options.seed = arguments.seed ? parse_number(*arguments.seed, "--seed") : std::random_device()();
  if (arguments.algorithm == "plain") options.algorithm = Algorithm::plain;
  for (const Verify level : {Verify::full, Verify::sampled, Verify::off}) {
    if (arguments.verify == to_string(level)) options.verify = level;
  }
  return options;
}

// A first profile that needs no profiler. It includes the audits' launches.
void print_kernel_times(const Device& device) {
  for (const auto& [kernel, seconds] : device.seconds_by_kernel) {
    print_message("kernel", kernel + ": " + duration_text(seconds));
  }
}

void run_command(const RunArguments& arguments, const Problem* only) {
  const std::span<const Problem> problems = chosen_problems(arguments, only);
  // Bad input is refused before the GPU is started.
  std::vector<RunOptions> options;
  for (const Problem& problem : problems) options.push_back(options_for(problem, arguments));
  const Observer observer = console_observer();
  Machine machine(arguments.device.choice(), observer);

  std::vector<RunReport> reports;
  for (std::size_t i = 0; i < problems.size(); ++i) {
    reports.push_back(run(problems[i], options[i], machine, observer));
    if (arguments.json) print(report_json(problems[i], reports.back()));
    if (arguments.quiet) print(reports.back().answer.text.value_or("none") + "\n");
  }
  if (std::getenv("EULER_KERNEL_TIMES") != nullptr) print_kernel_times(machine.device());
  if (arguments.json || arguments.quiet) return;
  print(problems.size() == 1 ? report_text(problems[0], reports[0])
                             : summary_text(problems, reports));
}

}  // namespace

void add_run_command(CLI::App& app, const Problem* only) {
  const auto arguments = std::make_shared<RunArguments>();
  CLI::App& command = *app.add_subcommand("run", "Solve a problem, verify the answer and time it");
  if (only == nullptr)
    command.add_option("problem", arguments->problem, "A problem's number, or all")->required();
  command
      .add_option("--limit", arguments->limit,
                  "Such as 10000000, 1e7 or 2^32; by default, the problem's own")
      ->type_name("N");
  arguments->device.add_to(command);
  command
      .add_option("--algorithm", arguments->algorithm,
                  "The best method (the default), or one candidate a thread")
      ->transform(CLI::IsMember({"tuned", "plain"}, CLI::ignore_case));
  command
      .add_option("--verify", arguments->verify,
                  "auto (the default) is full while that takes about 10 s, else sampled")
      ->transform(CLI::IsMember({"auto", "full", "sampled", "off"}, CLI::ignore_case));
  command
      .add_option("--seed", arguments->seed, "Draws the sampled windows; by default, a random one")
      ->type_name("S");
  auto* json = command.add_flag("--json", arguments->json, "Print one JSON object a problem");
  command.add_flag("--quiet", arguments->quiet, "Print the bare answer")->excludes(json);
  command.callback([arguments, only] { run_command(*arguments, only); });
}

}  // namespace euler::cli
