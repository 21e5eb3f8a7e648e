#include "euler/runner/run.hpp"

#include <utility>

#include "euler/runner/ranks/ranks.hpp"
#include "euler/runner/route.hpp"
#include "euler/runner/stages.hpp"

namespace euler {
namespace {

void require_plain_can(const Problem& problem, const RunOptions& options) {
  if (options.limit <= problem.limit.most_for_plain) return;
  const std::string cause =
      text("plain would take far too long past the limit ", problem.limit.most_for_plain);
  if (options.algorithm == Algorithm::plain) throw BadInput(cause + "; use --algorithm tuned");
  if (options.verify == Verify::full)
    throw BadInput(cause + ", and --verify full runs it; use --verify sampled");
  if (options.from && !Scope(problem, options).can_be_tuned())
    throw BadInput(cause + ", and --from needs it");
}

// The user's word is still put to the test: on all the saved work if that takes a moment, else on
// its hits.
void check_other_build(const Scope& scope, const SearchState& state, Device& device) {
  const auto reference = scope.make_reference(device.threads());
  const Range done{scope.ranks.begin, state.frontier};
  Auditor auditor(*reference, *reference, scope.domain, scope.goal, 1, 1);
  try {
    auditor.recompute_hits(state.result);
    const bool is_quick = !state.earlier && FullCost(scope, done, device).seconds(done) <
                                                full_verification_seconds / 2;
    require(!is_quick || auditor.expected(done).digest() == state.digest(), "they differ on ",
            range_text(scope.domain, done));
  } catch (const Disagreement& error) {
    throw BadInput(text("cannot carry on, since the saved results are not those of this function: ",
                        error.what(), "; name another --checkpoint file to start a new search"));
  }
}

void resume(const Run& run, const Scope& scope) {
  RunReport& report = *run.report;
  std::optional<SearchState> saved = run.saver->resume();
  if (!saved) return;
  if (run.saver->is_from_other_build()) check_other_build(scope, *saved, run.machine->device());
  SearchState& state = report.state = std::move(*saved);
  report.resumed_from = state.frontier;

  // Saved work is not checked again, so the user should hear at once if it is below their wish.
  const Verify level = state.level(scope.ranks.begin);
  const Verify wanted = report.options.verify;
  if (level > (wanted == Verify::automatic ? Verify::sampled : wanted)) {
    run.observer.note(text("the saved work was verified at level '", to_string(level),
                           "', which the report will say of the whole search"));
  }
  if (scope.goal.is_list())
    state.for_each_hit([&](std::span<const Hit> hits) { run.observer.found(scope.domain, hits); });
  state.store_hits(scope.goal, report.options.hit_store);
}

void solve(const Run& run, const Scope& scope) {
  RunReport& report = *run.report;
  RunOptions& options = report.options;
  if (scope.is_open_ended())
    run.observer.note(
        "this search is open-ended: it runs until it finds the answer or you stop it");
  const Meter meter(run.machine->device());
  Level level = choose_level(scope, options.verify, report.state.frontier, report.ranks.size(),
                             run.machine->device(), run.observer);
  const Timing choosing = meter.read();
  if (run.saver->has_disagreed()) level.most_full_seconds = HUGE_VAL;
  options.verify = level.verify;
  run.saver->require_trust(level.verify);

  if (const std::optional<Staged> method = stages_of_run(*scope.problem, options)) {
    const auto prepared = prepare_audits(*scope.problem, options, run.machine->threads());
    run_stages(run, scope, level, *method);
  } else {
    report.timings = run_slices(run, scope, options.algorithm, level, report.state);
  }
  report.timings.solver.setup_seconds += choosing.setup_seconds;
  report.estimate_seconds = choosing.seconds;
}

}  // namespace

RunReport run(const Problem& problem, RunOptions options, Machine& machine,
              const Observer& observer, Ranks* ranks) {
  require_plain_can(problem, options);
  const Scope scope(problem, options, takes_shortcut(problem, options));
  Saver saver(scope, options, observer);
  options.settings = scope.question.settings;
  if (problem.answer && options.hit_store == HitStore::disk) options.hit_store = HitStore::memory;
  if (options.algorithm == Algorithm::tuned && !scope.is_answer && !scope.can_be_tuned()) {
    if (problem.has_tuned() && options.from)
      observer.note("the tuned method has to start at the beginning, so plain runs instead");
    options.algorithm = Algorithm::plain;
  }
  RunReport report{.options = options,
                   .state = {.frontier = scope.ranks.begin},
                   .threads = machine.threads(),
                   .domain = scope.domain,
                   .range = scope.ranks,
                   .counted = !scope.is_answer,
                   .by_shortcut = scope.is_answer};
  report.ranks.resize(ranks == nullptr ? 1 : ranks->placement().ranks);

  const Run this_run{&machine, observer, ranks, &saver, &report};
  const SearchState& state = report.state;
  try {
    resume(this_run, scope);
    // Even the limit 0 may have an answer.
    if (scope.is_answer ? !report.resumed_from : !state.finished(scope.goal, scope.ranks))
      solve(this_run, scope);
    // A run beside this one may have met a disagreement meanwhile.
    saver.require_trust(state.level(scope.ranks.begin));
  } catch (Disagreement& error) {
    error.append(saver.remember(error, state));
    throw;
  }
  report.saved_in = saver.save_finished(state);

  Verify& level = report.options.verify;
  if (state.frontier > scope.ranks.begin || level == Verify::automatic)
    level = state.level(scope.ranks.begin);
  conclude(problem, report);
  // Whatever set-up plain did not cause is the solver's, as is the start of the card.
  report.timings.solver.setup_seconds =
      std::max(machine.take_setup_seconds() - report.timings.plain.setup_seconds, 0.0);
  report.on_gpu = machine.device().is_gpu();
  report.device_name = machine.device().name();
  if (problem.user) report.kernels = machine.device().seconds_by_kernel;
  report.applied = std::exchange(machine.device().applied, {});
  return report;
}

}  // namespace euler
