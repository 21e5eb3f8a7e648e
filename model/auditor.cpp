#include "euler/model/auditor.hpp"

#include "euler/host/stopwatch.hpp"
#include "euler/model/candidates.hpp"
#include "euler/model/compare.hpp"

namespace euler {
namespace {

Slice on_its_own(Range window) { return {.range = window, .watched = window}; }

}  // namespace

void Solver::audit(Auditor& auditor, const Slice& slice, const Tally& tally) {
  if (!tally.digest) auditor.compare_window(slice.watched);
}

u64 Auditor::draw(u64 bound) {
  state_ += 0x9e3779b97f4a7c15;  // SplitMix64: the same draws with every standard library
  return mul_high(scramble(state_), bound);
}

Range Auditor::draw_window(Range within) {
  if (within.size() <= window_size_) return within;
  const u64 begin = within.begin + draw(within.size() - window_size_ + 1);
  // Among primes, a narrow window has to be moved on until it holds one.
  const u64 first = first_rank_in(domain_, {begin, within.end});
  return first == within.end ? Range{begin, first} : Range{first, within.end}.first(window_size_);
}

void Auditor::compare_watched(const Slice& slice, const Tally& tally) {
  const Slice window = on_its_own(slice.watched);
  Tally theirs = reference_->search(window);
  if (theirs.digest != tally.digest) narrow_down(*solver_, *reference_, domain_, goal_, window);
  require(fits_windows(goal_, slice.before, tally.result, {{slice.watched, &theirs.result}}),
          "the solver has the right values in ", range_text(domain_, slice.watched),
          ", but has kept other candidates than the reference");
  record_window(theirs);
  in_watched_ = std::move(theirs.result);
}

void Auditor::compare_window(Solver& solver, Range window) {
  const Slice slice = on_its_own(window);
  const Tally theirs = reference_->search(slice);
  if (!agree(goal_, {}, solver.search(slice), theirs))
    narrow_down(solver, *reference_, domain_, goal_, slice);
  record_window(theirs);
}

void Auditor::compare_around_hits(Range range, const Result& result) {
  const u64 reach = ceil_div(window_size_, 2);
  for (const Hit& hit : result.hits) {
    compare_window({Range{range.begin, hit.candidate}.last(reach).begin,
                    Range{hit.candidate, range.end}.first(reach).end});
  }
}

void Auditor::recompute_hits(const Result& result, double seconds) {
  // One candidate at a time is slow for a reference that sieves, so a long list is sampled.
  constexpr u64 most = 64;
  const u64 hits = result.hits.size();
  const Stopwatch stopwatch;
  u64 i = 0;
  for (; i < min(hits, most) && (i == 0 ? 0 : stopwatch.seconds()) < seconds; ++i) {
    const Hit& hit = result.hits[i == 0 || hits <= most ? hits - 1 - i : draw(hits)];
    const std::vector<Hit> found = expected({hit.candidate, hit.candidate + 1}).hits;
    const std::string theirs = found.empty() ? "no hit" : to_string(found.front().score);
    require(theirs == to_string(hit.score), "for candidate ",
            candidate_text(domain_, hit.candidate), " the solver has ", hit.score,
            " and the reference ", theirs);
  }
  record("results recomputed by the reference", i);
}

void Auditor::record(const std::string& what, u64 count) {
  if (count > 0) coverage_[what] += count;
}

void Auditor::record_window(const Tally& expected) {
  record("candidates compared with the reference", expected.visited);
  record("composites that the reference passes over too", expected.skipped);
}

}  // namespace euler
