#include "euler/runner/search_state.hpp"

#include <utility>

namespace euler {

void SearchState::advance(const Goal& goal, u64 end, const Result& more, Verify level,
                          const Coverage& audits) {
  const u64 count = end - std::exchange(frontier, end);
  result.append(goal, more);
  if (level == Verify::full) fully_compared += count;
  if (level == Verify::off) unverified += count;
  if (level != Verify::sampled) return;
  for (const auto& [what, checks] : audits) audited[what] += checks;
}

bool SearchState::finished(const Goal& goal, Range candidates) const {
  return frontier >= candidates.end || result.is_final(goal);
}

Verify SearchState::level(u64 first) const {
  if (unverified > 0) return Verify::off;
  return fully_compared == frontier - first ? Verify::full : Verify::sampled;
}

void SearchState::store_hits(const Goal& goal, HitStore store) {
  // So many stay in a checkpoint's own file, where they are easiest to read.
  constexpr u64 most_in_memory = 10'000;
  if (store == HitStore::memory && earlier) {
    std::vector<Hit> all;
    for_each_hit(
        [&](std::span<const Hit> hits) { all.insert(all.end(), hits.begin(), hits.end()); });
    result.hits = std::move(all);
    earlier = nullptr;
  }
  if (store == HitStore::memory || goal == Keep::least || result.hits.size() <= most_in_memory)
    return;
  Result latest = result.essentials(goal);
  if (store == HitStore::disk) {
    if (!earlier) earlier = std::make_shared<HitLog>();
    earlier->append(std::span(result.hits).first(result.hits.size() - latest.hits.size()));
  }
  result.hits = std::move(latest.hits);
}

void SearchState::for_each_hit(const HitSink& take) const {
  if (earlier) earlier->for_each(take);
  take(result.hits);
}

}  // namespace euler
