#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <nlohmann/json.hpp>

#include "euler/cli/arguments.hpp"
#include "euler/cli/output.hpp"
#include "euler/cli/program.hpp"
#include "euler/cli/suite/bench.hpp"
#include "euler/cli/suite/commands.hpp"
#include "euler/gpu/card.hpp"
#include "euler/host/errors.hpp"
#include "euler/host/parse_number.hpp"
#include "euler/host/stopwatch.hpp"
#include "euler/host/text.hpp"
#include "euler/model/registry.hpp"

namespace euler::cli {
namespace {

using Json = nlohmann::ordered_json;

struct BenchArguments {
  std::vector<std::string> problems;
  std::string seconds = "60";
  DeviceArguments device;
  bool json = false;
};

std::string hardware_of(const BenchSeries& series, BenchMachines machines) {
  if (series.on_gpu) return machines.gpu->device().name();
  return machines.cpu->device().name() + ", " + counted(machines.cpu->threads(), "thread");
}

Json limit_json(std::optional<u64> limit) { return limit ? Json(std::to_string(*limit)) : Json(); }

std::string bench_json(const Problem& problem, const Bench& bench, BenchMachines machines) {
  Json json{{"problem", problem.id},
            {"title", problem.title},
            {"gpu_pays_from", limit_json(bench.gpu_pays_from)},
            {"compared_up_to", limit_json(bench.compared_up_to)}};
  for (const BenchSeries& series : bench.series) {
    Json points = Json::array();
    for (const BenchPoint& point : series.points) {
      points.push_back({{"limit", std::to_string(point.limit)},
                        {"answer", point.answer},
                        {"repeats", point.repeats},
                        {"median_seconds", point.median_seconds},
                        {"fastest_seconds", point.fastest_seconds},
                        {"slowest_seconds", point.slowest_seconds},
                        {"kernel_seconds", point.kernel_seconds}});
    }
    json["series"].push_back({{"solver", series.solver},
                              {"device", series.on_gpu ? "gpu" : "cpu"},
                              {"hardware", hardware_of(series, machines)},
                              {"setup_seconds", series.setup_seconds},
                              {"points", points}});
  }
  json["version"] = version();
  return json.dump() + "\n";
}

std::string break_even_text(const Bench& bench) {
  if (bench.gpu_pays_from)
    return fmt::format("The GPU pays for its set-up from limit {}.\n", *bench.gpu_pays_from);
  if (!bench.compared_up_to) return "";
  return fmt::format(
      "Up to limit {}, the largest that both reached, the GPU does not pay for its set-up.\n",
      *bench.compared_up_to);
}

std::string bench_text(const Problem& problem, const Bench& bench, BenchMachines machines) {
  std::vector<std::vector<std::string>> rows;
  for (const BenchSeries& series : bench.series) {
    const std::string setup =
        series.on_gpu ? ", set-up " + duration_text(series.setup_seconds) : "";
    rows.push_back({series.solver + " on " + hardware_of(series, machines) + setup});
    if (series.points.empty()) rows.push_back({"  no limit fitted the time; raise --seconds"});
    for (const BenchPoint& point : series.points) {
      const double spread = (point.slowest_seconds - point.fastest_seconds) / point.median_seconds;
      rows.push_back({fmt::format("  limit {:g}", static_cast<double>(point.limit)),
                      "median " + duration_text(point.median_seconds),
                      fmt::format("spread {:.0f}% over {} runs", 100 * spread, point.repeats)});
      if (series.solver != "reference")
        rows.back().push_back("kernels " + duration_text(point.kernel_seconds));
    }
  }
  return fmt::format("Problem {}: {}\n{}{}\n", problem.id, problem.title, aligned(rows),
                     break_even_text(bench));
}

void bench_command(const BenchArguments& arguments) {
  const auto budget = static_cast<double>(parse_number(arguments.seconds, "--seconds", 1'000'000));
  if (budget == 0) throw BadInput("--seconds must be at least 1");
  std::vector<Problem> problems;
  problems.reserve(arguments.problems.size());
  for (const std::string& id : arguments.problems) problems.push_back(find_problem(id));
  if (problems.empty()) problems = all_problems();

  const Stopwatch stopwatch;
  DeviceChoice choice = arguments.device.choice();
  Machine cpu({.kind = DeviceChoice::Kind::cpu, .threads = choice.threads}, {});
  BenchMachines machines{&cpu};
  std::optional<Machine> gpu;
  if (const Machine card(choice, console_observer()); card.device().is_gpu()) {
    machines.gpu_start_seconds = stopwatch.seconds();
    // A series that is named after the card must run on it alone.
    choice = {DeviceChoice::Kind::gpu, card.device().card().info().ordinal, choice.threads};
    machines.gpu = &gpu.emplace(choice, Observer{});
  }
  for (std::size_t i = 0; i < problems.size(); ++i) {
    const Bench result =
        bench(problems[i], machines,
              (budget - stopwatch.seconds()) / static_cast<double>(problems.size() - i));
    print((arguments.json ? bench_json : bench_text)(problems[i], result, machines));
  }
}

}  // namespace

void add_bench_command(CLI::App& app) {
  const auto arguments = std::make_shared<BenchArguments>();
  CLI::App& command =
      *app.add_subcommand("bench", "Time the reference and each solver over growing limits");
  command.add_option("problems", arguments->problems, "Problems' numbers; by default, all");
  command
      .add_option("--seconds", arguments->seconds,
                  "The time budget for all of them; by default, 60")
      ->type_name("S");
  arguments->device.add_to(command);
  command.add_flag("--json", arguments->json, "Print one JSON object a problem, for scripts/plot");
  command.callback([arguments] { bench_command(*arguments); });
}

}  // namespace euler::cli
