#pragma once

#include <algorithm>

#include "euler/common/integers.hpp"

namespace euler {

// The candidates n with begin <= n < end. Invariant: begin <= end.
struct Range {
  u64 begin = 0;
  u64 end = 0;

  EULER_HD constexpr u64 size() const { return end - begin; }
  EULER_HD constexpr bool empty() const { return begin == end; }
  EULER_HD constexpr bool contains(u64 n) const { return n - begin < size(); }

  // The first or last `count` candidates, or all if there are fewer. Safe next to 2^64.
  EULER_HD constexpr Range first(u64 count) const {
    return {begin, begin + std::min(count, size())};
  }
  EULER_HD constexpr Range last(u64 count) const { return {end - std::min(count, size()), end}; }

  EULER_HD constexpr Range intersect(Range other) const {
    const u64 from = std::max(begin, other.begin);
    return {from, std::max(from, std::min(end, other.end))};
  }

  // Removes the first `count` candidates and returns them.
  constexpr Range take(u64 count) {
    const Range taken = first(count);
    begin = taken.end;
    return taken;
  }

  friend bool operator==(Range, Range) = default;
};

// 1 <= n < limit.
constexpr Range positive_below(u64 limit) { return {1, std::max<u64>(limit, 1)}; }

// 1 <= n <= limit. Domain: limit < 2^64 - 1.
constexpr Range positive_up_to(u64 limit) { return {1, limit + 1}; }

inline std::string to_string(Range range) {
  return "[" + std::to_string(range.begin) + ", " + std::to_string(range.end) + ")";
}

}  // namespace euler
