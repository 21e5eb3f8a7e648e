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
    read_cells(n, visit, [n](u64 number, FactorCell cell, bool is_sieved) {
      if (is_checking() && (!is_sieved || is_in_sample(n))) [[unlikely]]
        check(n, number, cell);
    });
  }

 private:
  // Jim Sinclair's seven bases are exact below 2^64, and share only the first with is_prime.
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

  // A sieve's cell is a hundred times as quick to read as to check. So one in a thousand is
  // checked, in runs of neighbours, which a warp has at the same time.
  EULER_SHORT static bool is_in_sample(u64 n) {
    return static_cast<u32>(n / 64 + 1) * 0x9e37'79b9 >> 22 == 0;
  }

  // The cell is that of `number`, a divisor of n. These divisions are not the decoder's.
  EULER_LONG static void check(u64 n, u64 number, FactorCell cell) {
    u64 last = 2;
    while (cell.has_primes()) {
      const u64 prime = cell.take_prime();
      if (prime <= last || number % prime != 0) return report(Fact::product_of_factors, n);
      if (!is_prime_otherwise(prime)) report(Fact::prime_factors, n);
      while (number % prime == 0) number /= prime;
      last = prime;
    }
    if (cell.is_finished() && number > 1 && (number < last || !is_prime_otherwise(number)))
      report(Fact::prime_factors, n);
  }
};

}  // namespace euler
