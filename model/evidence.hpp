// What the audits of a user's search add up to. It travels in the Coverage, and so is saved and
// merged like any other count.
#pragma once

#include <vector>

#include "euler/model/solver.hpp"

namespace euler {

inline constexpr auto retraced_candidates =
    "candidates, spread over the range, in which both sides of every comparison agree";

// A fault that touches one candidate in so many, anywhere in the range, has a chance of 99 in 100
// to be among those. 0 if there are too few to say.
u64 rarest_fault_caught(const Coverage& coverage);

// The keys for a branch. `name` says where it is in the source.
std::string branch_reached(u32 branch, const std::string& name);
std::string branch_compared(u32 branch);

struct BranchCoverage {
  u64 reached = 0;
  std::vector<std::string> not_compared{};  // by name
  Coverage rest{};                          // all that is not about branches

  explicit BranchCoverage(const Coverage& coverage);
};

}  // namespace euler
