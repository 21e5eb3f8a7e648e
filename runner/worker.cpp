#include "euler/runner/worker.hpp"

#include <fmt/core.h>

#include <cmath>
#include <utility>

#include "euler/gpu/card.hpp"
#include "euler/gpu/phase.hpp"
#include "euler/host/errors.hpp"
#include "euler/host/stopwatch.hpp"
#include "euler/model/compare.hpp"
#include "euler/runner/cost.hpp"

namespace euler {
namespace {

void prove_coverage(const Tally& tally, Range range, const std::string& who) {
  if (u128{tally.visited} + tally.skipped != range.size()) {
    throw Disagreement(fmt::format("{} visited {} and skipped {} of the {} candidates in {}", who,
                                   tally.visited, tally.skipped, range.size(), to_string(range)));
  }
}

double slice_seconds(const Goal& goal, double save_interval) {
  // What is done past the hit that ends a search is wasted, so such a search takes shorter slices.
  const double usual = goal == Keep::first_hit || goal.values ? 0.25 : 1.2;
  // A save has to wait for the end of a slice.
  return std::clamp(0.6 * save_interval, 0.005, usual);
}

// A function of unknown cost may need minutes for what the others do in a millisecond.
u64 first_size(const Problem& problem) {
  const bool is_known = problem.reference.cost || (problem.has_tuned() && !problem.user);
  return is_known ? 1 << 16 : 1 << 8;
}

}  // namespace

Worker::Worker(const Scope& scope, Orders orders, Machine& machine, Observer observer)
    : scope_(&scope),
      orders_(orders),
      machine_(&machine),
      observer_(std::move(observer)),
      reference_(scope.make_reference(machine.threads())),
      slice_seconds_(slice_seconds(scope.goal, orders.save_interval)),
      pacer_(first_size(*scope.problem), max_u64, slice_seconds_),
      latest_end_(scope.ranks.begin),
      audit_budget_(machine.threads()) {
  machine.with_fall_back(observer_, [this] { build_solvers(); });
}

void Worker::build_solvers() {
  Device& device = machine_->device();
  const auto build = [&](Algorithm algorithm, Timing& timing) {
    const Meter meter(device);
    std::unique_ptr<Solver> solver = scope_->make_solver(algorithm, device);
    timing.add(meter.read());
    return solver;
  };
  solver_ = build(orders_.algorithm, unreported_.solver);
  // A user's tuned method has a digest of its own, and runs plain itself where it drops candidates.
  if (orders_.verify == Verify::full && orders_.algorithm == Algorithm::tuned &&
      !scope_->problem->user)
    plain_ = build(Algorithm::plain, unreported_.plain);
  device_ = &device;
}

u64 Worker::wanted() const {
  return max(min(pacer_.size(), solver_->most_slice(latest_end_)), least_slice(latest_end_));
}

u64 Worker::least_slice(u64 begin) const {
  // What a card does in no time may take an interpreter a minute to check in full.
  if (is_interpreted() && verifies_in_full()) return 1;
  const u64 least = solver_->least_slice(begin);
  if (least != max_u64 || !verifies_in_full() || orders_.most_full_seconds != HUGE_VAL)
    return least;
  // The reference may be asked to take hours. Beside a second of that, no method is too dear to
  // start again.
  const auto& cost = scope_->problem->reference.cost;
  return cost ? static_cast<u64>(machine_->threads() / cost(max<u64>(begin, 1))) : 1 << 20;
}

SliceReport Worker::solve(Slice slice) {
  const Stopwatch stopwatch;
  if (scope_->problem->user) slice.aimed_seconds = std::max(slice_seconds_, 0.25);
  SliceReport report = solve_up_to_fault(slice);
  report.seconds = stopwatch.seconds();
  report.share = {device_->is_gpu(), device_->name(), device_->threads(), report.range.size(),
                  device_->is_gpu() ? device_->card().info().ordinal : 0};

  // A slice's hits are in memory until it is merged.
  const double fullness = static_cast<double>(report.solver.result.hits.size()) / (1 << 18);
  const double filling = fullness * slice_seconds_;
  // A user's search starts with tiny slices, which cost little but their audits. So they grow
  // faster.
  const bool is_tiny = scope_->problem->user && !report.reference &&
                       slice.range.size() >> 60 == 0 &&
                       128 * std::max(report.timings.solver.seconds, filling) < slice_seconds_;
  if (is_tiny) {
    pacer_.took(4 * slice.range.size(), 0);
  } else {
    pacer_.took(slice.range.size(), std::max(report.seconds, filling));
  }
  latest_end_ = slice.range.end;
  return report;
}

// What precedes a faulty candidate is solved and verified like any slice. It may hold hits, or even
// end the search.
SliceReport Worker::solve_up_to_fault(Slice slice) {
  for (std::string fault;;) {
    try {
      SliceReport report =
          slice.range.empty()
              ? SliceReport{slice.range}
              : machine_->with_fall_back(observer_, [&] { return solve_on_device(slice); });
      report.fault = fault;
      return report;
    } catch (const CandidateFault& error) {
      if (!slice.range.contains(error.rank)) throw;
      slice.range.end = error.rank;
      fault = error.what();
    } catch (const SliceTooLong& cut) {
      slice.range.end = cut.end;
      fault.clear();
    }
  }
}

SliceReport Worker::solve_on_device(Slice slice) {
  if (device_ != &machine_->device()) build_solvers();
  SliceReport report{.range = slice.range, .timings = std::exchange(unreported_, {})};
  if (orders_.verify == Verify::off) {
    report.solver = search(*solver_, slice, report.timings.solver);
  } else if (verifies_in_full()) {
    solve_in_full(slice, report);
  } else {
    solve_and_audit(slice, report);
  }
  report.solver.evidence = {};
  return report;
}

Tally Worker::search(Solver& solver, const Slice& slice, Timing& timing) {
  const gpu::Phase phase(&solver == plain_.get() ? "plain" : "solver");
  const Meter meter(*device_);
  Tally tally = solver.search(slice);
  timing.add(meter.read());
  return tally;
}

void Worker::solve_in_full(Slice& slice, SliceReport& report) {
  slice.watched = slice.range;
  Timings& timings = report.timings;
  report.solver = search(*solver_, slice, timings.solver);
  if (plain_) report.plain = search(*plain_, slice, timings.plain);
  const gpu::Phase phase("reference");
  const Meter meter(*device_);
  report.reference = reference_->search(slice);
  timings.reference_seconds = meter.seconds();
  full_seconds_ += timings.reference_seconds + timings.plain.seconds;
}

u64 Worker::choose_window_size(Range slice) {
  const auto measured_cost = [&] {
    if (!reference_on_one_thread_) reference_on_one_thread_ = scope_->make_reference(1);
    return reference_cost(*scope_, *reference_on_one_thread_, *device_, slice);
  };
  if (!scope_->problem->user)
    return static_cast<u64>(std::clamp(audit_budget_.window_seconds() / measured_cost(), 1.0, 1e7));
  // Timing the reference costs as much as an audit, so each window is sized by the one before.
  if (is_last(slice) && !sample_budget_.knows_cost()) sample_budget_.assume_cost(measured_cost());
  return sample_budget_.window_size(slice.size(), is_last(slice));
}

Range Worker::choose_window(Auditor& auditor, Range slice) const {
  // Faults gather where numbers are largest, so the last window is the top of the range.
  const Range top = slice.last(auditor.window_size());
  if (is_last(slice) && !scope_->is_of_parts() && first_rank_in(scope_->domain, top) < top.end)
    return top;
  // The first candidates of a user's search, such as 0 and 1, tend to have rules of their own.
  if (scope_->problem->user && slice.begin == scope_->ranks.begin) {
    const Range bottom = Range{first_rank_in(scope_->domain, slice), slice.end};
    if (!bottom.empty()) return bottom.first(auditor.window_size());
  }
  return auditor.draw_window(slice);
}

void Worker::solve_and_audit(Slice& slice, SliceReport& report) {
  const Stopwatch preparation;
  const u64 window_size = choose_window_size(slice.range);
  Auditor auditor(*solver_, *reference_, scope_->domain, scope_->goal,
                  scramble(orders_.seed) + slice.range.begin, max<u64>(window_size, 1));
  slice.watched = window_size == 0 ? Range{} : choose_window(auditor, slice.range);
  slice.audited = true;
  const double preparation_seconds = preparation.seconds();
  Timings& timings = report.timings;
  report.solver = search(*solver_, slice, timings.solver);
  timings.solver.seconds -= report.solver.evidence.seconds;

  const gpu::Phase phase("audit");
  const Meter meter(*device_);
  audit(auditor, slice, report);
  require(!auditor.coverage().empty(), "the audit of ", slice.range, " compared nothing");
  report.audited = auditor.coverage();
  timings.reference_seconds = preparation_seconds + meter.seconds();
  audit_budget_.took(timings.solver.seconds, timings.reference_seconds);
  timings.reference_seconds += report.solver.evidence.seconds;
}

void Worker::audit(Auditor& auditor, const Slice& slice, const SliceReport& report) {
  const Tally& tally = report.solver;
  const double solver_seconds = report.timings.solver.seconds;
  const bool may_end = is_last(slice.range) || scope_->goal == Keep::first_hit;
  const Meter meter(*device_);
  if (tally.digest) auditor.compare_watched(slice, tally);
  const double for_window = meter.seconds();
  auditor.recompute_hits(tally.result, scope_->problem->user
                                           ? sample_budget_.hit_seconds(solver_seconds, may_end)
                                           : HUGE_VAL);
  const double for_hits = meter.seconds() - for_window;

  const double busy_before = thread_seconds();
  solver_->audit(auditor, slice, tally);
  // With no credit for a window, one candidate is still better than none.
  if (slice.watched.empty() && auditor.coverage().empty())
    auditor.compare_window(auditor.draw_window(slice.range));
  // Neither set-up nor waiting for other threads is charged.
  const double for_rest =
      std::min(thread_seconds() - busy_before, meter.seconds() - for_window - for_hits);
  sample_budget_.pay(
      {slice.range.size(), solver_seconds, slice.watched.size(), for_window + for_rest, for_hits});
}

void Worker::check(const SliceReport& report, const Result& before) {
  const Goal& goal = scope_->goal;
  const auto check_one = [&](Solver& solver, const Tally& tally, const std::string& who) {
    prove_coverage(tally, report.range, who);
    if (report.reference && !agree(goal, before, tally, *report.reference)) {
      const Slice slice{
          .range = report.range, .before = before.essentials(goal), .frontier = report.range.begin};
      narrow_down(solver, *reference_, scope_->domain, goal, slice, who);
    }
  };
  if (report.reference) prove_coverage(*report.reference, report.range, "the reference");
  check_one(*solver_, report.solver, fmt::format("the {} solver", to_string(orders_.algorithm)));
  if (report.plain) check_one(*plain_, *report.plain, "the plain solver");
}

}  // namespace euler
