// The digits of a number, in any base. Int is a built-in integer, a checked one or BigInt.
//
// Domain of every function: n >= 0 and base >= 2; anything else is a fault. Zero has one digit.
// Results have the type of n, so arithmetic on them stays checked where n is.
#pragma once

#include <limits>

#include "euler/common/checked.hpp"

namespace euler {

namespace detail {

// A built-in n is worked on as a checked one, which holds every base and cannot wrap.
template <class Int>
EULER_HD auto digit_source(const Int& n, u32 base) {
  if (base < 2) fail(Fault::out_of_domain);
  if constexpr (BuiltinInteger<Int>) {
    if (is_negative(n)) fail(Fault::out_of_domain);
    return std::conditional_t<sizeof(Int) <= sizeof(u64), Checked64, Checked128>(n);
  } else {
    if (n < 0) fail(Fault::out_of_domain);
    return n;
  }
}

}  // namespace detail

// Calls visit(digit) with each digit as a u32, the least significant first.
template <class Int, class Visit>
EULER_HD void for_each_digit(const Int& n, u32 base, const Visit& visit) {
  auto rest = detail::digit_source(n, base);
  for (bool first = true; first || rest != 0; first = false) {
    visit(static_cast<u32>(to_u64(rest % base)));
    rest /= base;
  }
}

// At most max(n, 1), so it always fits.
template <class Int>
EULER_HD Int digit_count(const Int& n, u32 base = 10) {
  u64 count = 0;
  for_each_digit(n, base, [&](u32 /*digit*/) { ++count; });
  return static_cast<Int>(count);
}

// At most n, so it always fits.
template <class Int>
EULER_HD Int digit_sum(const Int& n, u32 base = 10) {
  u64 sum = 0;  // a number would need 2^32 digits to fill it
  for_each_digit(n, base, [&](u32 digit) { sum += digit; });
  return static_cast<Int>(sum);
}

// 1230 gives 321. The result may not fit where n does, and that is an overflow fault for built-in
// types too.
template <class Int>
EULER_HD Int reverse_digits(const Int& n, u32 base = 10) {
  decltype(detail::digit_source(n, base)) reversed = 0;
  for_each_digit(n, base, [&](u32 digit) { reversed = reversed * base + digit; });
  if constexpr (BuiltinInteger<Int>) {
    if (reversed > std::numeric_limits<Int>::max()) fail(Fault::overflow);
    return static_cast<Int>(reversed.word());
  } else {
    return reversed;
  }
}

// Reverses only the lower half of the digits, so it never overflows.
template <class Int>
EULER_HD bool is_palindrome(const Int& n, u32 base = 10) {
  auto upper = detail::digit_source(n, base);
  if (upper % base == 0) return upper == 0;  // no number but 0 starts with a 0
  decltype(upper) lower = 0;
  // The middle digit, if there is one, stays in `upper`.
  for (; lower < upper / base; upper /= base) lower = lower * base + upper % base;
  return lower == upper || lower == upper / base;
}

}  // namespace euler
