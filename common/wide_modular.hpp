// Arithmetic modulo any 128-bit number, so that a modulus such as p^2 can stay on the GPU when p
// passes 2^32. The 64-bit forms in modular.hpp are several times as fast.
#pragma once

#include "euler/common/modular.hpp"

namespace euler::detail {

// Domain: a, b < modulus.
EULER_HD inline u128 wide_add_mod(u128 a, u128 b, u128 modulus) {
  return a >= modulus - b ? a - (modulus - b) : a + b;
}

// By doubling and adding, one bit of b at a time. Domain: a < modulus.
EULER_HD inline u128 wide_mul_mod(u128 a, u128 b, u128 modulus) {
  u128 product = 0;
  for (; b != 0; b /= 2) {
    if (b % 2 == 1) product = wide_add_mod(product, a, modulus);
    a = wide_add_mod(a, a, modulus);
  }
  return product;
}

// The upper 128 bits of a * b. A product of two halves plus a half stays below 2^128.
EULER_HD inline u128 wide_mul_high(u128 a, u128 b) {
  const u128 first = u128{high_half(a)} * low_half(b) + mul_high(low_half(a), low_half(b));
  const u128 second = u128{low_half(a)} * high_half(b) + low_half(first);
  return u128{high_half(a)} * high_half(b) + high_half(first) + high_half(second);
}

// Squares and multiplies. `one` is the neutral element of `multiply`.
template <class Number, class Exponent, class Multiply>
EULER_HD Number power_by(Number base, Exponent exponent, Number one, const Multiply& multiply) {
  Number result = one;
  while (exponent != 0) {
    if (exponent % 2 == 1) result = multiply(result, base);
    exponent /= 2;
    if (exponent != 0) base = multiply(base, base);  // a square that is not needed might overflow
  }
  return result;
}

// An odd modulus gets Montgomery's method, which keeps x as x 2^128. Domain: base < modulus > 1.
EULER_HD inline u128 wide_pow_mod(u128 base, u128 exponent, u128 modulus) {
  if (modulus % 2 == 0) {
    return power_by(base, exponent, u128{1},
                    [=](u128 a, u128 b) { return wide_mul_mod(a, b, modulus); });
  }
  u128 inverse = inverse_mod_2_64(low_half(modulus));
  inverse *= 2 - modulus * inverse;  // one more Newton step makes it right to 128 bits
  const auto multiply = [=](u128 a, u128 b) {
    const u128 high = wide_mul_high(a, b);
    const u128 subtracted = wide_mul_high(a * b * inverse, modulus);
    return high - subtracted + (high < subtracted ? modulus : 0);
  };
  const u128 one = (0 - modulus) % modulus;
  return multiply(power_by(wide_mul_mod(one, base, modulus), exponent, one, multiply), 1);
}

}  // namespace euler::detail
