// Functions of an Int that need primes or factors. The conventions are those of arithmetic.hpp.
// Int::Factorer does the work: tests of single numbers, a search's sieve, or the textbook's
// methods.
#pragma once

#include "euler/common/arithmetic.hpp"
#include "euler/common/factor.hpp"
#include "euler/common/multiplicative.hpp"

namespace euler {

namespace detail {

template <class Int>
EULER_HD u64 factorable(const Int& n) {
  require_domain(n >= 1 && n <= max_u64, "factoring needs 1 <= n < 2^64");
  return to_u64(n);
}

template <class Int>
EULER_HD Factors ascending_factors(const Int& n) {
  Factors factors;
  Int::Factorer::for_each_prime_power(factorable(n),
                                      [&](PrimePower part) { factors.insert(part); });
  return factors;
}

struct PrimeCounts {
  u32 distinct = 0;
  u32 with_repeats = 0;
};

template <class Int>
EULER_HD PrimeCounts count_primes_of(const Int& n) {
  if (const u64 packed = tabled<PackedPrimeCounts, typename Int::Factorer>(factorable(n));
      packed != 0) {
    return {static_cast<u8>(packed / PackedPrimeCounts::one_distinct),
            static_cast<u8>(packed / PackedPrimeCounts::one_repeat)};
  }
  PrimeCounts counts;
  Int::Factorer::for_each_prime_power(factorable(n), [&](PrimePower part) {
    ++counts.distinct;
    counts.with_repeats += part.exponent;
  });
  return counts;
}

// Miller and Rabin's test as it is defined, for the first 13 prime bases. Domain: n > 41.
template <class Int>
EULER_HD bool is_strong_probable_prime(const Int& n) {
  if (n % 2 == 0) return false;
  const Int twos = valuation(n - 1, 2);
  for (u64 base = 2; base <= 41; ++base) {
    if (!Int::Factorer::is_prime(base)) continue;
    Int x = pow_mod(Int(base), (n - 1) >> twos, n);
    if (x == 1) continue;
    for (Int k = 1; k < twos && x != n - 1; ++k) x = x * x % n;
    if (x != n - 1) return false;
  }
  return true;
}

// The nearest 2 or odd number that passes the test, going up or down from n.
template <class Int, class Test>
EULER_HD Int first_above(const Int& n, const Test& passes) {
  if (n < 2) return 2;
  if constexpr (HasTables<typename Int::Factorer>) {
    if (const u64 known = n <= max_u64 ? Int::Factorer::prime_after(to_u64(n)) : 0; known != 0)
      return Int(known);
  }
  Int odd = (n + 1) | 1;
  while (!passes(odd)) odd += 2;
  return odd;
}

template <class Int, class Test>
EULER_HD Int first_below(const Int& n, const Test& passes) {
  require_domain(n >= 3, "previous_prime(n) needs n >= 3");
  if (n == 3) return 2;
  Int odd = (n - 2) | 1;
  while (!passes(odd)) odd -= 2;
  return odd;
}

}  // namespace detail

// Exact. Domain: composites of any size, and primes below 3317044064679887385961981.
template <ExactInteger Int>
EULER_HD bool is_prime(const Int& n) {
  if (n < 0) return false;
  if (n <= max_u64) return Int::Factorer::is_prime(to_u64(n));
  bool passes = false;
  if constexpr (CheckedInteger<Int>) {
    passes = passes_miller_rabin(n.magnitude());
    if constexpr (SpotChecked<Int> && sizeof(n.magnitude()) > sizeof(u64)) {
      spot_check(Fact::primality, n, [&] {
        return n >= Int(first_unproved_prime()) || Int::Factorer::agrees_on(n.magnitude(), passes);
      });
    }
  } else {
    passes = detail::is_strong_probable_prime(n);
  }
  require_domain(!passes || n < Int(first_unproved_prime()),
                 "is_prime(n) can prove a prime only below 3317044064679887385961981");
  return passes;
}

// The least prime above n. Domain: that of is_prime.
template <ExactInteger Int>
EULER_HD Int next_prime(const Int& n) {
  return detail::first_above(n, [](const Int& odd) { return is_prime(odd); });
}

// The largest prime below n. Domain: n >= 3.
template <ExactInteger Int>
EULER_HD Int previous_prime(const Int& n) {
  return detail::first_below(n, [](const Int& odd) { return is_prime(odd); });
}

// The domain of all that follow is 1 <= n < 2^64.

// Calls visit(Int prime, Int exponent) for each prime factor, ascending.
template <ExactInteger Int, class Visit>
EULER_HD void for_each_factor(const Int& n, Visit visit) {
  static_assert(
      requires { visit(n, n); },
      "euler: for_each_factor hands out two Ints, since a built-in integer would wrap. "
      "Write [&](Int prime, Int exponent).");
  for (const PrimePower& part : detail::ascending_factors(n))
    visit(Int(part.prime), Int(part.exponent));
}

// Calls visit(Int divisor) for each divisor, 1 first and n last, but not in ascending order.
template <ExactInteger Int, class Visit>
EULER_HD void for_each_divisor(const Int& n, Visit visit) {
  static_assert(
      requires { visit(n); },
      "euler: for_each_divisor hands out an Int, since a built-in integer would wrap. "
      "Write [&](Int divisor).");
  // The exponents count up like an odometer. Entry i is the part that primes from the i-th on make.
  const Factors factors = detail::ascending_factors(n);
  Array<u32, 16> exponents{};
  Array<u64, 16> parts;
  for (u64& part : parts) part = 1;
  while (true) {
    visit(Int(parts[0]));
    u32 i = 0;
    for (; i < factors.size() && exponents[i] == factors[i].exponent; ++i) exponents[i] = 0;
    if (i == factors.size()) return;
    ++exponents[i];
    parts[i] *= factors[i].prime;
    for (u32 lower = 0; lower < i; ++lower) parts[lower] = parts[i];
  }
}

// How many of 1..n are coprime to n.
template <ExactInteger Int>
EULER_HD Int totient(const Int& n) {
  return Int(multiplicative<Totient, u64, typename Int::Factorer>(detail::factorable(n)));
}

template <ExactInteger Int>
EULER_HD Int divisor_count(const Int& n) {
  return Int(multiplicative<DivisorCount, u64, typename Int::Factorer>(detail::factorable(n)));
}

// n itself is one of the divisors.
template <ExactInteger Int>
EULER_HD Int divisor_sum(const Int& n) {
  return multiplicative<DivisorSum, Int, typename Int::Factorer>(detail::factorable(n));
}

// How many primes divide n: each once, or as often as it does.
template <ExactInteger Int>
EULER_HD Int omega(const Int& n) {
  return Int(detail::count_primes_of(n).distinct);
}

template <ExactInteger Int>
EULER_HD Int big_omega(const Int& n) {
  return Int(detail::count_primes_of(n).with_repeats);
}

// 0 if a square divides n, else -1 to the power omega(n).
template <ExactInteger Int>
EULER_HD Int moebius(const Int& n) {
  const detail::PrimeCounts counts = detail::count_primes_of(n);
  if (counts.distinct != counts.with_repeats) return 0;
  return counts.distinct % 2 == 0 ? Int(1) : Int(-1);
}

template <ExactInteger Int>
EULER_HD bool is_squarefree(const Int& n) {
  return moebius(n) != 0;
}

// The least k >= 1 with base^k = 1 modulo n. It divides phi(n), so take primes out of phi(n) for as
// long as the power stays 1. Domain: base is coprime to n.
template <ExactInteger Int>
EULER_HD Int multiplicative_order(const Int& base, const Same<Int>& n) {
  Int order = totient(n);
  require_domain(gcd(base, n) == 1, "multiplicative_order(a, m) needs gcd(a, m) = 1");
  for_each_factor(order, [&](const Int& prime, const Int& /*exponent*/) {
    while (order % prime == 0 && pow_mod(base, order / prime, n) == 1) order /= prime;
  });
  return order;
}

}  // namespace euler
