// Unsigned integers that give the exact result or abandon the candidate. They never wrap.
#pragma once

#include "euler/common/fault.hpp"
#include "euler/common/integer_operators.hpp"

namespace euler {

namespace detail {

EULER_HD inline bool product_overflows(u64 a, u64 b) {
#ifdef __CUDA_ARCH__
  // A GPU multiplies 32-bit halves, and in this form most of them fold away for a small constant.
  // The product fits when a1 b1 = 0, the cross term fits 32 bits, and adding it carries nothing.
  const auto a0 = static_cast<u32>(a), a1 = static_cast<u32>(a >> 32);
  const auto b0 = static_cast<u32>(b), b1 = static_cast<u32>(b >> 32);
  const bool cross_overflows = (__umulhi(a1, b0) | __umulhi(a0, b1)) != 0;
  const bool carries = static_cast<u32>(a * b >> 32) < a1 * b0 + a0 * b1;
  return (a1 != 0 && b1 != 0) | cross_overflows | carries;  // one branch instead of three
#else
  return mul_high(a, b) != 0;
#endif
}

// With a = a1 2^64 + a0 and b likewise, the product fits when a1 b1 = 0 and the cross term, with
// the carry from a0 b0, stays below 2^64.
EULER_HD inline bool product_overflows(u128 a, u128 b) {
  if (high_half(a) != 0 && high_half(b) != 0) return true;
  const u128 cross = u128{high_half(a)} * low_half(b) + u128{high_half(b)} * low_half(a);
  return high_half(cross + mul_high(low_half(a), low_half(b))) != 0;
}

}  // namespace detail

// A negative result counts as an overflow, so it ends up in BigInt, which has a sign.
template <class Word>
class Checked : IntegerOperators<Checked<Word>> {
 public:
  Checked() = default;

  template <BuiltinInteger T>
  EULER_HD Checked(T value) : word_(static_cast<Word>(value)) {
    require_fit(!is_negative(value) && static_cast<u128>(value) == word_);
  }

  template <std::floating_point Float>
  EULER_HD Checked(Float /*refused*/) {
    refuse_float<Float>();
  }

  EULER_HD Word word() const { return word_; }
  EULER_HD explicit operator bool() const { return word_ != 0; }

  EULER_HD friend Checked operator+(Checked a, Checked b) {
    const Word sum = a.word_ + b.word_;
    require_fit(sum >= a.word_);
    return sum;
  }
  EULER_HD friend Checked operator-(Checked a, Checked b) {
    require_fit(a.word_ >= b.word_);
    return a.word_ - b.word_;
  }
  EULER_HD friend Checked operator*(Checked a, Checked b) {
    require_fit(!detail::product_overflows(a.word_, b.word_));
    return a.word_ * b.word_;
  }
  EULER_HD friend Checked operator/(Checked a, Checked b) { return a.word_ / b.as_divisor(); }
  EULER_HD friend Checked operator%(Checked a, Checked b) { return a.word_ % b.as_divisor(); }
  EULER_HD friend Checked operator&(Checked a, Checked b) { return a.word_ & b.word_; }
  EULER_HD friend Checked operator|(Checked a, Checked b) { return a.word_ | b.word_; }
  EULER_HD friend Checked operator^(Checked a, Checked b) { return a.word_ ^ b.word_; }
  EULER_HD friend Checked operator<<(Checked a, Checked bits) {
    require_fit(bits.word_ < width && (a.word_ << bits.word_) >> bits.word_ == a.word_);
    return a.word_ << bits.word_;
  }
  EULER_HD friend Checked operator>>(Checked a, Checked bits) {
    return bits.word_ < width ? a.word_ >> bits.word_ : Word{0};
  }
  EULER_HD friend bool operator==(Checked a, Checked b) { return a.word_ == b.word_; }
  EULER_HD friend bool operator<(Checked a, Checked b) { return a.word_ < b.word_; }

 private:
  static constexpr unsigned width = 8 * sizeof(Word);

  EULER_HD static void require_fit(bool fits) {
#ifdef __CUDA_ARCH__
    // nvcc 13.0 miscounts a loop that can be left by a wrap-around test such as n + k < n, and runs
    // only its first turn. The empty asm hides the test from its loop analysis, at no cost.
    int hidden = fits ? 1 : 0;
    asm("" : "+r"(hidden));
    fits = hidden != 0;
#endif
    if (!fits) fail(Fault::overflow);
  }

  // A GPU divides by zero without a word, so the guard has to be ours.
  EULER_HD Word as_divisor() const {
    if (word_ == 0) fail(Fault::zero_divisor);
    return word_;
  }

  Word word_ = 0;
};

using Checked64 = Checked<u64>;
using Checked128 = Checked<u128>;

// Back to a built-in type. A number that does not fit is a fault, never a truncation.
template <class Word>
EULER_HD u64 to_u64(Checked<Word> x) {
  return Checked64(x.word()).word();
}

template <BuiltinInteger T>
EULER_HD u64 to_u64(T x) {
  return Checked64(x).word();
}

template <class Word>
EULER_HD u128 to_u128(Checked<Word> x) {
  return x.word();
}

}  // namespace euler
