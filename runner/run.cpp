#include "euler/runner/run.hpp"

#include <fmt/core.h>

#include "euler/common/errors.hpp"
#include "euler/common/interrupt.hpp"
#include "euler/common/pacer.hpp"
#include "euler/common/stopwatch.hpp"
#include "euler/common/text.hpp"
#include "euler/runner/solvers.hpp"

namespace euler {
namespace {

constexpr double full_verification_seconds = 10;

Verify choose_level(const Problem& problem, const RunOptions& options, int threads,
                    const Observer& observer) {
  if (options.verify == Verify::sampled || options.verify == Verify::off) return options.verify;
  const double estimate = reference_estimate(problem, options.limit, threads);
  if (estimate <= full_verification_seconds) return Verify::full;
  if (options.verify == Verify::automatic) return Verify::sampled;
  observer.note(fmt::format("full verification will take about {} on {}", duration_text(estimate),
                            counted(threads, "thread")));
  return Verify::full;
}

// What is done past a first hit is wasted, so such a search takes shorter slices.
Pacer slice_pacer(Keep keep) {
  return {u64{1} << 16, max_u64, keep == Keep::first_hit ? 0.25 : 1.2};
}

}  // namespace

RunReport run(const Problem& problem, RunOptions options, Machine& machine,
              const Observer& observer, Ranks* /*ranks*/) {
  if (options.limit > problem.max_limit) {
    throw BadInput(fmt::format("the limit {} is too large; the maximum is {}", options.limit,
                               problem.max_limit));
  }
  const Range candidates = problem.candidates(options.limit);
  const Range expected = expected_candidates(problem, options.limit);
  const bool open_ended = problem.expected_end && problem.expected_end(options.limit) == max_u64;
  if (open_ended)
    observer.note("this search is open-ended: it runs until it finds the answer or you stop it");
  options.verify = choose_level(problem, options, machine.threads(), observer);

  RunReport report{.options = options, .state = {.frontier = candidates.begin}};
  SearchState& state = report.state;
  report.timings.solver.setup_seconds = std::exchange(machine.device().setup_seconds, 0);
  Worker worker(problem, options, machine, observer);
  Pacer slice_size = slice_pacer(problem.keep);
  while (!state.finished(problem.keep, candidates)) {
    stop_if_interrupted();
    const Stopwatch stopwatch;
    const Range range = Range{state.frontier, candidates.end}.first(
        worker.sliceable() ? slice_size.size() : max_u64);
    const SliceReport slice =
        worker.solve({.range = range, .before = state.result, .frontier = state.frontier});
    worker.check(slice, state.result);
    state.advance(problem.keep, slice);

    report.timings += slice.timings;
    report.widened += slice.plain ? slice.plain->widened : slice.solver.widened;
    report.visited += slice.solver.visited;
    report.skipped += slice.solver.skipped;
    report.plain_ran = slice.plain.has_value();
    slice_size.took(range.size(), stopwatch.seconds());
    observer.merged(state.result);
    observer.progress({state.frontier - candidates.begin, open_ended ? 0 : expected.size(),
                       static_cast<double>(range.size()) / stopwatch.seconds()});
  }
  machine.device().setup_seconds = 0;  // reported now, so not again by the next run

  if (!candidates.empty()) report.options.verify = state.level(candidates.begin);
  report.answer = problem.answer ? problem.answer(state.result, options.limit)
                                 : usual_answer(problem.keep, state.result);
  report.on_gpu = machine.device().is_gpu();
  report.device_name = machine.device().name();
  report.threads = machine.threads();
  return report;
}

}  // namespace euler
