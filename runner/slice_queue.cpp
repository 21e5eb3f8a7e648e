#include "euler/runner/slice_queue.hpp"

namespace euler {
namespace {

// A solver that prunes gets no slice that ends beyond this multiple of the frontier.
constexpr u64 reach = 4;

}  // namespace

SliceQueue::SliceQueue(const SearchState& state, u64 end, int ranks, bool prunes)
    : untaken_{state.frontier, end},
      frontier_(state.frontier),
      merged_(state.result),
      prunes_(prunes),
      wanted_(ranks) {}

std::optional<Slice> SliceQueue::take(int rank, u64 wanted) {
  const std::scoped_lock lock(mutex_);
  const Range range = untaken_.first(fair_size(rank, wanted));
  const bool too_far = prunes_ && range.begin > frontier_ && range.end > u128{reach} * frontier_;
  if (range.empty() || too_far) return std::nullopt;
  untaken_.begin = range.end;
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
  // Near the start, what lies within reach has to go round.
  if (prunes_) {
    const u128 part = u128{reach - 1} * frontier_ / wanted_.size();
    size = std::min(size, std::max<u128>(part, 1 << 16));
  }
  return low_half(std::min<u128>(size, wanted));
}

bool SliceQueue::exhausted() const {
  const std::scoped_lock lock(mutex_);
  return untaken_.empty();
}

void SliceQueue::close() {
  const std::scoped_lock lock(mutex_);
  untaken_.end = untaken_.begin;
}

void SliceQueue::deliver(Delivery delivery) {
  if (delivery.failure) close();
  const std::scoped_lock lock(mutex_);
  const u64 begin = delivery.report.range.begin;
  delivered_.emplace(begin, std::move(delivery));
}

std::optional<Delivery> SliceQueue::collect() {
  const std::scoped_lock lock(mutex_);
  auto entry = delivered_.extract(frontier_);
  if (!entry) return std::nullopt;
  if (entry.mapped().failure) std::rethrow_exception(entry.mapped().failure);
  return std::move(entry.mapped());
}

void SliceQueue::advance(const SearchState& state) {
  const std::scoped_lock lock(mutex_);
  frontier_ = state.frontier;
  merged_ = state.result;
}

}  // namespace euler
