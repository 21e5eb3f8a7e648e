#include "euler/engines/plain/folded.hpp"

#include <algorithm>

#include "euler/model/auditor.hpp"

namespace euler {
namespace {

BigInt to_big_int(const Score& score) {
  if (score.fits<i128>()) return static_cast<i128>(score.low_bits());
  BigInt number = score.high;
  for (u32 i = Score::limb_count; i-- > 0;) number = (number << 64) + score.limbs[i];
  return number;
}

}  // namespace

u64 residue(const BigInt& x) { return to_u64(x & max_u64); }

Score to_score(const BigInt& x) {
  if (x.bits() < 128) return Score::of(static_cast<i128>(x.low_bits()));
  if (rung_for(x.bits()) > top_rung) return x < 0 ? Score::lowest() : Score::highest();
  Score score{.high = x < 0 ? -1 : 0};
  for (u32 i = 0; i < Score::limb_count; ++i) score.limbs[i] = residue(x >> 64 * i);
  return score;
}

Yield take_yield(Folded& folded, Keep keep) {
  const Summary& summary = folded.summary;
  std::vector<Entry> entries = std::move(folded.entries);
  if ((keep == Keep::maximum || keep == Keep::minimum) && summary.done > 0)
    entries.push_back({summary.rank, summary.score});
  std::ranges::sort(entries, {}, &Entry::rank);

  Yield yield;
  yield.hits.reserve(entries.size());
  for (const Entry& entry : entries) {
    if (yield.hits.empty() || yield.hits.back().candidate != entry.rank)
      yield.hits.push_back({entry.rank, to_big_int(entry.score)});
  }
  const u64 expected = keep == Keep::values ? summary.done : summary.hits;
  require(yield.hits.size() == expected || (keep != Keep::all_hits && keep != Keep::values),
          "the kernel counted ", expected, " hits and listed ", yield.hits.size());
  if (keep == Keep::sum) yield.total = to_big_int(summary.score);
  if (keep == Keep::count) yield.total = summary.hits;
  return yield;
}

Result take_result(Folded& folded, const Goal& goal) {
  Yield yield = take_yield(folded, goal.keep);
  Result result{.total = yield.total};
  for (Hit& hit : yield.hits) result.add(goal, std::move(hit));
  return result;
}

}  // namespace euler
