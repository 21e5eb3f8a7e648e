#include "euler/runner/table.hpp"

#include "euler/host/errors.hpp"
#include "euler/host/text.hpp"

namespace euler {

Problem table_search(const Problem& problem, bool records, RunOptions& options) {
  if (problem.value.name.empty())
    throw BadInput("problem " + problem.id + " has no value per candidate to print");
  const u64 limit = options.limit;
  options.hit_store = HitStore::none;
  options.scored = false;
  Problem table{.id = problem.id,
                .title = problem.title,
                .limit = {.most = problem.value.end},
                .keep = records ? Keep::records : Keep::values,
                .answer = [](const Result&, u64) { return Answer{}; },
                .compiled = problem.compiled,
                .reference = problem.reference,
                .user = problem.user};
  const Domain own =
      problem.compiled.candidates({problem.user ? limit : problem.limit.usual, options.settings});
  if (!own.is_of_numbers()) table.limit.least = problem.limit.least;
  // A built-in problem has a value for every n, even if its search takes only some of them.
  if (problem.user ? own.kind != Domain::Kind::naturals : !own.is_of_numbers()) return table;

  const BigInt first = options.from.value_or(problem.user ? own.ranks.begin : 1);
  const u64 lowest = own.rank_is_candidate() ? min<u64>(own.ranks.begin, 1) : 1;
  if (first < lowest) throw BadInput(text("--from must be at least ", lowest));
  if (first > max<u64>(limit, 1)) {
    throw BadInput(
        text(options.from ? "--from " : "the first candidate ", first, " is past --limit ", limit));
  }
  options.from.reset();
  const Domain rows = own.rank_is_candidate() ? Domain(over::naturals(first, limit))
                                              : Domain(over::range(first, limit));

  // These records may be just what the problem's own search finds, at its tuned speed.
  if (records && sliced_of(problem.tuned) != nullptr && problem.keep == Keep::records &&
      !problem.compiled.has_score && limit <= problem.limit.most &&
      problem.compiled.candidates(limit).ranks == rows.ranks) {
    return problem;
  }
  table.compiled.candidates = [rows](const Question&) { return rows; };
  if (problem.user) return table;

  // A built-in problem's limit is not the end of its table, so the values are the puzzle's own.
  const Scope refuses_too_many_rows(table, options);
  table.limit = {};
  options.limit = problem.limit.usual;
  return table;
}

}  // namespace euler
