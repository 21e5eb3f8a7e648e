#pragma once

#include "euler/common/checked.hpp"
#include "euler/common/factor.hpp"

namespace euler {

// The sum of the divisors of n other than n. Multiplying out the sums 1 + p + ... + p^k over the
// prime powers of n yields each divisor once. Domain: 1 <= n < 2^64.
template <class Int>
EULER_HD Int proper_divisor_sum(Int n) {
  Int sum = 1;
  for (const PrimePower& power : factor(to_u64(n))) {
    Int powers = 1;
    for (u32 k = 0; k < power.exponent; ++k) powers = powers * power.prime + 1;
    sum *= powers;
  }
  return sum - n;
}

}  // namespace euler
