// "Everything below the frontier is done, and this is the merged result."
#pragma once

#include "euler/runner/worker.hpp"

namespace euler {

// In the problem's own terms: free of device, algorithm and tuning.
struct SearchState {
  u64 frontier = 0;
  Result result{};
  // How the candidates below the frontier were verified; each is counted at one level or at none.
  u64 fully_compared = 0;
  u64 unverified = 0;
  Coverage audited{};

  // Adds the slice that begins at the frontier, once it has been checked.
  void advance(Keep keep, const SliceReport& report);

  // Whether nothing is left to do in `candidates`.
  bool finished(Keep keep, Range candidates) const;

  // The level that is true of all candidates from `first` to the frontier.
  Verify level(u64 first) const;
};

}  // namespace euler
