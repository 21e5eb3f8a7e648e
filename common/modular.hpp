// Arithmetic modulo any number of 64 or 128 bits. A Word is u64 or u128.
#pragma once

#include "euler/common/fault.hpp"

// Keeps a loop as it is written. The registers that an unrolled one takes are lost to its callers.
#ifdef __CUDA_ARCH__
#define EULER_ROLLED _Pragma("unroll 1")
#else
#define EULER_ROLLED
#endif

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
  const auto low = static_cast<u32>(odd);
  u32 inverse = 3 * low ^ 2;  // right to 5 bits, and each Newton step doubles that
  for (int step = 0; step < 3; ++step) inverse *= 2 - low * inverse;
  return inverse * (2 - odd * inverse);
}

// Domain: a, b < modulus.
template <class Word>
EULER_HD Word add_mod(Word a, Word b, Word modulus) {
  return a >= modulus - b ? a - (modulus - b) : a + b;
}

// Domain: modulus >= 1.
EULER_HD inline u64 mul_mod(u64 a, u64 b, u64 modulus) {
  if (modulus == 0) fail_by_zero();
  return low_half(u128{a} * b % modulus);
}

// The same for either width. A wide product is built by doubling and adding. Domain: a, b <
// modulus.
template <class Word>
EULER_LONG Word reduced_product(Word a, Word b, Word modulus) {
  if (high_half(a | b) == 0) return static_cast<Word>(u128{low_half(a)} * low_half(b) % modulus);
  return power_by(a, b, Word{0}, [=](Word x, Word y) { return add_mod(x, y, modulus); });
}

namespace detail {

// nvcc 13.0 never finishes simplifying a chain of 128-bit products. The empty asm breaks the chain.
template <class Word>
EULER_HD Word opaque(Word x) {
#ifdef __CUDA_ARCH__
  if constexpr (OneOf<Word, u128>) {
    u64 low = low_half(x);
    u64 high = high_half(x);
    asm("" : "+l"(low), "+l"(high));
    return u128{high} << 64 | low;
  }
#endif
  return x;
}

}  // namespace detail

// Montgomery's method keeps x as x R mod m, with R = 2^64 or 2^128. A product then needs three
// multiplications and no division. Domain: odd m. Members take and give numbers in that form.
template <class Word>
class Montgomery {
 public:
  EULER_HD explicit Montgomery(Word modulus)
      : modulus_(modulus),
        inverse_(inverse_mod_2_64(low_half(modulus))),
        one_((0 - modulus) % modulus),
        to_form_(add(one_, one_)) {
    // The form of R is that of 2, squared six or seven times.
    for (u32 bits = 1; bits < 8 * sizeof(Word); bits *= 2) to_form_ = multiply(to_form_, to_form_);
  }

  EULER_HD Word from_integer(Word x) const { return multiply(x, to_form_); }
  EULER_HD Word to_integer(Word x) const { return multiply(x, 1); }
  EULER_HD Word modulus() const { return modulus_; }
  EULER_HD Word one() const { return one_; }
  EULER_HD Word add(Word a, Word b) const { return add_mod(a, b, modulus_); }
  EULER_HD Word subtract(Word a, Word b) const { return a - b + (a < b ? modulus_ : 0); }

  // The multiple of m that is subtracted has the same low half as a b, so only the high halves
  // remain. Both are below m as long as one factor is.
  EULER_HD Word multiply(Word a, Word b) const {
    return detail::opaque(subtract(mul_high(a, b), high_half_of_multiple(a * b)));
  }

  // The form of base^exponent, for a plain base.
  EULER_HD Word power(Word base, Word exponent) const {
    if (base != 2) {
      return power_by(from_integer(base), exponent, one_,
                      [this](Word a, Word b) { return multiply(a, b); });
    }
    // From the top bit down, the multiplications by 2 are additions, which halves the work.
    Word result = one_;
    for (int bit = bit_length(exponent) - 1; bit >= 0; --bit) {
      result = multiply(result, result);
      if ((exponent >> bit & 1) != 0) result = add(result, result);
    }
    return result;
  }

 private:
  // Of the multiple of m that has this low half. The multiplier is found 64 bits at a time.
  EULER_HD Word high_half_of_multiple(Word low) const {
    const u64 first = low_half(low) * inverse_;
    const u64 carried = mul_high(first, low_half(modulus_));
    if constexpr (OneOf<Word, u64>) {
      return carried;
    } else {
      const u128 so_far = u128{first} * high_half(modulus_) + carried;
      const u64 second = (high_half(low) - low_half(so_far)) * inverse_;
      const u128 middle = u128{second} * low_half(modulus_) + low_half(so_far);
      return u128{second} * high_half(modulus_) + high_half(so_far) + high_half(middle);
    }
  }

  Word modulus_;
  u64 inverse_;  // of m, modulo 2^64
  Word one_;
  Word to_form_;
};

// base^exponent mod modulus, with 0^0 = 1. Domain: modulus >= 1.
template <class Word>
EULER_LONG Word reduced_power(Word base, Word exponent, Word modulus) {
  if (modulus % 2 == 1) {
    const Montgomery<Word> ring(modulus);
    return ring.to_integer(ring.power(base, exponent));
  }
  if (modulus == 0) fail_by_zero();
  if constexpr (OneOf<Word, u64>) {
    // Take the odd part of the modulus and its power of two apart, and neither needs a division.
    const int twos = trailing_zeros(modulus);
    const u64 odd = modulus >> twos;
    const Montgomery<u64> ring(odd);
    const u64 by_odd = ring.to_integer(ring.power(base, exponent));
    const u64 wrapped = power_by(base, exponent, u64{1}, [](u64 a, u64 b) { return a * b; });
    return by_odd + odd * ((wrapped - by_odd) * inverse_mod_2_64(odd) & ((u64{1} << twos) - 1));
  } else {
    return power_by(base % modulus, exponent, Word{1},
                    [=](Word a, Word b) { return reduced_product(a, b, modulus); });
  }
}

EULER_HD inline u64 pow_mod(u64 base, u64 exponent, u64 modulus) {
  return reduced_power(base, exponent, modulus);
}

}  // namespace euler
