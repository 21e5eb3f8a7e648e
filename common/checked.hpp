// Integers that give the exact result or abandon the candidate. They never wrap.
#pragma once

#include "euler/common/integer_operators.hpp"
#include "euler/common/wide.hpp"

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

// The lengths leave it open only where they add up to one bit more than there is room for. Half of
// the product then fits.
template <u32 Bits>
EULER_SHORT bool product_overflows(const Wide<Bits>& a, const Wide<Bits>& b) {
  const u32 length = bit_length(a) + bit_length(b);
  return length > Bits && (length > Bits + 1 || in_one_copy([a, b] {
                             const Wide<Bits> half = (a >> 1) * b;
                             return has_bit(half, Bits - 1) ||
                                    (has_bit(a, 0) && half + half + b < b);
                           }));
}

template <class Word>
EULER_LONG Word wide_quotient(Word a, Word b) {
#ifdef __CUDA_ARCH__
  if constexpr (OneOf<Word, u128>) {
    if (Wide<128> quotient = a; fits_64_bits(b)) {
      quotient.divide_by_limb(low_half(b));
      return static_cast<u128>(quotient);
    }
  }
#endif
  return a / b;
}

// Most numbers of a widened candidate are still small, and a wide division is many times slower.
template <class Word>
EULER_SHORT Word divide(Word a, Word b) {
  if (fits_64_bits(a | b)) return static_cast<u64>(a) / static_cast<u64>(b);
  if ((b & (b - 1)) == 0) return a >> trailing_zeros(b);
  return BuiltinInteger<Word> ? wide_quotient(a, b) : a / b;
}

template <class Word>
EULER_SHORT Word remainder(Word a, Word b) {
#ifdef __CUDA_ARCH__
  // In this form the compiler sees that a small divisor leaves a small remainder, and drops the
  // upper halves and the overflow tests from all that follows. The empty asm keeps the form.
  if (BuiltinInteger<Word> && fits_64_bits(a) && b >> 32 == 0 && (b & (b - 1)) != 0) {
    auto quotient = static_cast<u32>(static_cast<u64>(a) / static_cast<u64>(b));
    asm("" : "+r"(quotient));
    return static_cast<u32>(a) - quotient * static_cast<u32>(b);
  }
#endif
  if (fits_64_bits(a | b)) return static_cast<u64>(a) % static_cast<u64>(b);
  if ((b & (b - 1)) == 0) return a & (b - 1);
  return BuiltinInteger<Word> ? a - b * wide_quotient(a, b) : a % b;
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

  template <u32 Bits>
    requires OneOf<Word, Wide<Bits>>
  EULER_SHORT explicit Checked(const Wide<Bits>& magnitude) : magnitude_(magnitude) {}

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
      if (!fits_64_bits(magnitude)) require_fit(false);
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

  // What digests and traces take of a number; see BigInt::low_bits().
  EULER_SHORT u128 low_bits() const {
    if constexpr (BuiltinInteger<Word>) {
      return wrapped_to<u128>();
    } else {
      const auto size = static_cast<u128>(magnitude_) + detail::inline_if_short<width>([&] {
                          u64 hash = 0;
                          for (u32 i = 2, length = magnitude_.length(); i < Word::size; ++i)
                            hash = i < length ? scramble(hash + magnitude_.limbs[i] + i) : hash;
                          return hash;
                        });
      return negative_ ? 0 - size : size;
    }
  }

  friend EULER_SHORT Checked operator+(Checked a, Checked b) { return apply<sum>(a, b); }
  friend EULER_SHORT Checked operator-(Checked a, Checked b) { return apply<difference>(a, b); }
  friend EULER_SHORT Checked operator-(Checked a) { return of(a.magnitude_, !a.negative_); }
  friend EULER_SHORT Checked operator*(Checked a, Checked b) { return apply<product>(a, b); }

  // Both round towards zero, as C++ does.
  friend EULER_SHORT Checked operator/(Checked a, Checked b) { return apply<quotient>(a, b); }
  friend EULER_SHORT Checked operator%(Checked a, Checked b) { return apply<remainder>(a, b); }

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
    return apply<shifted_up>(a, count);
  }

  // Rounds down.
  friend EULER_SHORT Checked operator>>(Checked a, Checked count) {
    return apply<shifted_down>(a, count);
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

  // A long number's operations are compiled once, and not at each use.
  template <auto Operation>
  EULER_SHORT static Checked apply(const Checked& a, const Checked& b) {
    if constexpr (width <= 256) {
      return Operation(a, b);
    } else {
      return detail::in_one_copy([&] { return Operation(a, b); });
    }
  }

  EULER_SHORT static Checked sum(const Checked& a, const Checked& b) {
    return a.plus(b.magnitude_, b.negative_);
  }
  EULER_SHORT static Checked difference(const Checked& a, const Checked& b) {
    return a.plus(b.magnitude_, !b.negative_);
  }

  EULER_SHORT static Checked product(const Checked& a, const Checked& b) {
    require_fit(!detail::product_overflows(a.magnitude_, b.magnitude_));
    return of(a.magnitude_ * b.magnitude_, a.negative_ != b.negative_);
  }

  EULER_SHORT static Checked quotient(const Checked& a, const Checked& b) {
    return of(detail::divide(a.magnitude_, b.as_divisor()), a.negative_ != b.negative_);
  }
  EULER_SHORT static Checked remainder(const Checked& a, const Checked& b) {
    return of(detail::remainder(a.magnitude_, b.as_divisor()), a.negative_);
  }

  EULER_SHORT static Checked shifted_up(const Checked& a, const Checked& count) {
    const auto shift = static_cast<u32>(count.magnitude_);
    require_fit(!count.negative_ && count.magnitude_ < width &&
                (a.magnitude_ << shift) >> shift == a.magnitude_);
    return of(a.magnitude_ << shift, a.negative_);
  }

  EULER_SHORT static Checked shifted_down(const Checked& a, const Checked& count) {
    require_domain(!count.negative_, "a >> k needs k >= 0");
    const Word borrow = a.negative_ ? 1 : 0;
    const auto shift = static_cast<u32>(count.magnitude_);
    const Word shifted = count.magnitude_ < width ? (a.magnitude_ - borrow) >> shift : 0;
    return of(shifted + borrow, a.negative_);
  }

  EULER_SHORT Checked plus(Word other, bool other_negative) const {
    if (negative_ == other_negative) {
      const Word total = magnitude_ + other;
      require_fit(total >= other);
      return of(total, negative_);
    }
    const bool crosses_zero = magnitude_ < other;
    const Word distance = crosses_zero ? other - magnitude_ : magnitude_ - other;
#ifdef __CUDA_ARCH__
    // So that small numbers stay known as small.
    if constexpr (BuiltinInteger<Word>) __builtin_assume(distance <= (magnitude_ | other));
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
  if (!fits_128_bits(x.magnitude())) require_fit(false);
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
