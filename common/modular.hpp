// Arithmetic modulo any 64-bit number.
#pragma once

#include "euler/common/fault.hpp"

namespace euler {

// gcd(0, 0) is 0. By shifts and subtractions, since a GPU has no divider.
EULER_HD inline u64 gcd(u64 a, u64 b) {
  if (a == 0 || b == 0) return a | b;
  const int shared_twos = trailing_zeros(a | b);
  a >>= trailing_zeros(a);
  while (b != 0) {
    b >>= trailing_zeros(b);
    const u64 smaller = a < b ? a : b;
    b = (a < b ? b : a) - smaller;
    a = smaller;
  }
  return a << shared_twos;
}

// The x with odd * x = 1 modulo 2^64. Domain: odd numbers.
EULER_HD constexpr u64 inverse_mod_2_64(u64 odd) {
  u64 inverse = odd;  // right to 3 bits, and each Newton step doubles that
  for (int step = 0; step < 5; ++step) inverse *= 2 - odd * inverse;
  return inverse;
}

// Domain: modulus >= 1.
EULER_HD inline u64 mul_mod(u64 a, u64 b, u64 modulus) {
  if (modulus == 0) fail(Fault::zero_divisor);
  return low_half(u128{a} * b % modulus);
}

// Montgomery's method keeps x as x 2^64 mod m, where a product needs three multiplications and no
// division. Domain: odd m. Members take and give numbers in that form, all below m.
class Montgomery {
 public:
  EULER_HD explicit Montgomery(u64 modulus)
      : modulus_(modulus), inverse_(inverse_mod_2_64(modulus)), one_((0 - modulus) % modulus) {
    // 2^64 in this form is the form of 2, squared six times.
    to_form_ = add(one_, one_);
    for (int i = 0; i < 6; ++i) to_form_ = multiply(to_form_, to_form_);
  }

  EULER_HD u64 from_integer(u64 x) const { return multiply(x, to_form_); }
  EULER_HD u64 to_integer(u64 x) const { return multiply(x, 1); }
  EULER_HD u64 one() const { return one_; }
  EULER_HD u64 minus_one() const { return modulus_ - one_; }

  EULER_HD u64 add(u64 a, u64 b) const { return a >= modulus_ - b ? a - (modulus_ - b) : a + b; }

  // The multiple of m that is subtracted has the same low half as a b, so only the high halves
  // remain. Both are below m as long as one factor is.
  EULER_HD u64 multiply(u64 a, u64 b) const {
    const u64 high = mul_high(a, b);
    const u64 subtracted = mul_high(a * b * inverse_, modulus_);
    return high - subtracted + (high < subtracted ? modulus_ : 0);
  }

  EULER_HD u64 power(u64 base, u64 exponent) const {
    u64 result = one_;
    for (; exponent != 0; exponent /= 2) {
      if (exponent % 2 == 1) result = multiply(result, base);
      base = multiply(base, base);
    }
    return result;
  }

 private:
  u64 modulus_;
  u64 inverse_;
  u64 one_;
  u64 to_form_ = 0;
};

// base^exponent mod modulus, with 0^0 = 1. Domain: modulus >= 1.
EULER_HD inline u64 pow_mod(u64 base, u64 exponent, u64 modulus) {
  if (modulus % 2 == 1) {
    const Montgomery ring(modulus);
    return ring.to_integer(ring.power(ring.from_integer(base), exponent));
  }
  u64 result = mul_mod(1, 1, modulus);
  for (; exponent != 0; exponent /= 2) {
    if (exponent % 2 == 1) result = mul_mod(result, base, modulus);
    base = mul_mod(base, base, modulus);
  }
  return result;
}

}  // namespace euler
