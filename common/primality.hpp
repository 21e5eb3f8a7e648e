// A primality test that is exact for every 64-bit number.
#pragma once

#include <array>

#include "euler/common/modular.hpp"

namespace euler {

namespace detail {

// Miller and Rabin: with n - 1 = odd 2^k, a prime n has base^odd = 1, or -1 among its k squarings.
EULER_HD inline bool is_strong_probable_prime(const Montgomery& ring, u64 n, u64 base) {
  const int twos = trailing_zeros(n - 1);
  u64 x = ring.power(ring.from_integer(base), (n - 1) >> twos);
  if (x == ring.one()) return true;
  for (int i = 0; i < twos; ++i) {
    if (x == ring.minus_one()) return true;
    x = ring.multiply(x, x);
  }
  return false;
}

}  // namespace detail

// No composite below 2^64 passes the first twelve prime bases, and smaller numbers need fewer
// (OEIS A014233).
EULER_HD inline bool is_prime(u64 n) {
  constexpr std::array<u8, 12> bases{2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37};
  if (n < 2) return false;
  for (const u64 prime : bases) {
    if (n % prime == 0) return n == prime;
  }
  if (n < u64{41} * 41) return true;

  unsigned needed = 12;
  if (n < 3'825'123'056'546'413'051) needed = 9;
  if (n < 341'550'071'728'321) needed = 7;
  if (n < 2'152'302'898'747) needed = 5;
  if (n < 3'215'031'751) needed = 4;
  if (n < 1'373'653) needed = 2;
  const Montgomery ring(n);
  for (unsigned i = 0; i < needed; ++i) {
    if (!detail::is_strong_probable_prime(ring, n, bases[i])) return false;
  }
  return true;
}

}  // namespace euler
