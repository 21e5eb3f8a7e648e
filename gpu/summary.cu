#include "euler/gpu/reduce.hpp"
#include "euler/gpu/summary.hpp"

namespace euler {

// Of equal scores the smaller candidate wins, whichever thread comes first.
EULER_HD inline Summary operator+(const Summary& a, const Summary& b) {
  const bool a_is_higher = a.highest.score == b.highest.score
                               ? a.highest.candidate < b.highest.candidate
                               : a.highest.score > b.highest.score;
  const bool a_is_lower = a.lowest.score == b.lowest.score ? a.lowest.candidate < b.lowest.candidate
                                                           : a.lowest.score < b.lowest.score;
  return {.finished = a.finished + b.finished,
          .hits = a.hits + b.hits,
          .first_hit = std::min(a.first_hit, b.first_hit),
          .highest = a_is_higher ? a.highest : b.highest,
          .lowest = a_is_lower ? a.lowest : b.lowest,
          .low_sum = a.low_sum + b.low_sum,
          .high_sum = a.high_sum + b.high_sum,
          .digest = a.digest + b.digest};
}

namespace {

struct SummaryOfOne {
  Batch batch;
  Range watched;

  EULER_HD Summary operator()(u64 i) const {
    const u128 value = batch.values[i];
    if (value == unfinished) return {};
    const u64 n = batch.range.begin + i;
    const u128 score = batch.scores == nullptr ? value : batch.scores[i];
    return {.finished = 1,
            .hits = score == 0 ? 0U : 1U,
            .first_hit = score == 0 ? max_u64 : n,
            .highest = {n, score},
            .lowest = {n, score},
            .low_sum = low_half(score),
            .high_sum = high_half(score),
            .digest = watched.contains(n) ? Digest::of(n, value) : Digest{}};
  }
};

}  // namespace

Summary summarize(Device& device, const Batch& batch, Range watched) {
  return reduce(device, "summarize", batch.range.size(), SummaryOfOne{batch, watched});
}

}  // namespace euler
