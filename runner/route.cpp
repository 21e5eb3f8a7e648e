#include "euler/runner/route.hpp"

#include "euler/host/host_info.hpp"
#include "euler/model/auditor.hpp"
#include "euler/runner/cost.hpp"
#include "euler/runner/level.hpp"

namespace euler {
namespace {

const Shortcut* shortcut_of(const Problem& problem) {
  return std::get_if<Shortcut>(&problem.tuned);
}

// 0 for no answer.
BigInt reference_answer(const Problem& problem, u64 limit, int threads) {
  if (!problem.has_candidates()) return problem.reference.of_limit(limit, threads);
  const Scope scope(problem, {.limit = limit});
  const auto reference = scope.make_reference(threads);
  Result result;
  for (Range rest = scope.ranks; !rest.empty() && !result.is_final(scope.goal);) {
    const u64 done = rest.begin - scope.ranks.begin;
    result.append(scope.goal, reference->search({rest.take(max<u64>(done, 1 << 10))}).result);
  }
  return scope.answer(result).number();
}

void require_same(const BigInt& ours, const BigInt& expected, u64 limit) {
  require(ours == expected, "at the limit ", limit, " the tuned solver has ", ours,
          " and the reference ", expected);
}

// This ties a shortcut to the definition. Returns how many limits were tried.
u64 compare_at_small_limits(const Problem& problem, u64 limit, Device& device, u64 seed) {
  const auto is_quick = [&](u64 at) {
    return at <= problem.limit.most_for_plain &&
           seconds_by_formula(Scope(problem, {at}), device.threads()) <= 0.02;
  };
  const u64 lowest = problem.limit.least;
  u64 span = min(limit, problem.limit.usual) - lowest;
  while (span > 0 && !is_quick(lowest + span)) span /= 2;
  const std::set<u64> limits{lowest + span, lowest + mul_high(scramble(seed), span + 1),
                             lowest + mul_high(scramble(~seed), span + 1)};
  for (const u64 at : limits) {
    require_same(shortcut_of(problem)->solve(device, at),
                 reference_answer(problem, at, device.threads()), at);
  }
  return limits.size();
}

// The only stage of a quick shortcut is the plain search that verifies it in full.
Staged shortcut_in_stages(const Problem& problem, u64 limit) {
  const Shortcut* shortcut = shortcut_of(problem);
  Staged method = shortcut->staged.value_or(Staged{
      .solve = [=](Stages& stages, Range) { return shortcut->solve(stages.device(), limit); },
      .audit =
          [=](Stages& stages, Range, const BigInt& answer, Coverage& coverage) {
            if (!stages.is_full) return shortcut->audit(stages.device(), limit, answer, coverage);
            require_same(answer, stages.total({.way = Stage::Way::every_candidate}), limit);
          }});
  method.audit = [&problem, limit, own = method.audit](Stages& stages, Range all,
                                                       const BigInt& answer, Coverage& coverage) {
    own(stages, all, answer, coverage);
    if (stages.is_full) return;
    coverage["answers at small limits compared with the reference"] =
        compare_at_small_limits(problem, limit, stages.device(), stages.seed);
  };
  return method;
}

// Infinite where it is not known, or the user has asked to see plain at work.
double seconds_on_cpu(const Task& task, int threads) {
  const Problem& problem = *task.problem;
  const RunOptions& options = task.options;
  if (problem.user || options.algorithm == Algorithm::plain || options.verify == Verify::full)
    return HUGE_VAL;
  const int cores = min(threads, usable_cores());
  if (problem.core_seconds && !options.from) return problem.core_seconds(options.limit) / cores;
  double reference = HUGE_VAL;
  if (options.limit <= problem.limit.most_for_plain) {
    const Scope scope(problem, options);
    if (!scope.is_open_ended()) reference = seconds_by_formula(scope, 1).value_or(HUGE_VAL);
  }
  const bool may_be_full =
      options.verify == Verify::automatic && reference / cores < 4 * full_verification_seconds;
  if (takes_shortcut(problem, options) && shortcut_of(problem)->solve.target<OnHost>() != nullptr &&
      !may_be_full)
    return 0;
  // The reference's time is only a hint at the solvers', so it must be short even on one core.
  return reference;
}

}  // namespace

DeviceChoice choice_for(std::span<const Task> tasks, DeviceChoice choice) {
  if (choice.kind != DeviceChoice::Kind::automatic) return choice;
  double seconds = 0;
  for (const Task& task : tasks) seconds += seconds_on_cpu(task, choice.threads);
  if (seconds < Device::seconds_to_start_a_card()) choice.kind = DeviceChoice::Kind::cpu;
  return choice;
}

bool takes_shortcut(const Problem& problem, const RunOptions& options) {
  const Shortcut* shortcut = shortcut_of(problem);
  if (shortcut == nullptr) return false;
  if (shortcut->only_past_plain && options.limit <= problem.limit.most_for_plain) return false;
  if (problem.has_candidates()) return options.algorithm == Algorithm::tuned && !options.from;
  if (options.from && problem.limit.wide)
    throw BadInput(
        text("so large a limit takes no --from; compute ", problem.id, " twice instead"));
  if (options.from)
    throw BadInput("problem " + problem.id + " is no search over a range, so it takes no --from");
  return true;
}

std::optional<Staged> stages_of_run(const Problem& problem, const RunOptions& options) {
  if (takes_shortcut(problem, options)) return shortcut_in_stages(problem, options.limit);
  const auto* in_parts = std::get_if<InParts>(&problem.tuned);
  if (in_parts == nullptr || options.algorithm == Algorithm::plain ||
      options.verify == Verify::full)
    return std::nullopt;
  return in_parts->parts;
}

std::shared_ptr<void> prepare_audits(const Problem& problem, const RunOptions& options,
                                     int threads) {
  const Staged* method = staged_of(problem.tuned);
  const bool is_audited = options.verify == Verify::automatic || options.verify == Verify::sampled;
  if (method == nullptr || !method->prepare || !is_audited || options.algorithm == Algorithm::plain)
    return nullptr;
  return method->prepare(Scope(problem, options, takes_shortcut(problem, options)).ranks, threads);
}

void conclude(const Problem& problem, RunReport& report) {
  const SearchState& state = report.state;
  const Shortcut* shortcut = shortcut_of(problem);
  if (report.by_shortcut) {
    if (state.result.total != 0 || (shortcut != nullptr && shortcut->zero_is_an_answer))
      report.answer = {to_string(state.result.total)};
  } else if (state.earlier && problem.keep == Keep::all_hits) {
    report.answer = {{}, {{"hits", state.hit_count()}}};
  } else if (problem.answer && !report.is_partial) {  // it may count on the whole range
    report.answer = problem.answer(state.result, report.options.limit);
  } else {
    report.answer = usual_answer(problem.keep, report.domain, state.result);
  }
  // A shortcut has no hits, so all algorithms of its problem take the digest of the answer.
  report.digest = shortcut != nullptr && !report.is_partial
                      ? Result{.total = report.answer.number()}.digest()
                      : state.digest();
}

Method reference_as_method(const Problem& problem) {
  if (const Shortcut* shortcut = shortcut_of(problem)) {
    return Shortcut{
        [&](Device& device, u64 at) { return reference_answer(problem, at, device.threads()); },
        shortcut->audit, shortcut->zero_is_an_answer};
  }
  return Sliced{[&](Device& device, u64 at) {
    return Scope(problem, {at}).make_reference(device.threads());
  }};
}

}  // namespace euler
