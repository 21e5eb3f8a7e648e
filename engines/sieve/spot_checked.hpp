// The Factorer of a user's search. In a share of each launch it checks what the library finds by
// testing single numbers, which is where its rare paths are. See common/spot_checks.hpp.
#pragma once

#include "euler/common/probable_primes.hpp"
#include "euler/engines/sieve/windows.hpp"

namespace euler {

struct BySpotCheckedSieve : BySieve {
  static constexpr bool has_spot_checks = true;

  EULER_SHORT static bool is_checking() { return windows_of_this_thread().findings != nullptr; }

  // A thread that finds a fact broken leaves the number, plus 1, in that fact's place.
  EULER_HD static void report(Fact fact, u64 number) {
    store_any(&windows_of_this_thread().findings[static_cast<u8>(fact)], max(number + 1, u64{1}));
  }

  EULER_HD static bool is_prime(u64 n) {
    if (windows_of_this_thread().primes.numbers.contains(n)) return BySieve::is_prime(n);
    const bool verdict = BySieve::is_prime(n);
    if (is_checking() && verdict != is_prime_otherwise(n)) report(Fact::primality, n);
    return verdict;
  }

  // For a number past 2^64.
  template <class Word>
  EULER_HD static bool agrees_on(Word n, bool verdict) {
    return verdict == theory::baillie_psw::passes(Checked<Word>(n));
  }

  template <class Visit>
  EULER_HD static void for_each_prime_power(u64 n, const Visit& visit) {
    const Windows& windows = windows_of_this_thread();
    if (windows.factors.numbers.contains(n)) return windows.factors.for_each_prime_power(n, visit);
    count_miss_of_factors(windows, n);
    const Factors factors = factor(n);
    if (is_checking()) check(n, factors);
    for (const PrimePower& power : factors) visit(power);
  }

 private:
  // It shares no base and no bound with is_prime, and is known to be exact below 2^64.
  EULER_LONG static bool is_prime_otherwise(u64 n) {
    if (n > 1000) return theory::baillie_psw::passes(Checked64(n));
    u32 divisor = 2;
    while (divisor * divisor <= n && static_cast<u32>(n) % divisor != 0) ++divisor;
    return n >= 2 && divisor * divisor > n;
  }

  EULER_LONG static void check(u64 n, Factors factors) {
    u128 product = 1;
    for (const PrimePower& power : factors) {
      for (u32 k = 0; k < power.exponent && product <= n; ++k) product *= power.prime;
      if (!is_prime_otherwise(power.prime)) report(Fact::prime_factors, n);
    }
    if (product != n) report(Fact::product_of_factors, n);
  }
};

}  // namespace euler
