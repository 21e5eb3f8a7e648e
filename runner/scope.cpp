#include "euler/runner/scope.hpp"

#include "euler/engines/plain/plain_solver.hpp"
#include "euler/gpu/device.hpp"
#include "euler/host/errors.hpp"
#include "euler/host/text.hpp"

namespace euler {
namespace {

void require_limit(const Problem& problem, u64 limit) {
  if (limit > problem.limit.most)
    throw BadInput(text("the limit ", limit, " is too large; the maximum is ", problem.limit.most));
  if (limit < problem.limit.least)
    throw BadInput(
        text("the limit ", limit, " is too small; the minimum is ", problem.limit.least));
}

void require_known(const Settings& given, const Settings& known) {
  std::string names;
  for (const auto& [name, value] : known) names += (names.empty() ? "" : ", ") + name;
  for (const auto& [name, value] : given) {
    if (!known.contains(name)) {
      throw BadInput(text("there is no parameter '", name, "'; this search has ",
                          names.empty() ? "none" : names));
    }
  }
}

// Keeps alive the device that a function was made for.
struct HostFunction {
  std::unique_ptr<Device> device;
  std::shared_ptr<const Function> function;
};

}  // namespace

Scope::Scope(const Problem& of, const RunOptions& options, bool only_answer)
    : problem(&of),
      question(options.limit, options.settings, options.scored),
      is_answer(only_answer),
      goal(is_answer ? Keep::sum : of.keep),
      why_limit_is_fixed(of.limit.why_fixed) {
  require_limit(of, options.limit);
  if (of.user && options.scored && !of.user->objection.empty()) throw BadInput(of.user->objection);
  const Dependencies needs =
      of.compiled.dependencies ? of.compiled.dependencies(question) : Dependencies{};
  require_known(options.settings, needs.parameters);
  question.settings = needs.parameters;
  if (of.user) tables = needs.tables;
  if (needs.reads_limit) why_limit_is_fixed = "its definition reads the limit";
  if (is_answer) {
    domain.ranks = positive_up_to(min(options.limit, max_u64 - 1));
    why_limit_is_fixed = options.limit >= max_u64 - 1 ? "the largest limits share a frontier" : "";
  } else {
    domain = of.compiled.candidates(question);
  }
  ranks = options.from ? ranks_from(domain, *options.from) : domain.ranks;
}

Scope Scope::of_stage(const Problem& whole, u64 limit, const Stage& stage) {
  const Staged* method = staged_of(whole.tuned);
  const auto search = std::make_shared<Problem>(method == nullptr ? whole : method->cut(stage));
  search->id = whole.id;
  Scope scope(*search, {.limit = limit});
  scope.stage = stage;
  scope.plan = method == nullptr ? "every candidate" : search->title;
  scope.stage_problem = search;
  return scope;
}

bool Scope::can_be_tuned() const {
  if (problem->user) return true;  // the plain solver derives a method
  const Sliced* method = sliced_of(problem->tuned);
  return method != nullptr && (ranks.begin == domain.ranks.begin || !method->needs_all_before);
}

std::unique_ptr<Solver> Scope::make_solver(Algorithm algorithm, Device& device) const {
  const bool is_tuned = algorithm == Algorithm::tuned && can_be_tuned();
  if (const Sliced* method = sliced_of(problem->tuned); is_tuned && method != nullptr)
    return method->solver(device, question.limit);
  if (auto own = problem->plain.solver ? problem->plain.solver(device, question.limit) : nullptr)
    return own;
  return make_plain_solver(device, problem->compiled, goal, question, is_tuned);
}

std::unique_ptr<Solver> Scope::make_reference(int threads) const {
  Reference reference = problem->reference;
  if (!reference) {
    const auto host = std::make_shared<HostFunction>(HostFunction{Device::cpu(threads), nullptr});
    host->function = problem->compiled.function(*host->device, question);
    reference.of_candidate = [host](const Candidate& candidate, u64 /*limit*/) {
      return host->function->second_opinion(candidate);
    };
  }
  return make_reference_solver(std::move(reference), domain, goal, question.limit, question.scored,
                               threads);
}

Range Scope::expected() const {
  if (!problem->expected_end || is_open_ended()) return ranks;
  return ranks.intersect({0, problem->expected_end(question.limit)});
}

// A search that starts past the expected hit is looking for a later one.
bool Scope::is_open_ended() const {
  if (!problem->expected_end || is_answer) return false;
  const u64 end = problem->expected_end(question.limit);
  return end == max_u64 || end <= ranks.begin;
}

Answer Scope::answer(const Result& result) const {
  return problem->answer ? problem->answer(result, question.limit)
                         : usual_answer(goal, domain, result);
}

}  // namespace euler
