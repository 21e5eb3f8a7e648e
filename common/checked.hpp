// Integers that give the exact result or abandon the candidate. They never wrap.
#pragma once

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

template <class Word>
EULER_SHORT bool fits_64_bits(Word x) {
  if constexpr (BuiltinInteger<Word>) {
    return high_half(x) == 0;  // nvcc makes shorter code of this form
  } else {
    return x >> 64 == 0;
  }
}

template <class Word>
EULER_LONG Word wide_quotient(Word a, Word b) {
  return a / b;
}

// Most numbers of a widened candidate are still small, and a wide division is many times slower.
template <class Word>
EULER_SHORT Word divide(Word a, Word b) {
  if (fits_64_bits(a | b)) return static_cast<u64>(a) / static_cast<u64>(b);
  if ((b & (b - 1)) == 0) return a >> trailing_zeros(b);
  return wide_quotient(a, b);
}

template <class Word>
EULER_SHORT Word remainder(Word a, Word b) {
#ifdef __CUDA_ARCH__
  // In this form the compiler sees that a small divisor leaves a small remainder, and drops the
  // upper halves and the overflow tests from all that follows. The empty asm keeps the form.
  if (fits_64_bits(a) && b >> 32 == 0 && (b & (b - 1)) != 0) {
    auto quotient = static_cast<u32>(static_cast<u64>(a) / static_cast<u64>(b));
    asm("" : "+r"(quotient));
    return static_cast<u32>(a) - quotient * static_cast<u32>(b);
  }
#endif
  if (fits_64_bits(a | b)) return static_cast<u64>(a) % static_cast<u64>(b);
  if ((b & (b - 1)) == 0) return a & (b - 1);
  return a - b * wide_quotient(a, b);
}

}  // namespace detail

// Finds primes and factors one number at a time; see factor.hpp. A search replaces it by a sieve.
struct ByTesting;

// A sign and a magnitude, rather than two's complement: the magnitude keeps all its bits, and a
// product or a quotient costs no more than an unsigned one.
template <class Word, class FactorerType = ByTesting>
class Checked : IntegerOperators<Checked<Word, FactorerType>> {
 public:
  using Factorer = FactorerType;
  using Magnitude = Word;
  using WordOrBuiltin = Either<(sizeof(Word) > sizeof(u128)), Word, u128>;  // holds either

  Checked() = default;

  // By themselves, only constants and truth values convert. Int(x) takes any integer.
  template <Literal T, class = OnlyAConstantBecomesAnInt_DeclareTheVariableAsInt>
  EULER_HD consteval Checked(T value)
      : magnitude_(static_cast<Word>(magnitude_of(value))), negative_(is_negative(value)) {
    static_assert(NarrowInteger<T>, "euler: write Int(x) for a 128-bit integer x.");
  }

  template <AskedFor T, class = OnlyAConstantBecomesAnInt_DeclareTheVariableAsInt>
  EULER_SHORT explicit Checked(T value) : Checked(of(magnitude_of(value), is_negative(value))) {}

  template <OneOf<bool> Bool>
  EULER_SHORT Checked(Bool truth) : magnitude_(truth ? 1 : 0) {}

  EULER_SHORT Checked(Constant value)
      : magnitude_(value.magnitude()), negative_(value.negative()) {}

  template <FloatingPoint Float>
  EULER_SHORT Checked(Float /*refused*/) {
    refuse_float<Float>();
  }

  EULER_SHORT static Checked of(WordOrBuiltin magnitude, bool negative) {
    if constexpr (sizeof(Word) == sizeof(u64)) {
      if (!detail::fits_64_bits(magnitude)) require_fit(false);
    }
    Checked number;
    number.magnitude_ = static_cast<Word>(magnitude);
    number.negative_ = negative && magnitude != 0;
    return number;
  }

  EULER_SHORT Word magnitude() const { return magnitude_; }
  EULER_SHORT bool negative() const { return negative_; }
  EULER_SHORT explicit operator bool() const { return magnitude_ != 0; }

  // In two's complement, with as many bits as the type has.
  template <class Unsigned>
  EULER_SHORT Unsigned wrapped_to() const {
    return negative_ ? 0 - static_cast<Unsigned>(magnitude_) : static_cast<Unsigned>(magnitude_);
  }

  // What digests and traces take of a number.
  EULER_SHORT u128 low_bits() const { return wrapped_to<u128>(); }

