// Unsigned integers of more than 128 bits. Like the built-in ones they wrap, so a definition meets
// them only inside a Checked.
#pragma once

#include "euler/common/limbs.hpp"

// Before a loop over the limbs. Up to 1,024 bits they may be registers, which need it written out.
#ifdef __CUDA_ARCH__
#define EULER_EACH_LIMB _Pragma("unroll (size <= 16 ? size + 1 : 2)")
#define EULER_EACH_SHORT_LIMB _Pragma("unroll (size <= 8 ? size : 1)")
#else
#define EULER_EACH_LIMB
#define EULER_EACH_SHORT_LIMB
#endif

namespace euler {

namespace detail {

template <class Work>
EULER_LONG auto in_one_copy(const Work& work) {
  return work();
}

// A short number stays in registers, which needs the work written out where it is used. For a long
// one that would only make the compiler slow.
template <u32 Bits, class Work>
EULER_SHORT auto inline_if_short(const Work& work) {
  if constexpr (Bits <= 512) {
    return work();
  } else {
    return in_one_copy(work);
  }
}

}  // namespace detail

// Domain: 64 divides Bits.
template <u32 Bits>
struct Wide {
  static constexpr u32 size = Bits / 64;

  Array<u64, size> limbs{};  // the lowest first

  Wide() = default;

  template <BuiltinInteger T>
  EULER_SHORT constexpr Wide(T value) {
    for (u32 i = 2; i < size && is_negative(value); ++i) limbs[i] = max_u64;
    limbs[0] = low_half(static_cast<u128>(value));
    limbs[1] = high_half(static_cast<u128>(value));
  }

  template <u32 Other>
  EULER_SHORT explicit Wide(const Wide<Other>& other) {
    for (u32 i = 0; i < min(size, other.size); ++i) limbs[i] = other.limbs[i];
  }

  template <BuiltinInteger T>
    requires(!OneOf<T, bool>)
  EULER_SHORT explicit operator T() const {
    return static_cast<T>(u128{limbs[1]} << 64 | limbs[0]);
  }

  // How many limbs it has, without the zeros at the top.
  EULER_SHORT u32 length() const { return (bit_length(*this) + 63) / 64; }

  EULER_SHORT bool fits_limbs(u32 count) const {
    return detail::inline_if_short<Bits>([&] {
      u64 upper = 0;
      EULER_EACH_LIMB
      for (u32 i = 0; i < size; ++i) upper |= i < count ? 0 : limbs[i];
      return upper == 0;
    });
  }

  EULER_SHORT friend u64 low_half(const Wide& x) { return x.limbs[0]; }
  EULER_SHORT friend bool has_bit(const Wide& x, int place) {
    return has_bit(x.limbs[place / 64], place % 64);
  }

  EULER_SHORT friend int bit_length(const Wide& x) {
    return detail::inline_if_short<Bits>([&] {
      int below = 0;
      u64 top = x.limbs[0];
      EULER_EACH_LIMB
      for (u32 i = 1; i < size; ++i) {
        if (x.limbs[i] != 0) below = static_cast<int>(64 * i), top = x.limbs[i];
      }
      return below + bit_length(top);
    });
  }

  // Domain: x != 0.
  EULER_SHORT friend int trailing_zeros(const Wide& x) {
    return detail::inline_if_short<Bits>([&] {
      int below = 0;
      u64 lowest = 0;
      EULER_EACH_LIMB
      for (u32 i = size; i-- > 0;) {
        if (x.limbs[i] != 0) below = static_cast<int>(64 * i), lowest = x.limbs[i];
      }
      return below + trailing_zeros(lowest);
    });
  }

  EULER_HD friend int count_ones(const Wide& x) {
    int ones = 0;
    for (const u64 limb : x.limbs) ones += count_ones(limb);
    return ones;
  }

  EULER_SHORT friend bool operator==(const Wide& a, const Wide& b) { return (a ^ b).fits_limbs(0); }
  EULER_SHORT friend bool operator<(const Wide& a, const Wide& b) {
    return detail::inline_if_short<Bits>([&] {
      bool is_less = false;
      EULER_EACH_LIMB
      for (u32 i = 0; i < size; ++i)
        is_less = a.limbs[i] == b.limbs[i] ? is_less : a.limbs[i] < b.limbs[i];
      return is_less;
    });
  }
  EULER_SHORT friend bool operator>(const Wide& a, const Wide& b) { return b < a; }
  EULER_SHORT friend bool operator<=(const Wide& a, const Wide& b) { return !(b < a); }
  EULER_SHORT friend bool operator>=(const Wide& a, const Wide& b) { return !(a < b); }

  EULER_SHORT friend Wide operator&(const Wide& a, const Wide& b) {
    return by_limb(a, b, [](u64 x, u64 y) { return x & y; });
  }
  EULER_SHORT friend Wide operator|(const Wide& a, const Wide& b) {
    return by_limb(a, b, [](u64 x, u64 y) { return x | y; });
  }
  EULER_SHORT friend Wide operator^(const Wide& a, const Wide& b) {
    return by_limb(a, b, [](u64 x, u64 y) { return x ^ y; });
  }
  EULER_SHORT friend Wide operator~(const Wide& a) { return a ^ -1; }

