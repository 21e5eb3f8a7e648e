// The Factorer of a user's search. In a share of each launch it checks what the library finds by
// testing single numbers, which is where its rare paths are. See common/spot_checks.hpp.
#pragma once

#include "euler/common/probable_primes.hpp"
#include "euler/engines/sieve/windows.hpp"

namespace euler {

struct BySpotCheckedSieve : BySieve {
  static constexpr bool has_spot_checks = true;

  EULER_SHORT static bool is_audited() { return windows_of_this_thread().findings != nullptr; }
  EULER_SHORT static bool is_checking() { return windows_of_this_thread().is_spot_checked; }

  // A thread that finds a fact broken leaves the number, plus 1, in that fact's place.
  EULER_HD static void report(Fact fact, u64 number) {
    store_any(&windows_of_this_thread().findings[static_cast<u8>(fact)], max(number + 1, u64{1}));
  }

  EULER_SHORT static void note_probable_prime() {
    u64* flag = windows_of_this_thread().probable_primes;
    if (flag != nullptr && load_any(flag) == 0) store_any(flag, 1);
  }

  // A sieve's answers and small numbers are too cheap to check here, and are left to the traces.
  EULER_SHORT static bool is_prime(u64 n) {
    return look_up_or(n, [n] { return checked_test(n); });
  }

  // Of a probable prime past 2^64. The base 3 settles nearly all, at a third of the cost. Past
  // the proof, a composite can be built to pass any fixed bases, so they are drawn from the number.
  template <class Word>
  EULER_LONG static bool confirms(Word n, bool verdict) {
    const bool has_proof = n < first_unproved_prime();
    if (has_small_factor(n)) return !verdict;
    const Montgomery<Word> ring(n);
    bool passes = true;
    EULER_ROLLED
    for (u32 i = 0; i < (verdict || has_proof ? 1 : 24) && passes; ++i)
      passes = passes_base(ring, i == 0 ? 3 : static_cast<u32>(scramble(low_half(n) + i)) | 2);
    return verdict == passes || (has_proof && verdict == passes_miller_rabin(static_cast<u128>(n)));
  }

  // Of a number that the candidates' own sieve has shown to be prime.
  EULER_SHORT static bool upholds_sieve(u64 n) { return is_lean || is_prime_otherwise(n, 1); }

  // Of a proved one.
  template <class Word>
  EULER_HD static bool agrees_on(Word n, bool verdict) {
    return verdict == theory::baillie_psw::passes(Checked<Word>(n));
  }

  template <class Visit>
  EULER_HD static void for_each_prime_power(u64 n, const Visit& visit) {
    FactorCell cell = windows_of_this_thread().cell_of(n);
    const bool is_sieved = cell.is_finished();
    if (!is_sieved) {
      leave_if_lean();
      cell = completed(cell, n);
    }
    if (!is_lean && is_checking()) [[unlikely]] {
      const bool is_tested = !is_sieved && windows_of_this_thread().far.factored == 0;
      if (is_tested || is_in_sample(n)) check(cell, n);
    }
    read(cell, n, visit);
  }

  // Fact::count, if the cell is right for the odd number n. These divisions are not the decoder's.
  EULER_HD static Fact broken_by(FactorCell cell, u64 n) {
    for (u64 last = 2; n > 1 || cell.has_primes();) {
      if (!cell.has_primes() && !cell.is_finished()) break;
      const u64 prime = cell.has_primes() ? cell.take_prime() : n;
      if (prime <= last || n % prime != 0) return Fact::product_of_factors;
      if (!is_prime_otherwise(prime)) return Fact::prime_factors;
      while (n % prime == 0) n /= prime;
      last = prime;
    }
    return Fact::count;
  }

 private:
  EULER_LONG static bool checked_test(u64 n) {
    const bool verdict = test(n);
    if (n >> 16 == 0 || !is_checking() || (!verdict && has_small_factor(n))) return verdict;
    // One base settles nearly all. With more, these threads would hold up the whole launch.
    if (verdict != is_prime_otherwise(n, 1) && verdict != is_prime_otherwise(n))
      report(Fact::primality, n);
    return verdict;
  }

  // Jim Sinclair's seven bases are exact below 2^64, and share only the 2 with is_prime.
  EULER_LONG static bool is_prime_otherwise(u64 n, u32 base_count = 7) {
    if (n < 11) return n == 2 || n == 3 || n == 5 || n == 7;
    if (n % 2 == 0 || n % 3 == 0 || n % 5 == 0 || n % 7 == 0) return false;
    static constexpr Array<u32, 7> bases{325, 2, 9375, 28'178, 450'775, 9'780'504, 1'795'265'022};
    const Montgomery<u64> ring(n);
    const int twos = trailing_zeros(n - 1);
    EULER_ROLLED
    for (u32 i = 0; i < base_count; ++i) {
      u64 x = ring.power(bases[i], (n - 1) >> twos);
      bool passes = x == ring.one() || x == 0;  // a base that n divides says nothing
      for (int k = 0; k < twos && !passes; ++k, x = ring.multiply(x, x))
        passes = x == n - ring.one();
      if (!passes) return false;
    }
    return true;
  }

  // A table's cell is a hundred times as quick to read as to check. So one in a thousand is
  // checked, in runs of neighbours, which a warp has at the same time.
  EULER_SHORT static bool is_in_sample(u64 n) {
    return static_cast<u32>(n / 64 + 1) * 0x9e37'79b9 >> 22 == 0;
  }

  EULER_LONG static void check(FactorCell cell, u64 n) {
    if (const Fact fact = broken_by(cell, n >> trailing_zeros(n)); fact != Fact::count)
      report(fact, n);
  }
};

}  // namespace euler
