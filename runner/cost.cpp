#include "euler/runner/cost.hpp"

#include <cmath>

#include "euler/host/errors.hpp"
#include "euler/host/host_info.hpp"
#include "euler/runner/timing.hpp"

namespace euler {
namespace {

// A rough figure will do where an interpreter needs this long for the whole range.
constexpr double hopeless_seconds = 100;

double real(u64 count) { return static_cast<double>(count); }

// Seconds a rank, on ever wider windows at the end of `ranks`, until one takes long enough to time.
// With `until_steady`, also until the time grows with the width, and is no longer a fixed cost.
// It ends sooner if even the cheapest window has cost `hopeless` seconds a rank.
double measure(Solver& solver, const Device& device, Range ranks, bool until_steady,
               bool may_remember = false, double hopeless = HUGE_VAL) {
  constexpr double enough = 0.002;
  constexpr double patience = 0.1;
  bool faulted = false;
  const auto seconds_for = [&](Range window) {
    const Meter meter(device);
    try {
      solver.search({window});
    } catch (const CandidateFault&) {
      faulted = true;
    }
    return meter.seconds();
  };
  double earlier = 0;
  double cheapest = HUGE_VAL;
  for (u64 size = 1;; size *= 4) {
    const Range window = ranks.last(size);
    double seconds = seconds_for(window);
    // A leap in the time may be a table that has just been built, once for all. But a solver
    // that remembers its values, as sympy does, would look far too quick the second time.
    if (!may_remember && seconds > enough && seconds > 8 * earlier && seconds < 1)
      seconds = std::min(seconds, seconds_for(window));
    const bool is_steady = !until_steady || seconds > 2.5 * earlier || seconds > patience;
    const bool is_timed = (size > 1 || seconds > patience) && seconds > enough && is_steady;
    const double cost = seconds / real(max<u64>(window.size(), 1));
    cheapest = std::min(cheapest, cost);
    const bool is_hopeless = cheapest > hopeless && std::min(earlier, seconds) > enough / 20;
    if (is_timed || is_hopeless || faulted || window == ranks) return cost;
    earlier = seconds;
  }
}

}  // namespace

double reference_cost(const Scope& scope, Solver& reference_on_one_thread, const Device& device,
                      Range ranks) {
  if (scope.problem->reference.cost) return scope.problem->reference.cost(ranks.end - 1);
  // Rounded to a power of two, so that the same seed mostly draws the same windows.
  return std::exp2(std::round(std::log2(measure(reference_on_one_thread, device, ranks, false,
                                                scope.problem->reference.is_interpreted()))));
}

FullCost::FullCost(const Scope& scope, Range ranks, Device& device, int places) {
  const auto reference = scope.make_reference(1);
  // Level `full` adds no plain run to a user's search, and building one would compile it.
  const auto plain = scope.problem->user ? nullptr : scope.make_solver(Algorithm::plain, device);
  const bool is_interpreted = scope.problem->reference.is_interpreted();
  const int cores = is_interpreted ? 1 : min(device.threads(), usable_cores());
  const double hopeless = is_interpreted ? hopeless_seconds / real(ranks.size()) : HUGE_VAL;
  // The places crowd towards the start, where costs change fastest.
  for (int place = 0; place < places; ++place) {
    const double fraction = places == 1 ? 0 : std::pow(place / (places - 1.0), 2);
    const u64 size = fraction >= 1 ? ranks.size() : static_cast<u64>(fraction * real(ranks.size()));
    const Range up_to = ranks.first(max(size, nearest_place));
    if (!points_.empty() && points_.back().rank == up_to.end) continue;
    const double cost = measure(*reference, device, up_to, true, is_interpreted, hopeless) / cores;
    points_.push_back(
        {up_to.end, cost + (plain ? measure(*plain, device, up_to.last(1 << 24), true) : 0)});
  }
  points_.insert(points_.begin(), {ranks.begin, points_.front().cost});
  points_.push_back({ranks.end, points_.back().cost});
}

// The area under the straight lines between the points.
double FullCost::seconds(Range part) const {
  double total = 0;
  for (std::size_t i = 1; i < points_.size(); ++i) {
    const Point& left = points_[i - 1];
    const Point& right = points_[i];
    const Range piece = part.intersect({left.rank, right.rank});
    if (piece.empty()) continue;
    const double middle =
        (real(piece.begin - left.rank) + real(piece.size()) / 2) / real(right.rank - left.rank);
    total += real(piece.size()) * std::lerp(left.cost, right.cost, middle);
  }
  return total;
}

std::optional<double> seconds_by_formula(const Scope& scope, int threads) {
  const Problem& problem = *scope.problem;
  const int cores = min(threads, usable_cores());
  if (!problem.has_candidates()) return problem.reference.cost(scope.question.limit) / cores;
  const Range ranks = scope.expected();
  if (ranks.empty()) return 0;
  if (!problem.reference.cost) return std::nullopt;
  // Three quarters of the way up is near the mean for costs that grow.
  const u64 typical = ranks.end - 1 - ranks.size() / 4;
  const double cost =
      problem.reference.cost(typical) + (problem.plain.cost ? problem.plain.cost(typical) : 0);
  return cost * real(ranks.size()) / cores;
}

}  // namespace euler
