// A score as kernels hand it to the host.
#pragma once

#include "euler/common/ladder.hpp"

namespace euler {

// In two's complement, 64 bits wider than the ladder's top. So it holds any score of a kernel, and
// any sum of 2^63 of them.
struct Score {
  static constexpr u32 limb_count = sizeof(TopWord) / sizeof(u64);

  Array<u64, limb_count> limbs{};  // the lowest first; a TopWord's alignment would waste room
  i64 high = 0;

  EULER_SHORT static Score of(TopWord low_bits, i64 high_limb) {
    Score score;
    for (u32 i = 0; i < limb_count; ++i) score.limbs[i] = static_cast<u64>(low_bits >> 64 * i);
    score.high = high_limb;
    return score;
  }

  EULER_SHORT static Score of(i128 number) {
    return of(static_cast<TopWord>(number), number < 0 ? -1 : 0);
  }

  template <class Int>
  EULER_SHORT static Score of_checked(const Int& number) {
    return of(number.template wrapped_to<TopWord>(), number.negative() ? -1 : 0);
  }

  // Past every score.
  EULER_HD static Score lowest() { return of(0, -2); }
  EULER_HD static Score highest() { return of(0, 1); }

  EULER_SHORT TopWord low_bits() const {
    TopWord bits = 0;
    for (u32 i = 0; i < limb_count; ++i) bits = bits | TopWord{limbs[i]} << 64 * i;
    return bits;
  }

  template <OneOf<i64, i128> Signed>
  EULER_SHORT bool fits() const {
    const auto small = static_cast<Signed>(low_bits());
    return high == (small < 0 ? -1 : 0) && low_bits() == static_cast<TopWord>(small);
  }

  EULER_HD friend Score operator+(const Score& a, const Score& b) {
    const TopWord sum = a.low_bits() + b.low_bits();
    return of(sum, a.high + b.high + (sum < b.low_bits() ? 1 : 0));
  }
  EULER_HD friend bool operator==(const Score& a, const Score& b) {
    return a.high == b.high && a.low_bits() == b.low_bits();
  }
  EULER_HD friend bool operator<(const Score& a, const Score& b) {
    return a.high != b.high ? a.high < b.high : a.low_bits() < b.low_bits();
  }
};

}  // namespace euler
