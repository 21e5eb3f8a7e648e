// Whether two tallies agree, and where they part if they do not.
#pragma once

#include <string>

#include "euler/model/solver.hpp"

namespace euler {

// Results are compared after merging into `before`, since a solver may leave out hits that are
// already beaten. Digests are compared where both sides have one.
bool agree(const Goal& goal, const Result& before, const Tally& one, const Tally& other);

// Halves a slice on which the two disagreed until one candidate is left, and throws a Disagreement
// that gives both sides' values for it.
[[noreturn]] void narrow_down(Solver& solver, Solver& reference, const Domain& domain,
                              const Goal& goal, const Slice& slice,
                              const std::string& solver_name = "the solver");

}  // namespace euler
