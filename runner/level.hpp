// Chooses how a run is verified.
#pragma once

#include <cmath>

#include "euler/runner/cost.hpp"

namespace euler {

// What `auto` may spend on full verification.
inline constexpr double full_verification_seconds = 10;

struct Level {
  Verify verify = Verify::off;

  // Under `auto`, a run that has spent this long on level `full` goes on at level `sampled`.
  double most_full_seconds = HUGE_VAL;

  std::optional<FullCost> cost{};  // where it was measured
};

// For the ranks from the frontier on, shared among so many processes.
Level choose_level(const Scope& of_run, Verify wanted, u64 frontier, u64 processes, Device& device,
                   const Observer& observer);

}  // namespace euler
