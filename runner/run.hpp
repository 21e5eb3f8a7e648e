// The slice loop: runs a problem, verifies it and times it. It knows no problem by name.
#pragma once

#include "euler/runner/search_state.hpp"

namespace euler {

// A run that returns has passed every check of its level.
struct RunReport {
  RunOptions options;  // with the level of verification that was reached
  Answer answer{};
  SearchState state{};
  Timings timings{};
  Widenings widened{};
  u64 visited = 0;
  u64 skipped = 0;
  bool plain_ran = false;  // beside the tuned solver
  bool on_gpu = false;
  std::string device_name{};
  int threads = 1;
};

// Throws BadInput, CannotRun, Disagreement or Interrupted.
RunReport run(const Problem& problem, RunOptions options, Machine& machine,
              const Observer& observer = {});

}  // namespace euler
