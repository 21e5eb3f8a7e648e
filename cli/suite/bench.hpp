// Times each way to a problem's answer over growing limits, within a budget.
#pragma once

#include "euler/runner/run.hpp"

namespace euler {

// The repeated runs at one limit. Times are the solver's `seconds`, which leave set-up out.
struct BenchPoint {
  u64 limit = 0;
  std::string answer;
  u64 repeats = 0;
  double median_seconds = 0;
  double fastest_seconds = 0;
  double slowest_seconds = 0;
  double kernel_seconds = 0;  // the median
};

struct BenchSeries {
  std::string solver;  // reference, plain or tuned
  bool on_gpu = false;
  double setup_seconds = 0;  // paid once by a process: context creation and module loading
  std::vector<BenchPoint> points{};
};

struct Bench {
  std::vector<BenchSeries> series;
  // The least limit from which the GPU, set-up included, beat the CPU at every limit both reached.
  std::optional<u64> gpu_pays_from{};
  // The largest limit that both reached.
  std::optional<u64> compared_up_to{};
};

struct BenchMachines {
  Machine* cpu;
  Machine* gpu = nullptr;
  double gpu_start_seconds = 0;
};

// No limit is timed before its result has been validated: by the reference's own run, or else by a
// sampled run. Throws Disagreement if any run then gives another result.
Bench bench(const Problem& problem, BenchMachines machines, double budget_seconds);

// Powers of ten, or every number for a problem whose limits are few.
std::vector<u64> bench_limits(const Problem& problem);

void find_break_even(Bench& bench);

}  // namespace euler