  EULER_SHORT friend Wide operator+(const Wide& a, const Wide& b) {
    return by_limb(
        a, b, [carry = u64{0}](u64 x, u64 y) mutable { return detail::add_limbs(x, y, carry); });
  }
  EULER_SHORT friend Wide operator-(const Wide& a, const Wide& b) {
    return by_limb(
        a, b, [carry = u64{1}](u64 x, u64 y) mutable { return detail::add_limbs(x, ~y, carry); });
  }

  // a - b, plus m if that is negative. A branch there would be a guess that a CPU loses half the
  // time.
  EULER_SHORT friend Wide subtract_mod(const Wide& a, const Wide& b, const Wide& m) {
    return detail::inline_if_short<Bits>([&] {
      Wide result;
      u64 carry = 1;
      EULER_EACH_LIMB
      for (u32 i = 0; i < size; ++i)
        result.limbs[i] = detail::add_limbs(a.limbs[i], ~b.limbs[i], carry);
      const u64 if_negative = carry - 1;
      carry = 0;
      EULER_EACH_LIMB
      for (u32 i = 0; i < size; ++i)
        result.limbs[i] = detail::add_limbs(result.limbs[i], m.limbs[i] & if_negative, carry);
      return result;
    });
  }

  // As at school. Long numbers are often mostly zeros, which are passed over.
  EULER_SHORT friend Wide operator*(const Wide& a, const Wide& b) {
    return detail::inline_if_short<2 * Bits>([&] {
      // Up to 512 bits no bound depends on the numbers, which so can stay in registers.
      const u32 rows = Bits <= 512 ? size : a.length();
      const u32 columns = Bits <= 512 ? size : b.length();
      Wide product;
      EULER_EACH_SHORT_LIMB
      for (u32 i = 0; i < rows; ++i) {
        if (Bits > 256 && a.limbs[i] == 0) continue;
        u128 sum = 0;
        EULER_EACH_SHORT_LIMB
        for (u32 j = 0; j < columns && i + j < size; ++j) {
          sum = u128{a.limbs[i]} * b.limbs[j] + product.limbs[i + j] + high_half(sum);
          product.limbs[i + j] = low_half(sum);
        }
        if (i + columns < size) product.limbs[i + columns] = high_half(sum);
      }
      return product;
    });
  }

  // Domain: b != 0.
  EULER_SHORT friend Wide operator/(const Wide& a, const Wide& b) { return divide(a, b)[0]; }
  EULER_SHORT friend Wide operator%(const Wide& a, const Wide& b) { return divide(a, b)[1]; }

  // Domain: bits < 64.
  EULER_SHORT void shift_up(u32 bits) {
    EULER_EACH_LIMB
    for (u32 i = size; i-- > 0;)
      limbs[i] = detail::shifted_limb(limbs[i], i > 0 ? limbs[i - 1] : 0, bits);
  }

  // Domain: it is below m.
  EULER_SHORT void double_modulo(const Wide& m) {
    const u64 overflow = limbs[size - 1] >> 63;
    shift_up(1);
    Wide less;
    u64 carry = 1;
    EULER_EACH_LIMB
    for (u32 i = 0; i < size; ++i) less.limbs[i] = detail::add_limbs(limbs[i], ~m.limbs[i], carry);
    const u64 if_large = 0 - (overflow | carry);
    EULER_EACH_LIMB
    for (u32 i = 0; i < size; ++i) limbs[i] ^= (limbs[i] ^ less.limbs[i]) & if_large;
  }

  // Whole limbs move by 1, 2, 4, ... places, so that no index depends on the count.
  // Domain: count <= Bits.
  EULER_SHORT friend Wide operator<<(const Wide& a, u32 count) {
    return detail::inline_if_short<2 * Bits>([&] {
      Wide x = a;
      for (u32 step = 1; step <= size; step *= 2) {
        if ((count / 64 & step) == 0) continue;
        EULER_EACH_LIMB
        for (u32 i = size; i-- > 0;) x.limbs[i] = i >= step ? x.limbs[i - step] : 0;
      }
      x.shift_up(count % 64);
      return x;
    });
  }

  EULER_SHORT friend Wide operator>>(const Wide& a, u32 count) {
    return detail::inline_if_short<2 * Bits>([&] {
      Wide x = a;
      for (u32 step = 1; step <= size; step *= 2) {
        if ((count / 64 & step) == 0) continue;
        EULER_EACH_LIMB
        for (u32 i = 0; i < size; ++i) x.limbs[i] = i + step < size ? x.limbs[i + step] : 0;
      }
      EULER_EACH_LIMB
      for (u32 i = 0; i < size; ++i) {
        const u64 upper = i + 1 < size ? x.limbs[i + 1] : 0;
        x.limbs[i] = x.limbs[i] >> count % 64 | upper << 1 << (63 - count % 64);
      }
      return x;
    });
  }

