#include "euler/runner/search_state.hpp"

namespace euler {

void SearchState::advance(Keep keep, const SliceReport& report) {
  frontier = report.range.end;
  result.append(keep, report.solver.result);
  if (report.reference) {
    fully_compared += report.range.size();
  } else if (report.audited.empty()) {
    unverified += report.range.size();
  }
  for (const auto& [what, count] : report.audited) audited[what] += count;
}

bool SearchState::finished(Keep keep, Range candidates) const {
  return frontier >= candidates.end || (keep == Keep::first_hit && !result.hits.empty());
}

Verify SearchState::level(u64 first) const {
  if (unverified > 0) return Verify::off;
  return fully_compared == frontier - first ? Verify::full : Verify::sampled;
}

}  // namespace euler
