// Division for inner loops. A GPU has no integer divider, and a 64-bit `/` costs it about a hundred
// instructions; a floating-point quotient, corrected in integers, costs a fifth of that.
#pragma once

#include "euler/common/checked.hpp"

namespace euler {

// A number of up to 128 bits that is divided many times. Domain: each divisor is in (0, 2^62).
class Dividend {
 public:
  Dividend() = default;
  EULER_HD explicit Dividend(u128 n)
      : whole_(n),
        real_(static_cast<double>(high_half(n)) * 0x1p64 + static_cast<double>(low_half(n))) {}

  EULER_HD u128 whole() const { return whole_; }

  // Four roundings err by 2^-51 of the value, so the guess is off by at most 1. Then the remainder
  // is small, and the low half tells it. Domain: the quotient is below 2^50.
  EULER_HD u64 over(u64 d) const {
    const auto guess = static_cast<u64>(static_cast<i64>(real_ / real(d)));
    const auto remainder = static_cast<i64>(low_half(whole_) - guess * d);
    return guess - (remainder < 0 ? 1 : 0) + (remainder >= static_cast<i64>(d) ? 1 : 0);
  }

  // The quotient or `most`, whichever is less. Domain: most < 2^48.
  EULER_HD u64 over(u64 d, u64 most) const {
    return has_small_quotient(d) ? min(over(d), most) : most;
  }

  EULER_HD bool has_small_quotient(u64 d) const { return real_ < 0x1p49 * real(d); }

  EULER_HD u128 any_quotient(u64 d) const {
    return has_small_quotient(d) ? over(d) : detail::divide(whole_, u128{d});
  }

 private:
  EULER_HD static double real(u64 d) { return static_cast<double>(static_cast<i64>(d)); }

  u128 whole_ = 0;
  double real_ = 0;
};

}  // namespace euler
