// What verification will cost on this machine.
#pragma once

#include "euler/runner/scope.hpp"

namespace euler {

// Seconds that one core needs for the reference on one rank, at the end of `ranks`. It is measured
// there, unless the problem has a formula. A faulty candidate is left for the search to meet.
double reference_cost(const Scope& scope, Solver& reference_on_one_thread, const Device& device,
                      Range ranks);

// The time for level `full`, which runs both the reference and plain on every candidate. Both are
// measured at a few places, since their costs may grow a thousandfold along a range.
class FullCost {
 public:
  static constexpr u64 nearest_place = 1 << 12;  // ranks from the start

  FullCost(const Scope& scope, Range ranks, Device& device, int places = 5);

  double seconds(Range part) const;

 private:
  struct Point {
    u64 rank;
    double cost;  // of one rank, with all threads at work
  };

  std::vector<Point> points_;
};

// The same by the problem's formulas, which leave plain out unless it is the slower by far. Nothing
// if it has none.
std::optional<double> seconds_by_formula(const Scope& scope, int threads);

}  // namespace euler
