#include "euler/runner/findings.hpp"

#include "euler/host/shell_word.hpp"
#include "euler/host/text.hpp"

namespace euler {
namespace {

constexpr u64 most_hits_to_tell = 200;

std::string findings_text(const Scope& scope, const SearchState& state) {
  const Goal& goal = scope.goal;
  if (goal.is_total()) return text("their ", to_string(goal.keep), " is ", state.result.total);
  if (state.hit_count() == 0) return "they hold no hit";
  const bool with_scores = goal != Keep::all_hits && goal != Keep::first_hit;
  std::string list = with_scores ? "they hold, with the values:" : "they hold the hits";
  state.for_each_hit([&](std::span<const Hit> hits) {
    for (const Hit& hit : hits)
      list += " " + candidate_text(scope.domain, hit.candidate) +
              (with_scores ? text(" (", hit.score, ")") : "");
  });
  return list;
}

}  // namespace

std::string save_or_tell(const Scope& scope, const RunOptions& options, const SearchState& state,
                         Saver& saver, bool was_interrupted) {
  const bool has_work = state.frontier > scope.ranks.begin || scope.stage;
  if (!has_work || options.hit_store == HitStore::none) return "";
  const bool are_many = state.hit_count() > most_hits_to_tell;
  std::optional<std::string> file;
  try {
    file = saver.save(state, are_many || (was_interrupted && options.saving.at_any_interrupt));
  } catch (const std::exception&) {
    file.reset();  // the disk may be what ended the run, and the findings can still be told
  }

  // Some parts of a total tell nothing of it.
  if (scope.stage)
    return file ? text("; the parts that are done are saved in '", *file,
                       "', and the same command resumes")
                : "";
  const std::string done = text("all candidates ", frontier_text(scope.domain, state.frontier));
  const std::string caution = state.unverified > 0 ? " (not verified)" : "";
  if (!file) return text("\n", done, " are done", caution, ", and ", findings_text(scope, state));
  return text("; ", done, " are saved in '", *file, "', and the same command resumes\n",
              are_many ? text("they hold ", counted(state.hit_count(), "hit"))
                       : findings_text(scope, state),
              caution, "; '", options.saving.show_command, " ", shell_word(*file),
              "' prints what is saved");
}

}  // namespace euler