  friend EULER_SHORT Checked operator+(Checked a, Checked b) {
    return a.plus(b.magnitude_, b.negative_);
  }
  friend EULER_SHORT Checked operator-(Checked a, Checked b) {
    return a.plus(b.magnitude_, !b.negative_);
  }
  friend EULER_SHORT Checked operator-(Checked a) { return of(a.magnitude_, !a.negative_); }

  friend EULER_SHORT Checked operator*(Checked a, Checked b) {
    require_fit(!detail::product_overflows(a.magnitude_, b.magnitude_));
    return of(a.magnitude_ * b.magnitude_, a.negative_ != b.negative_);
  }

  // Both round towards zero, as C++ does.
  friend EULER_SHORT Checked operator/(Checked a, Checked b) {
    return of(detail::divide(a.magnitude_, b.as_divisor()), a.negative_ != b.negative_);
  }
  friend EULER_SHORT Checked operator%(Checked a, Checked b) {
    return of(detail::remainder(a.magnitude_, b.as_divisor()), a.negative_);
  }

  // A negative number acts as its two's complement, with endless ones to the left.
  friend EULER_SHORT Checked operator&(Checked a, Checked b) {
    return of_bits(a.bits() & b.bits(), a.negative_ && b.negative_);
  }
  friend EULER_SHORT Checked operator|(Checked a, Checked b) {
    return of_bits(a.bits() | b.bits(), a.negative_ || b.negative_);
  }
  EULER_SHORT Checked exclusive_or(Checked b) const {
    return of_bits(bits() ^ b.bits(), negative_ != b.negative_);
  }

  friend EULER_SHORT Checked operator<<(Checked a, Checked count) {
    const Word shift = count.magnitude_;
    require_fit(!count.negative_ && shift < width &&
                (a.magnitude_ << shift) >> shift == a.magnitude_);
    return of(a.magnitude_ << shift, a.negative_);
  }

  // Rounds down.
  friend EULER_SHORT Checked operator>>(Checked a, Checked count) {
    require_domain(!count.negative_, "a >> k needs k >= 0");
    const Word borrow = a.negative_ ? 1 : 0;
    const Word shifted = count.magnitude_ < width ? (a.magnitude_ - borrow) >> count.magnitude_ : 0;
    return of(shifted + borrow, a.negative_);
  }

  friend EULER_SHORT bool operator==(Checked a, Checked b) {
    return a.magnitude_ == b.magnitude_ && a.negative_ == b.negative_;
  }
  friend EULER_SHORT bool operator<(Checked a, Checked b) {
    if (a.negative_ != b.negative_) return a.negative_;
    return a.negative_ ? b.magnitude_ < a.magnitude_ : a.magnitude_ < b.magnitude_;
  }

 private:
  static constexpr unsigned width = 8 * sizeof(Word);

  EULER_SHORT Checked plus(Word other, bool other_negative) const {
    if (negative_ == other_negative) {
      const Word sum = magnitude_ + other;
      require_fit(sum >= other);
      return of(sum, negative_);
    }
    const bool crosses_zero = magnitude_ < other;
    const Word distance = crosses_zero ? other - magnitude_ : magnitude_ - other;
#ifdef __CUDA_ARCH__
    __builtin_assume(distance <=
                     (magnitude_ | other));  // so that small numbers stay known as small
#endif
    return of(distance, negative_ != crosses_zero);
  }

  EULER_SHORT Word bits() const { return wrapped_to<Word>(); }

  EULER_SHORT static Checked of_bits(Word bits, bool negative) {
    if (negative) require_fit(bits != 0);  // that is -2^width
    return of(negative ? Word{0} - bits : bits, negative);
  }

  // A GPU divides by zero without a word, so the guard has to be ours.
  EULER_SHORT Word as_divisor() const {
    if (magnitude_ == 0) fail_by_zero();
    return magnitude_;
  }

  Word magnitude_ = 0;
  bool negative_ = false;  // never for 0
};

using Checked64 = Checked<u64>;
using Checked128 = Checked<u128>;

template <class T>
concept CheckedInteger = requires { typename T::Magnitude; };

// Back to a built-in type. A number that does not fit is a fault, never a truncation.
template <CheckedInteger Int>
EULER_HD u128 to_u128(Int x) {
  if (x.negative()) require_fit(false);
  if constexpr (!BuiltinInteger<typename Int::Magnitude>) require_fit(x.magnitude() <= max_u128);
  return static_cast<u128>(x.magnitude());
}

template <CheckedInteger Int>
EULER_HD u64 to_u64(Int x) {
  return Checked64(to_u128(x)).magnitude();
}

template <BuiltinInteger T>
EULER_HD u64 to_u64(T x) {
  return to_u64(Checked64(x));
}

}  // namespace euler
