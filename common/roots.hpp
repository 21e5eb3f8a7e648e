// Integer roots, exact for every 64-bit number. A floating-point root is only the first guess.
#pragma once

#include "euler/common/integers.hpp"

// CUDA brings these along. For g++, <cmath> would be most of the headers of a Python search.
#ifdef __CUDACC__
#define EULER_MATH(name) ::name
#else
#define EULER_MATH(name) __builtin_##name
#endif

namespace euler {

// The largest r with r^2 <= n.
EULER_HD inline u64 isqrt(u64 n) {
  constexpr u64 largest = 0xffff'ffff;  // its square fits 64 bits, and the next does not
  auto root = static_cast<u64>(EULER_MATH(sqrt)(static_cast<double>(n)));
  while (root > largest || root * root > n) --root;
  while (root < largest && (root + 1) * (root + 1) <= n) ++root;
  return root;
}

// The same for n < 2^104, whose root a double still holds to the last digit or so.
EULER_HD inline u64 isqrt_104_bits(u128 n) {
  auto root = static_cast<u64>(EULER_MATH(sqrt)(static_cast<double>(high_half(n)) * 0x1p64 +
                                                static_cast<double>(low_half(n))));
  while (u128{root} * root > n) --root;
  while (u128{root + 1} * (root + 1) <= n) ++root;
  return root;
}

// The largest r with r^3 <= n.
EULER_HD inline u64 icbrt(u64 n) {
  constexpr u64 largest = 2'642'245;  // its cube fits 64 bits, and the next does not
  auto root = static_cast<u64>(EULER_MATH(cbrt)(static_cast<double>(n)));
  while (root > largest || root * root * root > n) --root;
  while (root < largest && (root + 1) * (root + 1) * (root + 1) <= n) ++root;
  return root;
}

EULER_HD inline u64 icbrt_104_bits(u128 n) {
  auto root = static_cast<u64>(EULER_MATH(cbrt)(static_cast<double>(high_half(n)) * 0x1p64 +
                                                static_cast<double>(low_half(n))));
  while (u128{root} * root * root > n) --root;
  while (u128{root + 1} * (root + 1) * (root + 1) <= n) ++root;
  return root;
}

}  // namespace euler