  // Leaves the quotient, and returns the remainder. It goes 32 bits a step, each of which is a
  // product whose estimate is at most 1 too small. Domain: divisor != 0.
  EULER_SHORT u32 divide_by_small(u32 divisor) {
    const u64 reciprocal = max_u64 / divisor;
    return detail::inline_if_short<2 * Bits>([&] {
      u64 rest = 0;
      const auto step = [&](u64 half) {
        rest = rest << 32 | half;
        u64 quotient = mul_high(rest, reciprocal);
        rest -= quotient * divisor;
        if (rest >= divisor) ++quotient, rest -= divisor;
        return quotient;
      };
      EULER_EACH_LIMB
      for (u32 i = size; i-- > 0;) {
        if ((limbs[i] | rest) == 0) continue;
        const u64 upper = step(limbs[i] >> 32);
        limbs[i] = upper << 32 | step(limbs[i] & 0xffff'ffff);
      }
      return static_cast<u32>(rest);
    });
  }

  // The same for any limb.
  EULER_SHORT u64 divide_by_limb(u64 divisor) {
    const u32 shift = 64 - bit_length(divisor);
    const detail::LimbDivisor normal(divisor << shift);
    u64 rest = detail::shifted_limb(0, limbs[size - 1], shift);
    shift_up(shift);
    EULER_EACH_LIMB
    for (u32 i = size; i-- > 0;) limbs[i] = normal.divide(rest, limbs[i]);
    return rest >> shift;
  }

 private:
  template <class Combine>
  EULER_SHORT static Wide by_limb(const Wide& a, const Wide& b, Combine combine) {
    return detail::inline_if_short<Bits>([&] {
      Wide result;
      EULER_EACH_LIMB
      for (u32 i = 0; i < size; ++i) result.limbs[i] = combine(a.limbs[i], b.limbs[i]);
      return result;
    });
  }

  // The quotient and the remainder.
  EULER_SHORT static Array<Wide, 2> divide(const Wide& a, const Wide& b) {
    if (!b.fits_limbs(1)) return long_division(a, b);
    return detail::inline_if_short<2 * Bits>([&] {
      Wide quotient = a;
      const u64 divisor = b.limbs[0];
      const u64 rest = divisor >> 32 == 0 ? quotient.divide_by_small(static_cast<u32>(divisor))
                                          : quotient.divide_by_limb(divisor);
      return Array<Wide, 2>{quotient, rest};
    });
  }

  // Knuth's algorithm D. With the divisor's highest bit at the top of a limb, the two leading limbs
  // of the rest give a digit that is at most 2 too large.
  EULER_LONG static Array<Wide, 2> long_division(Wide a, Wide b) {
    const u32 count = b.length();
    const u32 shift = 64 * count - bit_length(b);
    Array<u64, size + 1> rest;
    for (u32 i = 0; i <= size; ++i)
      rest[i] = detail::shifted_limb(i < size ? a.limbs[i] : 0, i > 0 ? a.limbs[i - 1] : 0, shift);
    b = b << shift;
    const detail::LimbDivisor leading(b.limbs[count - 1]);

    Wide quotient;
    for (u32 top = a.length(); top >= count; --top) {
      u64* part = &rest[top - count];
      u64 digit = leading.quotient(rest[top], rest[top - 1]);
      u64 owed = 0;
      for (u32 i = 0; i < count; ++i) {
        const u128 product = u128{digit} * b.limbs[i] + owed;
        owed = high_half(product) + (part[i] < low_half(product) ? 1 : 0);
        part[i] -= low_half(product);
      }
      for (; owed > rest[top]; --digit) {
        u64 carry = 0;
        for (u32 i = 0; i < count; ++i) part[i] = detail::add_limbs(part[i], b.limbs[i], carry);
        owed -= carry;
      }
      rest[top] = 0;
      quotient.limbs[top - count] = digit;
    }
    EULER_EACH_LIMB
    for (u32 i = 0; i < size; ++i) a.limbs[i] = rest[i];
    return {quotient, a >> shift};
  }
};

// The limb of any word, built-in or Wide.
template <class Word>
EULER_SHORT u64 limb_of(const Word& x, u32 place) {
  if constexpr (BuiltinInteger<Word>) {
    return place == 0 ? low_half(x) : high_half(x);
  } else {
    return x.limbs[place];
  }
}

template <class Word>
inline constexpr u32 limbs_in = sizeof(Word) / 8;

template <class Word>
EULER_SHORT bool fits_64_bits(const Word& x) {
  if constexpr (BuiltinInteger<Word>) {
    return high_half(x) == 0;
  } else {
    return x.fits_limbs(1);
  }
}

template <class Word>
EULER_SHORT bool fits_128_bits([[maybe_unused]] const Word& x) {
  if constexpr (BuiltinInteger<Word>) {
    return true;
  } else {
    return x.fits_limbs(2);
  }
}

}  // namespace euler
