// The part of every rank but 0: solve what rank 0 hands out, and print nothing.
#pragma once

#include <span>

#include "euler/model/problem.hpp"
#include "euler/runner/options.hpp"
#include "euler/runner/ranks/ranks.hpp"

namespace euler {

// Returns once rank 0 has called dismiss(). Notes and failures go to rank 0; one such failure is a
// job whose problem and limit are not among this rank's `tasks`.
void follow(Ranks& ranks, std::span<const Task> tasks, DeviceChoice choice);

// Rank 0 calls this after its last run.
void dismiss(Ranks& ranks);

}  // namespace euler
