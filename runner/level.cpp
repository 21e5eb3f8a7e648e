#include "euler/runner/level.hpp"

#include "euler/gpu/device.hpp"
#include "euler/host/text.hpp"

namespace euler {
namespace {

// No interpreter is quicker than this, so a long range need not be timed.
double least_seconds(const Problem& problem, Range ranks) {
  return problem.reference.is_interpreted() ? 5e-8 * static_cast<double>(ranks.size()) : 0;
}

int reference_threads(const Problem& problem, const Device& device) {
  return problem.reference.is_interpreted() ? 1 : device.threads();
}

// From several places in the range, if it has them and they may be touched.
FullCost closer_cost(const FullCost& at_start, const Scope& scope, Device& device, bool is_blind) {
  const Range all = scope.expected();
  return is_blind || all.size() <= FullCost::nearest_place ? at_start
                                                           : FullCost(scope, all, device);
}

}  // namespace

Level choose_level(const Scope& of_run, Verify wanted, u64 frontier, u64 processes, Device& device,
                   const Observer& observer) {
  const Problem& problem = *of_run.problem;
  if (wanted == Verify::sampled || wanted == Verify::off) return {wanted};
  if (of_run.question.limit > problem.limit.most_for_plain) return {Verify::sampled};
  const bool is_automatic = wanted == Verify::automatic;
  constexpr double budget = full_verification_seconds;
  Level level{Verify::full, is_automatic ? 2 * budget : HUGE_VAL};
  const Scope scope = of_run.is_answer ? Scope(problem, {of_run.question.limit}) : of_run;

  // Measuring takes a moment, which a clear case can spare.
  const std::optional<double> rough = seconds_by_formula(scope, device.threads());
  if (rough && *rough < budget / 20) return level;
  if (rough && *rough > 4 * budget && is_automatic) return {Verify::sampled};

  // A search that may end at any candidate must not touch later ones, which could take for ever.
  const bool is_blind =
      (scope.goal == Keep::first_hit || scope.goal.values) && !problem.expected_end;
  const bool may_give_up = is_automatic && !is_blind;
  const Range all = scope.expected();
  if (problem.has_candidates()) {
    // Timing so few, or sampling them, would cost as much as checking them all.
    if (all.size() <= 4 && !rough) return level;
    if (may_give_up && least_seconds(problem, all) > 4 * budget) return {Verify::sampled};
    const FullCost at_start(scope, all, device, 1);
    if (may_give_up && at_start.seconds(all) > 4 * budget) return {Verify::sampled};
    level.cost = closer_cost(at_start, scope, device, is_blind);
  }
  const auto seconds = [&](Range part) { return level.cost ? level.cost->seconds(part) : *rough; };

  if (seconds(all) <= budget) return level;
  if (is_automatic) return is_blind ? Level{Verify::full, budget / 30} : Level{Verify::sampled};
  const double left = seconds(all.intersect({frontier, max_u64})) / static_cast<double>(processes);
  observer.note(text("full verification will take ", is_blind ? "up to " : "about ",
                     duration_text(left), " on ",
                     counted(reference_threads(problem, device) * processes, "thread")));
  return level;
}

}  // namespace euler
