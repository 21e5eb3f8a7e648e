// Runs a problem, verifies it and times it. It knows no problem by name.
#pragma once

#include "euler/runner/search_state.hpp"
#include "euler/runner/worker.hpp"

namespace euler {

class Ranks;

// If hits have moved to disk, an answer that would list them has no text.
//
// A run that returns has passed every check of its level. The level, the answer and the state are
// those of the whole search; times and counts leave out what was done before `resumed_from`.
struct RunReport {
  // With the algorithm that ran, the level that was reached, and all parameters.
  RunOptions options;
  Answer answer{};
  SearchState state{};
  double estimate_seconds = 0;  // to choose the level of verification
  Timings timings{};
  Widenings widened{};
  u64 visited = 0;
  u64 skipped = 0;
  bool plain_ran = false;  // beside the tuned solver
  bool on_gpu = false;
  std::string device_name{};
  std::map<std::string, double> kernels{};  // this process's seconds in each, the audits' included
  std::vector<std::string> applied{};       // by the tuned method of a user's search
  int threads = 1;
  std::optional<u64> resumed_from{};  // the frontier that a checkpoint gave
  std::vector<RankShare> ranks{};     // those of MPI, or else:
  bool ranks_are_devices = false;     // of this process

  Domain domain{};
  Range range{};             // of ranks
  u64 digest = 0;            // of the result; for a problem with a shortcut, of the answer
  bool counted = true;       // whether visited and skipped prove anything
  bool by_shortcut = false;  // then there is an answer, but no candidates
  std::optional<std::string> saved_in{};
  bool in_parts = false;  // then the shares count the parts of a sum
  u64 saved_parts = 0;    // those that a checkpoint gave, or that it holds

  // For the report of a checkpoint, in place of a run's.
  bool only_shown = false;
  bool is_partial = false;
};

// Throws BadInput, CannotRun, Disagreement or Interrupted. With `ranks`, this is rank 0, and the
// others are in follow().
RunReport run(const Problem& problem, RunOptions options, Machine& machine,
              const Observer& observer = {}, Ranks* ranks = nullptr);

}  // namespace euler
