// The sum F of phi or of mu, on the numbers that are sieved at present.
#pragma once

#include "euler/common/range.hpp"

namespace euler {

// Sum is u128 for phi, and u64 for mu.
template <class Sum>
struct SumWindow {
  Range numbers;
  Sum before;       // F(numbers.begin - 1)
  const u64* sums;  // the i-th is the sum of the window's first i values, modulo 2^64
  bool may_wrap = false;

  EULER_HD Sum sum_up_to(u64 n) const { return sum_from(n, sums[n - numbers.begin + 1]); }
  EULER_HD u64 value(u64 n) const { return sums[n - numbers.begin + 1] - sums[n - numbers.begin]; }

  // The totients up to n add up to 3 n^2 / pi^2, to within n (ln n + 2). That is far closer than
  // 2^63, and so tells how often their sum has wrapped.
  EULER_HD Sum sum_from(u64 n, u64 cell) const {
    if constexpr (OneOf<Sum, u128>) {
      if (may_wrap) {
        const double estimate = 0.3039635509270133 * static_cast<double>(n + 1 - numbers.begin) *
                                static_cast<double>(n + numbers.begin);
        const auto wraps =
            static_cast<u32>((estimate - static_cast<double>(cell) + 0x1p63) * 0x1p-64);
        return before + (Sum{wraps} << 64 | cell);
      }
    }
    return before + cell;
  }
};

}  // namespace euler
