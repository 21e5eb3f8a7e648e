// What the checked types share: which built-in types they accept, and the operators that follow
// from the basic ones.
#pragma once

#include <concepts>
#include <type_traits>

#include "euler/common/integers.hpp"

namespace euler {

// std::integral leaves the 128-bit types out in strict C++.
template <class T>
concept BuiltinInteger = std::integral<T> || std::same_as<T, u128> || std::same_as<T, i128>;

template <BuiltinInteger T>
EULER_HD constexpr bool is_negative([[maybe_unused]] T value) {
  if constexpr (std::is_signed_v<T> || std::same_as<T, i128>) {
    return value < 0;
  } else {
    return false;
  }
}

template <class Float>
EULER_HD constexpr void refuse_float() {
  static_assert(!std::is_floating_point_v<Float>,
                "euler: a float cannot be used as a checked integer, because it rounds silently. "
                "Write 1'000'000 for 1e6, n / 2 for n * 0.5, and isqrt(n) for sqrt(n).");
}

template <class Int>
struct IntegerOperators {
  EULER_HD friend Int& operator+=(Int& a, const Int& b) { return a = a + b; }
  EULER_HD friend Int& operator-=(Int& a, const Int& b) { return a = a - b; }
  EULER_HD friend Int& operator*=(Int& a, const Int& b) { return a = a * b; }
  EULER_HD friend Int& operator/=(Int& a, const Int& b) { return a = a / b; }
  EULER_HD friend Int& operator%=(Int& a, const Int& b) { return a = a % b; }
  EULER_HD friend Int& operator&=(Int& a, const Int& b) { return a = a & b; }
  EULER_HD friend Int& operator|=(Int& a, const Int& b) { return a = a | b; }
  EULER_HD friend Int& operator^=(Int& a, const Int& b) { return a = a ^ b; }
  EULER_HD friend Int& operator<<=(Int& a, const Int& bits) { return a = a << bits; }
  EULER_HD friend Int& operator>>=(Int& a, const Int& bits) { return a = a >> bits; }
  EULER_HD friend Int& operator++(Int& a) { return a += 1; }
  EULER_HD friend Int& operator--(Int& a) { return a -= 1; }
  EULER_HD friend Int operator++(Int& a, int) { return ++a - 1; }
  EULER_HD friend Int operator--(Int& a, int) { return --a + 1; }
  EULER_HD friend Int operator-(const Int& a) { return Int(0) - a; }
  EULER_HD friend bool operator>(const Int& a, const Int& b) { return b < a; }
  EULER_HD friend bool operator<=(const Int& a, const Int& b) { return !(b < a); }
  EULER_HD friend bool operator>=(const Int& a, const Int& b) { return !(a < b); }
};

}  // namespace euler
