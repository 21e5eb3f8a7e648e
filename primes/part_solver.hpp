// Adds up parts of a sublinear sum, and has the reference examine the launches that did so.
#pragma once

#include "euler/engines/sums/sublinear.hpp"
#include "euler/model/problem.hpp"

namespace euler {

// In a tally's evidence.
struct SumEvidence {
  std::vector<Sample> samples;
  std::optional<u64> digest_of_tables;  // with the first slice that is audited
};

SolverFactory part_solver(const SumPlan& plan);

// What the reference finds that the plan's tags add to its total.
u128 tags_of_leaves(const SumPlan& plan, int threads);

// Starts other threads on the tables that the reference needs for the plan. Solvers of that plan,
// and of those near it, share them while the result lives.
std::shared_ptr<void> prepare_reference(const SumPlan& plan, int threads);

}  // namespace euler
