// The least solution of Pell's equation x^2 - d y^2 = 1, in full and roughly, for problem 66.
#pragma once

#include "euler/common/arithmetic.hpp"
#include "euler/common/guards.hpp"
#include "euler/gpu/buffer.hpp"
#include "euler/gpu/launch.hpp"
#include "euler/problems/half_period.hpp"

namespace euler {

// 0 for a square. After an odd period the right side is -1, and squaring x + y sqrt(d) mends that.
template <class Int>
EULER_HD Int least_pell_x(const Int& d) {
  const Int root = isqrt(d);
  if (root * root == d) return 0;
  Int before = 1;
  Int x = root;
  StepBudget steps(~0U);
  for (Int p = root, q = d - root * root; q != 1; q = (d - p * p) / q) {
    steps.spend();
    const Int term = (root + p) / q;
    const Int next = term * x + before;
    before = x;
    x = next;
    p = term * q - p;
  }
  return Int(steps.spent()) % 2 == 1 ? x : 2 * x * x + 1;
}

inline constexpr u32 pell_bits_error = 5;

// The bits of that x, to within the above, and never 0. Let u and v be the last two denominators of
// half a period. If that is even, y is 1 to 2 times u v; if odd, 1 to 4 times 2 sqrt(d) v^4.
//
// v is cut to 46 bits, which over 2^20 steps changes both by under a thousandth.
// Domain: d < 2^32, so that a term is below 2^17.
EULER_HD inline u32 rough_pell_bits(u64 d) {
  HalfPeriod expansion(d);
  if (isqrt(d) * isqrt(d) == d) return 1;
  u64 u = 0;
  u64 v = 1;
  u32 dropped = 0;
  while (!expansion.finished()) {
    const u64 next = expansion.step() * v + u;
    const int excess = max(bit_length(next) - 46, 0);
    u = v >> excess;
    v = next >> excess;
    dropped += excess;
  }
  const u32 of_d = bit_length(d);
  const auto of_product = [&](u64 a, u64 b) { return bit_length(u128{a} * b) + 2 * dropped; };
  return expansion.is_odd() ? 2 * of_product(v, v) + of_d + 1 : of_product(u, v) + of_d / 2;
}

// Those of all the numbers, from a device.
inline std::vector<u32> rough_pell_lengths(Device& device, Range numbers) {
  Buffer<u32> lengths(device, numbers.size());
  lengths.fill_bytes(0);
  u32* const out = lengths.data();
  for_each(device, "estimate lengths", numbers.size(),
           [=] EULER_HD(u64 i) { out[i] = rough_pell_bits(numbers.begin + i); });
  return lengths.read();
}

}  // namespace euler
