// Guards for per-candidate functions: a loop that must end, and an array that checks its index.
#pragma once

#include <array>
#include <cstddef>

#include "euler/common/checked.hpp"

namespace euler {

// Counts a loop's steps, and turns one that never ends into an error instead of a hung card.
class StepBudget {
 public:
  EULER_HD explicit StepBudget(u32 steps) : budget_(steps), left_(steps) {}

  EULER_HD void spend() {
    if (left_ == 0) fail(Fault::out_of_steps);
    --left_;
  }

  EULER_HD u32 spent() const { return budget_ - left_; }

 private:
  u32 budget_;
  u32 left_;
};

// Starts as all zeros. The index may be a built-in or a checked integer.
template <class T, std::size_t Size>
class CheckedArray {
 public:
  template <class Index>
  EULER_HD T& operator[](const Index& index) {
    return items_[position(index)];
  }

  template <class Index>
  EULER_HD const T& operator[](const Index& index) const {
    return items_[position(index)];
  }

 private:
  template <class Index>
  EULER_HD static std::size_t position(const Index& index) {
    if constexpr (BuiltinInteger<Index>) {
      // A negative index converts to a huge one.
      if (static_cast<u128>(index) >= Size) fail(Fault::out_of_bounds);
    } else {
      if (index < 0 || index >= Size) fail(Fault::out_of_bounds);
    }
    return to_u64(index);
  }

  std::array<T, Size> items_{};
};

}  // namespace euler
