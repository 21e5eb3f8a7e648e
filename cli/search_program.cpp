#include "euler/cli/search_program.hpp"

#include "euler/cli/output.hpp"
#include "euler/cli/program.hpp"
#include "euler/gpu/diagnosis.hpp"
#include "euler/host/errors.hpp"
#include "euler/host/text.hpp"

namespace euler::detail {
namespace {

std::string caveat_for(const Search& search, const Compiled& compiled, DefinitionFacts facts) {
  if (!search.reference && !facts.has_reference) {
    return "the reference is the same function on big integers: that catches overflow and device "
           "faults, not a wrong idea";
  }
  return compiled.has_score
             ? "the reference has its own values, but both sides score them with the same function"
             : "";
}

// C++ turns any number into a bool without a word, and the reference would do the same.
std::string objection_to(Keep keep, const Compiled& compiled, DefinitionFacts facts) {
  const bool needs_numbers =
      keep != Keep::count && keep != Keep::first_hit && keep != Keep::all_hits;
  if (!facts.keeps_bool || !needs_numbers) return "";
  return text(compiled.has_score ? "score" : "value",
              " returns a bool, which turns every number but 0 into 1, and Keep::", to_string(keep),
              " needs the numbers. Declare it to return Int; or, for a yes or no, "
              "use Keep::count, Keep::first_hit or Keep::all_hits");
}

void require_sense(const Search& search, DefinitionFacts facts) {
  if (facts.names_candidates && search.first != 1)
    throw BadInput(
        "the definition has its own candidates, so Search::first does not apply; start them there");
  if (search.reference && (facts.has_reference || !facts.is_of_numbers))
    throw BadInput(
        "Search::reference does not apply here; give the definition a member named reference");
  if (search.values && (search.keep != Keep::least || search.values->ranks.empty()))
    throw BadInput("Search::values is for Keep::least, and must hold at least one value");
}

}  // namespace

Problem make_problem(const Search& search, Compiled compiled, DefinitionFacts facts) {
  require_sense(search, facts);
  if (!facts.names_candidates) {
    compiled.candidates = [first = search.first](const Question& question) {
      return over::naturals(first, question.limit);
    };
  }
  return {
      .id = "search",
      .title = search.title,
      .limit = {.usual = min(search.default_limit, search.max_limit),
                .most = search.max_limit,
                .why_fixed = facts.score_takes_limit ? "its score depends on the limit" : ""},
      .keep = {search.keep, search.values ? std::optional(search.values->axes[0]) : std::nullopt},
      .value = {"the value of n", search.max_limit},
      .compiled = compiled,
      .user = UserBuild{.caveat = caveat_for(search, compiled, facts),
                        .objection = objection_to(search.keep, compiled, facts)}};
}

int run_search_program(int argc, char** argv, const std::function<Problem()>& make,
                       const SearchBuild& build) {
  Problem problem;
  try {
    problem = make();
  } catch (const BadInput& error) {
    cli::print_message("error", error.what());
    return error.exit_code();
  }
  gpu::set_why_no_gpu_code(build.why_no_gpu_code);
  problem.id = build.name;
  problem.user->fingerprint = build.fingerprint;
  problem.user->version_2_fingerprint = build.version_2_fingerprint;
  return cli::run_program(argc, argv, problem.id, problem.title, [&](CLI::App& app) {
    cli::add_run_command(app, &problem);
    cli::add_table_command(app, &problem);
    cli::add_show_command(app, &problem);
  });
}

}  // namespace euler::detail
