// Arithmetic on *limbs*, the digits in base 2^64 of a longer number.
#pragma once

#include "euler/common/integers.hpp"

namespace euler::detail {

// Domain: the carry is 0 or 1.
EULER_SHORT u64 add_limbs(u64 a, u64 b, u64& carry) {
#if defined(__x86_64__) && !defined(__CUDACC__)
  unsigned long long sum = 0;  // g++ keeps the carry in the processor's flag only for this form
  carry = __builtin_ia32_addcarryx_u64(static_cast<u8>(carry), a, b, &sum);
  return sum;
#else
  const u128 sum = u128{a} + b + carry;
  carry = high_half(sum);
  return low_half(sum);
#endif
}

// The upper limb of the pair after a shift to the left. Domain: bits < 64.
EULER_SHORT u64 shifted_limb(u64 upper, u64 lower, u32 bits) {
  return upper << bits | lower >> 1 >> (63 - bits);
}

// Divides two limbs by one with two products, after Möller and Granlund.
class LimbDivisor {
 public:
  // Domain: the highest bit is set.
  EULER_HD explicit LimbDivisor(u64 divisor)
      : divisor_(divisor), reciprocal_(reciprocal_of(divisor)) {}

  // Returns the quotient, and leaves the remainder in `high`. Domain: high < divisor.
  EULER_SHORT u64 divide(u64& high, u64 low) const {
    const u128 estimate = u128{reciprocal_} * high + (u128{high} << 64 | low);
    u64 quotient = high_half(estimate) + 1;
    high = low - quotient * divisor_;
    if (high > low_half(estimate)) --quotient, high += divisor_;
    if (high >= divisor_) ++quotient, high -= divisor_;
    return quotient;
  }

  // All ones, if it needs more than a limb.
  EULER_HD u64 quotient(u64 high, u64 low) const {
    return high >= divisor_ ? max_u64 : divide(high, low);
  }

  // (2^128 - 1) / d, less its leading 2^64. A card would divide bit by bit. Instead, three steps of
  // Newton's method make 11 bits into 21, 34 and 64, which leaves it at most 1 too small.
  EULER_HD static u64 reciprocal_of(u64 d) {
    const u64 top = (d >> 24) + 1;
    const u64 first = ((1U << 19) - (3U << 8)) / static_cast<u32>(d >> 55);
    const u64 second = (first << 11) - (first * first * top >> 40) - 1;
    const u64 third = (second << 13) + (second * ((u64{1} << 60) - second * top) >> 47);
    const u64 error = (d % 2 == 1 ? third / 2 : 0) - third * (d - d / 2);
    const u64 fourth = (third << 31) + mul_high(third, error) / 2;
    return fourth - high_half(u128{fourth} * d + d) - d;
  }

 private:
  u64 divisor_;
  u64 reciprocal_;
};

}  // namespace euler::detail
