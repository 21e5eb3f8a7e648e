// A slice is sized by the one before. Where candidates suddenly cost a thousand times as much, as
// when their values pass 2^64, it would go on for hours with no save, no progress and no time
// limit.
#pragma once

#include <algorithm>

#include "euler/model/solver.hpp"

namespace euler {

class SliceClock {
 public:
  // No slice is cut to fewer ranks than `least`.
  SliceClock(const Slice& slice, u64 least, double now)
      : range_(slice.range),
        aimed_(slice.aimed_seconds),
        least_(least),
        mark_(range_.begin),
        marked_at_(now) {}

  // Throws SliceTooLong if, at the pace since the last mark, the rest would take several slices.
  void reached(u64 rank, double now) {
    const double seconds = now - marked_at_;
    if (seconds < aimed_) return;
    const double left = static_cast<double>(range_.end - rank) / static_cast<double>(rank - mark_);
    if (mark_ - range_.begin >= least_ && left * seconds > 4 * std::max(aimed_, seconds))
      throw SliceTooLong(mark_);
    mark_ = rank;
    marked_at_ = now;
  }

 private:
  Range range_;
  double aimed_;
  u64 least_;
  u64 mark_;
  double marked_at_;
};

}  // namespace euler
