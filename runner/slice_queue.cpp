#include "euler/runner/slice_queue.hpp"

#include <utility>

namespace euler {
namespace {

// A solver that prunes gets no slice that ends beyond this multiple of the frontier.
constexpr u64 reach = 4;

// The shortest slice that is worth handing out, judged by one that was done: it must outweigh the
// messages and the audit that every slice costs.
u128 brief_size(const SliceReport& report) {
  const auto microseconds = [](double seconds) { return 1 + static_cast<u64>(1e6 * seconds); };
  return u128{report.range.size()} * microseconds(0.01 + 2 * report.timings.reference_seconds) /
         microseconds(report.timings.solver.seconds);
}

}  // namespace

SliceQueue::SliceQueue(u64 frontier, Result merged, u64 end, bool prunes)
    : untaken_{frontier, end}, frontier_(frontier), merged_(std::move(merged)), prunes_(prunes) {
  set_ranks(1);
}

void SliceQueue::set_ranks(u64 ranks) {
  const std::scoped_lock lock(mutex_);
  under_way_.resize(ranks);
  wanted_.resize(ranks);
  brief_.resize(ranks, max_u128);
}

std::optional<Slice> SliceQueue::take(int rank, u64 wanted) {
  const std::scoped_lock lock(mutex_);
  if (is_closed_) return std::nullopt;
  Range range = untaken_.first(fair_size(rank, wanted));
  if (given_back_.empty()) {
    const bool too_far = prunes_ && range.begin > frontier_ && range.end > u128{reach} * frontier_;
    if (range.empty() || too_far) return std::nullopt;
    untaken_.begin = range.end;
  } else {
    const auto lowest = given_back_.extract(given_back_.begin());  // the frontier waits for it
    range = Range{lowest.key(), lowest.mapped()}.first(wanted);
    if (range.end < lowest.mapped()) given_back_[range.end] = lowest.mapped();
  }
  under_way_[rank] = range;
  return Slice{.range = range, .before = merged_, .frontier = frontier_};
}

u64 SliceQueue::fair_size(int rank, u64 wanted) {
  if (wanted_.size() == 1) return wanted;
  // All ranks aim at the same time for a slice, so the sizes they want measure their speeds.
  wanted_[rank] = wanted;
  u128 all_want = 0;
  for (const u64 size : wanted_) all_want += size == 0 ? wanted : size;
  // Near the end a rank takes half of its share of the rest, so that all finish together.
  u128 size = std::max<u128>(u128{untaken_.size()} * wanted / (2 * all_want), ceil_div(wanted, 16));
  if (prunes_) size = std::min<u128>(size, size_near_frontier(rank));
  return low_half(std::min<u128>(size, wanted));
}

// The solver knows no record from the slices still under way, and prunes the worse for it. So these
// should span only an eighth of the frontier, unless that makes them too brief to be worth handing
// out. In any case what lies within reach has to go round.
u128 SliceQueue::size_near_frontier(int rank) const {
  const u128 part = frontier_ / wanted_.size();
  return std::max<u128>(std::clamp<u128>(brief_[rank], part / 8, (reach - 1) * part), 1 << 16);
}

bool SliceQueue::exhausted() const {
  const std::scoped_lock lock(mutex_);
  return is_closed_ || (untaken_.empty() && given_back_.empty());
}

void SliceQueue::close() {
  const std::scoped_lock lock(mutex_);
  is_closed_ = true;
}

void SliceQueue::deliver(Delivery delivery) {
  const std::scoped_lock lock(mutex_);
  const Range done = delivery.report.range;
  const bool is_last = delivery.failure || !delivery.report.fault.empty();
  if (is_last) untaken_.end = untaken_.begin;
  take_back(delivery.rank, is_last ? max_u64 : done.end);
  brief_[delivery.rank] = brief_size(delivery.report);
  delivered_.emplace(done.begin, std::move(delivery));
}

void SliceQueue::give_back(int rank) {
  const std::scoped_lock lock(mutex_);
  take_back(rank, 0);
}

void SliceQueue::take_back(int rank, u64 from) {
  const Range rest = std::exchange(under_way_[rank], {}).intersect({from, max_u64});
  if (!rest.empty()) given_back_[rest.begin] = rest.end;
}

std::optional<Delivery> SliceQueue::collect() {
  const std::scoped_lock lock(mutex_);
  auto entry = delivered_.extract(frontier_);
  if (!entry) return std::nullopt;
  if (entry.mapped().failure) std::rethrow_exception(entry.mapped().failure);
  return std::move(entry.mapped());
}

bool SliceQueue::can_collect() const {
  const std::scoped_lock lock(mutex_);
  return delivered_.contains(frontier_);
}

void SliceQueue::advance(u64 frontier, Result merged) {
  const std::scoped_lock lock(mutex_);
  frontier_ = frontier;
  merged_ = std::move(merged);
}

}  // namespace euler
