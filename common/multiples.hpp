// Counting by inclusion and exclusion. Host only.
#pragma once

#include <algorithm>
#include <vector>

#include "euler/common/modular.hpp"

namespace euler {

// How many of 1 to n none of the divisors divides. Each multiple is taken away at its first divisor
// d, where it is d q with a q that no earlier e / gcd(e, d) divides: the same question, but
// smaller. Domain: the divisors are at least 1.
inline u64 count_non_multiples(u64 n, std::vector<u64> divisors) {
  std::ranges::sort(divisors);
  std::vector<u64> earlier;
  u64 count = n;
  for (const u64 d : divisors) {
    if (d > n) break;
    if (std::ranges::any_of(earlier, [d](u64 e) { return d % e == 0; })) continue;
    std::vector<u64> reduced = earlier;
    for (u64& e : reduced) e /= gcd(e, d);
    count -= count_non_multiples(n / d, std::move(reduced));
    earlier.push_back(d);
  }
  return count;
}

}  // namespace euler
