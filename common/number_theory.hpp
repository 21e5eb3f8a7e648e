// Number theory on the generic Int of a per-candidate function.
//
// At least one argument is an Int, the others may be built-in integers, and the result is an Int,
// so arithmetic on it stays checked. An argument outside the stated domain is a fault. Numbers that
// fit 64 bits go to the u64 functions of the same name.
#pragma once

#include "euler/common/big_int.hpp"
#include "euler/common/checked.hpp"
#include "euler/common/factor.hpp"
#include "euler/common/roots.hpp"
#include "euler/common/wide_modular.hpp"

namespace euler {

template <class T>
concept ExactInteger =
    std::same_as<T, Checked64> || std::same_as<T, Checked128> || std::same_as<T, BigInt>;

namespace detail {

// The Int among a function's arguments. Without one, the function drops out of overloading.
template <class... Arguments>
  requires ExactInteger<std::common_type_t<Arguments...>>
using IntAmong = std::common_type_t<Arguments...>;

template <class Int>
EULER_HD bool fits_64_bits(const Int& n) {
  return n >= 0 && n <= max_u64;
}

template <class Int>
EULER_HD Int magnitude(const Int& n) {
  return n < 0 ? -n : n;
}

// The number in [0, modulus) that is congruent to n.
template <class Int>
EULER_HD Int residue(const Int& n, const Int& modulus) {
  if (modulus < 0) fail(Fault::out_of_domain);
  if (n >= 0 && n < modulus) return n;
  const Int remainder = n % modulus;
  return remainder < 0 ? remainder + modulus : remainder;
}

// Newton's method falls to the root from any start above it. Domain: degree 2 or 3.
template <class Int>
EULER_HD Int root_by_newton(const Int& n, u32 degree) {
  if (n < 0) fail(Fault::out_of_domain);
  u64 bits = 0;  // ends as the position of n's highest 1
  for (u64 step = u64{1} << 30; step != 0; step /= 2) {
    if (n >> (bits + step) != 0) bits += step;
  }
  Int root = Int(1) << (bits / degree + 1);
  for (;;) {
    const Int next = ((degree - 1) * root + n / (degree == 2 ? root : root * root)) / degree;
    if (next >= root) return root;
    root = next;
  }
}

}  // namespace detail

// base^exponent, with 0^0 = 1. Domain: exponent >= 0, and at most 2^24 unless |base| <= 1.
template <class Base, class Exponent, class Int = detail::IntAmong<Base, Exponent>>
EULER_HD Int power(const Base& base, const Exponent& exponent) {
  // A larger one is surely a mistake, and would take the machine's memory with it.
  constexpr u64 largest = u64{1} << 24;
  if (Int(exponent) < 0 || (Int(exponent) > largest && detail::magnitude(Int(base)) > 1)) {
    fail(Fault::out_of_domain);
  }
  return detail::power_by(Int(base), Int(exponent), Int(1),
                          [](const Int& a, const Int& b) { return a * b; });
}

// Never negative, and gcd(0, 0) is 0. Domain: all integers.
template <class A, class B, class Int = detail::IntAmong<A, B>>
EULER_HD Int gcd(const A& a, const B& b) {
  Int x = detail::magnitude(Int(a));
  Int y = detail::magnitude(Int(b));
  while (!detail::fits_64_bits(x) || !detail::fits_64_bits(y)) {
    if (y == 0) return x;
    const Int remainder = x % y;
    x = y;
    y = remainder;
  }
  return gcd(to_u64(x), to_u64(y));
}

// Never negative, and 0 if either is 0. Domain: all integers.
template <class A, class B, class Int = detail::IntAmong<A, B>>
EULER_HD Int lcm(const A& a, const B& b) {
  return Int(a) == 0 ? Int(0) : detail::magnitude(Int(a) / gcd(a, b) * Int(b));
}

// a b mod modulus, in [0, modulus), without forming a b. Domain: modulus >= 1.
template <class A, class B, class Modulus, class Int = detail::IntAmong<A, B, Modulus>>
EULER_HD Int mul_mod(const A& a, const B& b, const Modulus& modulus) {
  const Int m = modulus;
  const Int x = detail::residue(Int(a), m);
  const Int y = detail::residue(Int(b), m);
  if constexpr (std::same_as<Int, BigInt>) {
    return x * y % m;
  } else {
    if (detail::fits_64_bits(m)) return mul_mod(to_u64(x), to_u64(y), to_u64(m));
    return detail::wide_mul_mod(x.word(), y.word(), m.word());
  }
}

// base^exponent mod modulus, in [0, modulus). Domain: exponent >= 0, modulus >= 1.
template <class Base, class Exponent, class Modulus,
          class Int = detail::IntAmong<Base, Exponent, Modulus>>
EULER_HD Int pow_mod(const Base& base, const Exponent& exponent, const Modulus& modulus) {
  const Int m = modulus;
  const Int x = detail::residue(Int(base), m);
  const Int e = exponent;
  if (e < 0) fail(Fault::out_of_domain);
  if constexpr (std::same_as<Int, BigInt>) {
    // By the definition, so that the default reference is a second opinion on Montgomery's method.
    return detail::power_by(x, e, 1 % m, [&](const Int& a, const Int& b) { return a * b % m; });
  } else {
    if (detail::fits_64_bits(m | e)) return pow_mod(to_u64(x), to_u64(e), to_u64(m));
    return m == 1 ? 0 : detail::wide_pow_mod(x.word(), e.word(), m.word());
  }
}

// The largest r with r^2 <= n. Domain: n >= 0.
template <ExactInteger Int>
EULER_HD Int isqrt(const Int& n) {
  return detail::fits_64_bits(n) ? Int(isqrt(to_u64(n))) : detail::root_by_newton(n, 2);
}

// The largest r with r^3 <= n. Domain: n >= 0.
template <ExactInteger Int>
EULER_HD Int icbrt(const Int& n) {
  return detail::fits_64_bits(n) ? Int(icbrt(to_u64(n))) : detail::root_by_newton(n, 3);
}

// Domain: all integers.
template <ExactInteger Int>
EULER_HD bool is_square(const Int& n) {
  if (n < 0) return false;
  const Int root = isqrt(n);
  return root * root == n;
}

// Exact, by Miller and Rabin: the first composite to pass the first 13 prime bases is
// 3317044064679887385961981 (Sorenson and Webster; OEIS A014233). Domain: n below that.
template <ExactInteger Int>
EULER_HD bool is_prime(const Int& n) {
  if (n < 0) return false;
  if (detail::fits_64_bits(n)) return is_prime(to_u64(n));
  if (n >= u128{3'317'044'064'679} * 1'000'000'000'000 + 887'385'961'981) {
    fail(Fault::out_of_domain);
  }
  constexpr std::array<u8, 13> bases{2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41};
  if (n % 2 == 0) return false;
  Int odd = n - 1;
  u32 twos = 0;
  for (; odd % 2 == 0; odd /= 2) ++twos;
  for (const u8 base : bases) {
    Int x = pow_mod(base, odd, n);
    if (x == 1) continue;
    for (u32 i = 1; i < twos && x != n - 1; ++i) x = mul_mod(x, x, n);
    if (x != n - 1) return false;
  }
  return true;
}

// Calls visit(Int prime, u32 exponent) for each prime factor, ascending. Domain: 1 <= n < 2^64.
template <ExactInteger Int, class Visit>
EULER_HD void for_each_factor(const Int& n, const Visit& visit) {
  for (const PrimePower& part : factor(to_u64(n))) visit(Int(part.prime), part.exponent);
}

// How many of 1..n are coprime to n. Domain: 1 <= n < 2^64.
template <ExactInteger Int>
EULER_HD Int totient(const Int& n) {
  return totient(to_u64(n));
}

// Domain: 1 <= n < 2^64.
template <ExactInteger Int>
EULER_HD Int divisor_count(const Int& n) {
  Int count = 1;
  for_each_factor(n, [&](const Int& /*prime*/, u32 exponent) { count *= exponent + 1; });
  return count;
}

// n itself is one of the divisors. Domain: 1 <= n < 2^64.
template <ExactInteger Int>
EULER_HD Int divisor_sum(const Int& n) {
  Int sum = 1;
  for_each_factor(n, [&](const Int& prime, u32 exponent) {
    Int powers = 1;
    for (u32 i = 0; i < exponent; ++i) powers = powers * prime + 1;
    sum *= powers;
  });
  return sum;
}

// The least k >= 1 with base^k = 1 modulo m. Domain: 1 <= m < 2^64, coprime to base.
template <class Base, class Modulus, class Int = detail::IntAmong<Base, Modulus>>
EULER_HD Int multiplicative_order(const Base& base, const Modulus& modulus) {
  const Int m = modulus;
  return multiplicative_order(to_u64(detail::residue(Int(base), m)), to_u64(m));
}

}  // namespace euler
