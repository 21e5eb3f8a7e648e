// Whether two tallies agree, and where they part if they do not.
#pragma once

#include <string>
#include <vector>

#include "euler/model/solver.hpp"

namespace euler {

// Results are compared after merging into `before`, since a solver may leave out hits that are
// already beaten. Digests are compared where both sides have one.
bool agree(const Goal& goal, const Result& before, const Tally& one, const Tally& other);

// What the reference found in some ranks.
struct WindowResult {
  Range ranks;
  const Result* result;
};

// Whether the hits that are kept would be the same with the reference's in these windows for ours.
// Domain: the windows ascend, and do not overlap.
bool fits_windows(const Goal& goal, const Result& before, const Result& ours,
                  const std::vector<WindowResult>& windows);

// Halves a slice on which the two disagreed until one candidate is left, and throws a Disagreement
// that gives both sides' values for it.
[[noreturn]] void narrow_down(Solver& solver, Solver& reference, const Domain& domain,
                              const Goal& goal, const Slice& slice,
                              const std::string& solver_name = "the solver");

}  // namespace euler
