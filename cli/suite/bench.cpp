#include "euler/cli/suite/bench.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "euler/host/deadline.hpp"
#include "euler/host/errors.hpp"
#include "euler/host/stopwatch.hpp"
#include "euler/runner/route.hpp"

namespace euler {
namespace {

// Three runs give a median. Quick ones are noisier, and get more while they stay cheap.
constexpr u64 fewest_repeats = 3;
constexpr u64 most_repeats = 9;
constexpr double cheap_seconds = 0.02;

struct Contestant {
  std::string solver;
  Machine* machine;
  double share;  // of the budget
};

double median(std::vector<double> numbers) {
  std::ranges::sort(numbers);
  return (numbers[(numbers.size() - 1) / 2] + numbers[numbers.size() / 2]) / 2;
}

class Sweep {
 public:
  explicit Sweep(const Problem& problem) : problem_(&problem) {}

  // Climbs the limits until the time or the memory runs out.
  BenchSeries climb(const Contestant& contestant, double seconds) {
    BenchSeries series{contestant.solver, contestant.machine->device().is_gpu()};
    const Deadline deadline(seconds);
    try {
      for (const u64 limit : bench_limits(*problem_)) {
        if (contestant.solver == "tuned" || limit <= problem_->limit.most_for_plain)
          measure(contestant, limit, series);
      }
    } catch (const OutOfTime&) {
      return series;
    } catch (const OutOfMemory&) {
      return series;
    }
    return series;
  }

 private:
  RunReport run_once(const Contestant& contestant, u64 limit, Verify verify) {
    Problem problem = *problem_;
    if (contestant.solver == "reference") problem.tuned = reference_as_method(*problem_);
    const Algorithm algorithm = contestant.solver == "plain" ? Algorithm::plain : Algorithm::tuned;
    RunReport report = run(problem, {.limit = limit, .algorithm = algorithm, .verify = verify},
                           *contestant.machine);
    if (report.digest != validated_.try_emplace(limit, report.digest).first->second) {
      throw Disagreement(
          fmt::format("problem {} at limit {}: {} on {} differs from the validated result",
                      problem.id, limit, contestant.solver, report.device_name));
    }
    return report;
  }

  void measure(const Contestant& contestant, u64 limit, BenchSeries& series) {
    const bool is_validated = contestant.solver == "reference" || validated_.contains(limit);
    const RunReport warm_up =
        run_once(contestant, limit, is_validated ? Verify::off : Verify::sampled);
    series.setup_seconds += warm_up.timings.solver.setup_seconds;

    std::vector<double> totals;
    std::vector<double> kernels;
    const Stopwatch stopwatch;
    while (totals.size() < (stopwatch.seconds() < cheap_seconds ? most_repeats : fewest_repeats)) {
      const Timing timing = run_once(contestant, limit, Verify::off).timings.solver;
      totals.push_back(timing.seconds);
      kernels.push_back(timing.kernel_seconds);
    }
    series.points.push_back({limit, warm_up.answer.text.value_or("none"), totals.size(),
                             median(totals), std::ranges::min(totals), std::ranges::max(totals),
                             median(kernels)});
  }

  const Problem* problem_;
  std::map<u64, u64> validated_;  // digests, by limit
};

const BenchSeries* tuned_series(const Bench& bench, bool on_gpu) {
  const auto found = std::ranges::find_if(bench.series, [&](const BenchSeries& series) {
    return series.solver == "tuned" && series.on_gpu == on_gpu;
  });
  return found == bench.series.end() ? nullptr : &*found;
}

}  // namespace

std::vector<u64> bench_limits(const Problem& problem) {
  const bool few = min(problem.limit.most, problem.limit.most_for_plain) < 100;
  u64 limit = max<u64>(few ? 1 : 10, problem.limit.least);
  while (limit < problem.limit.usual / 100) limit *= 10;
  std::vector<u64> limits;
  for (; limit <= problem.limit.most &&
         (!problem.expected_end || problem.expected_end(limit) != max_u64);
       limit = few ? limit + 1 : limit * 10) {
    limits.push_back(limit);
    if (limit > max_u64 / 10 || limits.size() == 20) break;
  }
  return limits;
}

void find_break_even(Bench& bench) {
  const BenchSeries* cpu = tuned_series(bench, false);
  const BenchSeries* gpu = tuned_series(bench, true);
  if (cpu == nullptr || gpu == nullptr) return;
  for (std::size_t i = 0; i < std::min(cpu->points.size(), gpu->points.size()); ++i) {
    bench.compared_up_to = cpu->points[i].limit;
    if (gpu->setup_seconds + gpu->points[i].median_seconds >= cpu->points[i].median_seconds) {
      bench.gpu_pays_from.reset();
    } else if (!bench.gpu_pays_from) {
      bench.gpu_pays_from = bench.compared_up_to;
    }
  }
}

Bench bench(const Problem& problem, BenchMachines machines, double budget_seconds) {
  // The tuned solvers go last and inherit what time the others leave: the break-even needs them.
  std::vector<Contestant> contestants{{"reference", machines.cpu, 1}, {"plain", machines.cpu, 1}};
  if (machines.gpu != nullptr) {
    contestants.push_back({"plain", machines.gpu, 1});
    contestants.push_back({"tuned", machines.gpu, 3});
  }
  contestants.push_back({"tuned", machines.cpu, 3});
  double shares = 0;
  for (const Contestant& contestant : contestants) shares += contestant.share;

  Bench result;
  Sweep sweep(problem);
  const Stopwatch stopwatch;
  for (const Contestant& contestant : contestants) {
    const double seconds = (budget_seconds - stopwatch.seconds()) * contestant.share / shares;
    shares -= contestant.share;
    BenchSeries& series = result.series.emplace_back(sweep.climb(contestant, seconds));
    if (series.on_gpu) series.setup_seconds += machines.gpu_start_seconds;
  }
  find_break_even(result);
  return result;
}

}  // namespace euler
