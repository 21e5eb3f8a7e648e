// Sums over the primitive Pythagorean triples. Include this from .cu files only.
#pragma once

#include "euler/common/modular.hpp"
#include "euler/common/roots.hpp"
#include "euler/gpu/reduce.hpp"

namespace euler {

// Adds up term(odd leg, even leg) over those with a hypotenuse up to `most`. By Euclid they are
// m^2 - n^2, 2mn and m^2 + n^2, for coprime m > n of which one is even. Domain: most < 2^50.
template <class Term>
u128 sum_over_triples(Device& device, u64 most, Term term) {
  u128 sum = 0;
  for (Range rest{2, max<u64>(isqrt(most) + 1, 2)}; !rest.empty();) {
    // Narrow bands of m waste few threads on n >= m, and keep a launch short.
    const Range rows = rest.take(min(rest.end / 8 + 64, (u64{1} << 28) / rest.end));
    const auto width = static_cast<u32>(rows.end / 2);
    sum += reduce<u128>(device, "sum over triples", rows.size() * width, [=] EULER_HD(u64 i) {
      const u64 m = rows.begin + static_cast<u32>(i) / width;
      const u64 n = static_cast<u32>(i) % width * 2 + 1 + m % 2;
      const bool counts = n < m && m * m + n * n <= most && binary_gcd<u32>(m, n) == 1;
      return counts ? term(m * m - n * n, 2 * m * n) : u128{0};
    });
  }
  return sum;
}

}  // namespace euler
