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
    const bool verdict = BySieve::is_prime(n);
    // A sieve's answers and small numbers are too cheap to check here, and are left to the traces.
    if (!windows_of_this_thread().primes.numbers.contains(n) && n >> 16 != 0 && is_checking() &&
        verdict != is_prime_otherwise(n))
      report(Fact::primality, n);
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
  // Jim Sinclair's seven bases are exact below 2^64, so this shares no bound with is_prime. A
  // Lucas test would be more unlike it, but takes registers from every caller.
  EULER_LONG static bool is_prime_otherwise(u64 n) {
    if (n < 11) return n == 2 || n == 3 || n == 5 || n == 7;
    if (n % 2 == 0 || n % 3 == 0 || n % 5 == 0 || n % 7 == 0) return false;
    constexpr Array<u32, 7> bases{2, 325, 9375, 28'178, 450'775, 9'780'504, 1'795'265'022};
    const Montgomery<u64> ring(n);
    const int twos = trailing_zeros(n - 1);
    for (const u32 base : bases) {
      u64 x = ring.power(base, (n - 1) >> twos);
      bool passes = x == ring.one() || x == 0;  // a base that n divides says nothing
      for (int k = 0; k < twos && !passes; ++k, x = ring.multiply(x, x))
        passes = x == n - ring.one();
      if (!passes) return false;
    }
    return true;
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
