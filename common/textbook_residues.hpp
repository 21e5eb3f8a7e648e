// Arithmetic modulo an odd number, for the references. It shares no code with that of the solvers.
#pragma once

#include "euler/common/integers.hpp"

namespace euler {

// The x with odd * x = 1 in the arithmetic of Word. Each of Newton's steps doubles the right bits.
template <class Word>
constexpr Word reciprocal_of(Word odd) {
  Word x = odd;
  while (odd * x != 1) x *= 2 - odd * x;
  return x;
}

// By Montgomery's method: x is held as x * R, where R is 2^64 or 2^128. Host only.
template <class Word>
class OddResidues {
 public:
  explicit OddResidues(Word modulus) : modulus_(modulus), reciprocal_(reciprocal_of(modulus)) {
    const Word r = (0 - modulus) % modulus;
    r_squared_ = minus(r, modulus - r);  // 2 is held as this, and squaring raises it to R
    for (u32 bits = 1; bits < 8 * sizeof(Word); bits *= 2)
      r_squared_ = times(r_squared_, r_squared_);
  }

  Word enter(Word x) const { return times(x, r_squared_); }
  Word leave(Word x) const { return times(x, 1); }
  Word minus(Word a, Word b) const { return a < b ? a - b + modulus_ : a - b; }

  // The multiple of the modulus that is taken away has the same lower half as a * b.
  Word times(Word a, Word b) const {
    return minus(upper_half(a, b), upper_half(a * b * reciprocal_, modulus_));
  }

 private:
  static u64 upper_half(u64 a, u64 b) { return high_half(u128{a} * b); }
  static u128 upper_half(u128 a, u128 b) {
    const u128 a0 = low_half(a), a1 = high_half(a), b0 = low_half(b), b1 = high_half(b);
    const u128 middle = a1 * b0 + high_half(a0 * b0);
    return a1 * b1 + high_half(middle) + high_half(a0 * b1 + low_half(middle));
  }

  Word modulus_;
  Word reciprocal_;
  Word r_squared_;
};

}  // namespace euler
