#pragma once

#include "euler/common/integers.hpp"

namespace euler {

// How many of the ascending `items` are less than `bound`.
//
// Kernels must use this and not std::lower_bound or std::upper_bound. nvcc 13 accepts those, but
// silently drops the step that libstdc++'s std::advance takes, and they return wrong places.
EULER_HD inline u64 count_below(const u64* items, u64 size, u64 bound) {
  u64 low = 0;
  for (u64 high = size; low < high;) {
    const u64 middle = low + (high - low) / 2;
    if (items[middle] < bound) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}

}  // namespace euler
