// The leading decimal digits of a square root, in 64-bit arithmetic alone.
//
// Write the root as r[0] + r[1] / B + r[2] / B^2 + ..., with B = 10^6. Column k of its square is
// 2 r[0] r[k] plus products of earlier groups, so each group follows from one division. A group may
// be negative or pass B, and the remainder stays exact, so a rounded quotient does no harm.
#pragma once

#include "euler/common/roots.hpp"

// Before a loop over the groups. Written out, they are registers, and no loop's end is guessed.
#ifdef __CUDACC__
#define EULER_EACH_GROUP EULER_UNROLLED
#else
#define EULER_EACH_GROUP _Pragma("GCC unroll 16")
#endif

namespace euler {

// The first 100 digits, cut off and not rounded: ten in the first group, and six in each other.
class DecimalRoot {
 public:
  static constexpr u32 last = 15;
  static constexpr i64 base = 1'000'000;

  // Domain: n >= 1.
  EULER_HD explicit DecimalRoot(u64 n) {
    u128 scaled = n;
    while (scaled < power_of_ten(18)) scaled *= 100;  // which only moves the root's point
    const u64 leading = isqrt_104_bits(scaled);
    groups_[0] = static_cast<i64>(leading);
    auto rest = static_cast<i64>(scaled - u128{leading} * leading);

    // With 10^9 <= r[0] < 10^10, each |r[k]| is below 1.01 B, and `rest` below 2^55.
    const double reciprocal = 0.5 / static_cast<double>(leading);
    EULER_EACH_GROUP
    for (u32 k = 1; k <= last; ++k) {
      rest = rest * base - products_in_column(k);
      const double quotient = static_cast<double>(rest) * reciprocal;
      groups_[k] = static_cast<i64>(quotient + EULER_MATH(copysign)(0.5, quotient));
      rest -= 2 * groups_[0] * groups_[k];
    }

    // The groups are now within 0.51 of the root, in units of the last. They are above it just if
    // the remainder, less the columns that are left, is negative.
    i64 carry = 0;
    EULER_EACH_GROUP
    for (u32 k = 2 * last; k > last; --k) carry = floor_by_base(carry - products_in_column(k));
    if (rest + carry < 0) --groups_[last];

    EULER_EACH_GROUP
    for (u32 k = last; k > 0; --k) {
      carry = floor_by_base(groups_[k]);
      groups_[k] -= carry * base;
      groups_[k - 1] += carry;
    }
  }

  // Each digit counts 10^i in a group, and 10^i - 9 (10^(i-1) + ... + 1) is 1.
  EULER_HD u32 digit_sum() const {
    const auto of_group = [](i64 group) {
      const auto x = static_cast<u32>(group);
      return x - 9 * (x / 10 + x / 100 + x / 1000 + x / 10'000 + x / 100'000);
    };
    u32 sum = of_group(groups_[0] / base) + of_group(groups_[0] % base);
    EULER_EACH_GROUP
    for (u32 k = 1; k <= last; ++k) sum += of_group(groups_[k]);
    return sum;
  }

 private:
  // r[i] r[j] for i + j = k, without those of r[0].
  EULER_SHORT i64 products_in_column(u32 k) const {
    const auto product = [&](u32 i) {
      return i64{static_cast<i32>(groups_[i])} * static_cast<i32>(groups_[k - i]);
    };
    i64 sum = 0;
    EULER_EACH_GROUP
    for (u32 i = k > last ? k - last : 1; 2 * i < k; ++i) sum += product(i);
    return 2 * sum + (k % 2 == 0 ? product(k / 2) : 0);
  }

  EULER_SHORT static i64 floor_by_base(i64 x) { return x / base - (x % base < 0 ? 1 : 0); }

  Array<i64, last + 1> groups_{};
};

}  // namespace euler
