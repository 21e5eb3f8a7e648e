#include "euler/runner/stages.hpp"

#include <utility>

namespace euler {
namespace {

class StageRunner : public Stages {
 public:
  StageRunner(const Run& run, const Scope& scope, const Level& level, const Staged& method)
      : run_(run),
        scope_(&scope),
        level_{level.verify, HUGE_VAL, level.cost},  // one number has one level
        method_(&method),
        meter_(run.machine->device()) {
    is_plain = run.report->options.algorithm == Algorithm::plain;
    is_full = level.verify == Verify::full;
    seed = run.report->options.seed;
  }

  void solve() {
    RunReport& report = *run_.report;
    const Range candidates{report.state.frontier, scope_->ranks.end};
    if (!method_->cut && !is_full) run_.note_one_piece(*scope_, Algorithm::tuned);

    Result result;
    Coverage coverage;
    report.timings.solver.add(
        between_stages([&] { result.total = method_->solve(*this, candidates); }));
    if (level_.verify != Verify::off) {
      const Timing audit =
          between_stages([&] { method_->audit(*this, candidates, result.total, coverage = {}); });
      report.timings.reference_seconds += audit.seconds;
    }

    // Saved parts may have been verified less than this run would.
    Verify reached = level_.verify;
    for (const auto& [plan, stage] : finished_) {
      reached = std::max(reached, stage.state.level(stage.ranks.begin));
      for (const auto& [what, count] : stage.state.audited) coverage[what] += count;
    }
    report.state.advance(scope_->goal, candidates.end, result, reached, coverage);
    report.counted = false;
  }

  BigInt total(const Stage& stage) override {
    const Scope scope = Scope::of_stage(*scope_->problem, scope_->question.limit, stage);
    if (!finished_.contains(scope.plan)) {
      own_time_.add(meter_.read());
      const SearchState state = search(scope);
      finished_[scope.plan] = {scope.plan, scope.ranks, state};
      meter_ = Meter(device());
    }
    return scope.answer(finished_[scope.plan].state.result).number();
  }

  Device& device() override { return run_.machine->device(); }

 private:
  // Does the work, and returns the time that it took apart from its stages.
  template <class Work>
  Timing between_stages(const Work& work) {
    own_time_ = {};
    run_.machine->with_fall_back(run_.observer, [&] {
      meter_ = Meter(device());
      work();
    });
    return own_time_.add(meter_.read());
  }

  SearchState search(const Scope& scope) {
    RunReport& report = *run_.report;
    const bool is_check = scope.stage->way == Stage::Way::every_candidate;
    const bool by_plain = is_check || (is_plain && !scope.is_of_parts());
    SearchState state = run_.saver->begin_stage(scope);
    report.saved_parts += state.frontier - scope.ranks.begin;
    Timings timings;
    if (!state.finished(scope.goal, scope.ranks)) {
      Run stage = run_;
      stage.observer = {run_.observer.note, progress_of(scope)};
      stage.observer.waiting = run_.observer.waiting;
      timings =
          run_slices(stage, scope, by_plain ? Algorithm::plain : Algorithm::tuned, level_, state);
    }
    run_.saver->end_stage(state);

    // The solver of a stage that checks the result is no part of the solution.
    if (is_check) timings.plain = std::exchange(timings.solver, {});
    if (scope.stage->way == Stage::Way::second)
      timings.reference_seconds += std::exchange(timings.solver, {}).seconds;
    report.timings.add(timings);
    report.plain_ran = report.plain_ran || is_check;
    report.in_parts = report.in_parts || scope.is_of_parts();
    return state;
  }

  // Two totals each make half of the progress.
  std::function<void(const Progress&)> progress_of(const Scope& scope) {
    if (!scope.is_of_parts()) return run_.observer.progress;
    const bool has_two = method_->has_second_total && level_.verify != Verify::off;
    const bool is_second = scope.stage->way == Stage::Way::second;
    const u64 half = most_parts_ = max(most_parts_, is_second ? 1 : scope.ranks.size());
    return [=, this](Progress stage) {
      const u64 done = low_half(u128{half} * stage.done / stage.expected);
      if (has_two && !is_second) stage.seconds_left += static_cast<double>(half) / stage.rate;
      run_.observer.progress({done + (is_second ? half : 0), has_two ? 2 * half : half, stage.rate,
                              stage.seconds_left, true});
    };
  }

  Run run_;
  const Scope* scope_;
  Level level_;
  const Staged* method_;
  std::map<std::string, SavedStage> finished_;  // by plan
  Meter meter_;                                 // since the latest stage
  Timing own_time_;
  u64 most_parts_ = 0;
};

}  // namespace

void run_stages(const Run& run, const Scope& scope, const Level& level, const Staged& method) {
  StageRunner(run, scope, level, method).solve();
}

}  // namespace euler
