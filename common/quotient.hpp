// Division for inner loops. A GPU has no integer divider, and a 64-bit `/` costs it about a hundred
// instructions; a floating-point quotient, corrected in integers, costs a fifth of that.
#pragma once

#include "euler/common/integers.hpp"

namespace euler {

// Exactly n / d. Domain: 0 < d < 2^53.
EULER_HD inline u64 quotient(u64 n, u64 d) {
  // Two roundings err by 2^-52 of the value, so below 2^50 the guess is off by at most 1.
  const double estimate = static_cast<double>(n) / static_cast<double>(static_cast<i64>(d));
  if (estimate >= 0x1p50) return n / d;
  const auto guess = static_cast<u64>(static_cast<i64>(estimate));
  const auto remainder = static_cast<i64>(n - guess * d);
  return guess - (remainder < 0 ? 1 : 0) + (remainder >= static_cast<i64>(d) ? 1 : 0);
}

}  // namespace euler
