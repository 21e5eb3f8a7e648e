#include "euler/model/compare.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "euler/host/errors.hpp"
#include "euler/model/candidates.hpp"

namespace euler {
namespace {

// The tally is that of a single candidate.
std::string describe(const Tally& tally, bool by_value) {
  if (by_value && tally.digest)
    return tally.visited == 0 ? "nothing" : to_string(static_cast<i128>(tally.digest->value_sum));
  if (!tally.result.hits.empty()) return to_string(tally.result.hits.front().score);
  return tally.result.total == 0 ? "nothing" : to_string(tally.result.total);
}

}  // namespace

bool agree(const Goal& goal, const Result& before, const Tally& one, const Tally& other) {
  if (one.digest && other.digest && one.digest != other.digest) return false;
  const auto merged = [&](const Tally& tally) {
    Result result = before.essentials(goal);
    result.append(goal, tally.result);
    return result;
  };
  return one.result == other.result || merged(one) == merged(other);
}

bool fits_windows(const Goal& goal, const Result& before, const Result& ours,
                  const std::vector<WindowResult>& windows) {
  const auto first_from = [&](u64 rank) {
    return std::ranges::lower_bound(ours.hits, rank, {}, &Hit::candidate);
  };
  // In these two lists no hit bears on another, and they can be too long to copy.
  if (goal == Keep::all_hits || goal == Keep::values) {
    return std::ranges::all_of(windows, [&](const WindowResult& window) {
      return std::equal(first_from(window.ranks.begin), first_from(window.ranks.end),
                        window.result->hits.begin(), window.result->hits.end());
    });
  }
  Result merged = before;
  Result patched = before;
  merged.append(goal, ours);
  auto next = ours.hits.begin();
  for (const auto& [ranks, theirs] : windows) {
    for (; next < first_from(ranks.begin); ++next) patched.add(goal, *next);
    patched.append(goal, *theirs);
    next = first_from(ranks.end);
  }
  for (; next != ours.hits.end(); ++next) patched.add(goal, *next);
  return merged.hits == patched.hits;
}

namespace {

// Returns only if the difference does not come back.
void halve(Solver& solver, Solver& reference, const Domain& domain, const Goal& goal, Slice slice,
           const std::string& solver_name) {
  for (Range rest = slice.range; !rest.empty();) {
    slice.range = slice.watched = rest.first(ceil_div(rest.size(), 2));
    const Tally ours = solver.search(slice);
    const Tally theirs = reference.search(slice);
    if (agree(goal, slice.before, ours, theirs)) {
      slice.before.append(goal, theirs.result);
      if (slice.frontier == rest.begin) slice.frontier = slice.range.end;
      rest.begin = slice.range.end;
    } else if (slice.range.size() > 1) {
      rest = slice.range;
    } else {
      const bool by_value = ours.digest && ours.digest != theirs.digest;
      const std::string our_side = describe(ours, by_value);
      const std::string their_side = describe(theirs, by_value);
      throw Disagreement(
          fmt::format("the first wrong candidate is {}: {} has {} and the reference {}{}",
                      candidate_text(domain, slice.range.begin), solver_name, our_side, their_side,
                      our_side == their_side ? ", but not for the same numbers" : ""));
    }
  }
}

}  // namespace

void narrow_down(Solver& solver, Solver& reference, const Domain& domain, const Goal& goal,
                 const Slice& slice, const std::string& solver_name) {
  const std::string difference =
      solver_name + " and the reference differ on " + range_text(domain, slice.range);
  try {
    halve(solver, reference, domain, goal, slice, solver_name);
  } catch (const Disagreement&) {
    throw;
  } catch (const Error& error) {  // such as Ctrl-C, which must not hide what is known already
    throw Disagreement(difference + "; the search for the place ended early: " + error.what());
  }
  throw Disagreement(
      difference +
      ", but not when it is solved again in parts; suspect a race or failing hardware");
}

}  // namespace euler
