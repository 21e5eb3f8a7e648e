#include "euler/runner/worker.hpp"

#include <fmt/core.h>

#include <bit>
#include <cmath>
#include <utility>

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
      audit_budget_(machine.threads(), is_interpreted()) {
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
  SliceReport report = solve_up_to_fault(slice);
  report.seconds = stopwatch.seconds();
  report.share = {device_->is_gpu(), device_->name(), device_->threads(), report.range.size()};

  // A slice's hits are in memory until it is merged.
  const double fullness = static_cast<double>(report.solver.result.hits.size()) / (1 << 18);
  pacer_.took(slice.range.size(), std::max(report.seconds, fullness * slice_seconds_));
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
  const double seconds = audit_budget_.window_seconds(slice.end == scope_->ranks.end);
  if (!is_interpreted()) return static_cast<u64>(std::clamp(seconds / measured_cost(), 1.0, 1e7));

  // Timing an interpreter costs as much as an audit, so each window is sized by the one before. A
  // cache may have made that one quick, hence the bound on growth.
  const double cost = latest_window_cost_ > 0 ? latest_window_cost_ : measured_cost();
  const double most = 16 * static_cast<double>(latest_window_);
  return std::bit_floor(static_cast<u64>(std::clamp(seconds / cost, 1.0, most)));
}

void Worker::solve_and_audit(Slice& slice, SliceReport& report) {
  const Stopwatch preparation;
  u64 window_size = choose_window_size(slice.range);
  // A user's search starts with a dozen tiny slices, whose audits would outweigh a short run.
  if (scope_->problem->user)
    window_size = min(window_size, max<u64>(slice.range.size() / 256, 1 << 14));
  Auditor auditor(*solver_, *reference_, scope_->domain, scope_->goal,
                  scramble(orders_.seed) + slice.range.begin, window_size);
  // Faults gather where numbers are largest, so the last window is the top of the range.
  const Range top = slice.range.last(window_size);
  const bool takes_top = !scope_->is_of_parts() && slice.range.end == scope_->ranks.end &&
                         first_rank_in(scope_->domain, top) < top.end;
  slice.watched = takes_top ? top : auditor.draw_window(slice.range);
  slice.audited = true;
  const double preparation_seconds = preparation.seconds();
  report.solver = search(*solver_, slice, report.timings.solver);

  const gpu::Phase phase("audit");
  const Meter meter(*device_);
  if (report.solver.digest) auditor.compare_watched(slice, report.solver);
  const Stopwatch hits;
  auditor.recompute_hits(report.solver.result, is_interpreted()
                                                   ? 0.002 + 0.01 * report.timings.solver.seconds
                                                   : HUGE_VAL);
  const double hit_seconds = hits.seconds();
  solver_->audit(auditor, slice, report.solver);
  latest_window_ = max<u64>(slice.watched.size(), 1);
  latest_window_cost_ = (meter.seconds() - hit_seconds) / static_cast<double>(latest_window_);
  require(!auditor.coverage().empty(), "the audit of ", slice.range, " compared nothing");
  report.audited = auditor.coverage();
  report.timings.reference_seconds = preparation_seconds + meter.seconds();
  audit_budget_.took(report.timings.solver.seconds, report.timings.reference_seconds);
  report.timings.solver.seconds -= report.solver.evidence.seconds;
  report.timings.reference_seconds += report.solver.evidence.seconds;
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
