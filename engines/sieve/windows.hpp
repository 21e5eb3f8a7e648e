// What a sieve knows of a window of numbers, as kernels read it. With it, is_prime(x) and the
// functions that factor x are look-ups for the x in the window, and tests of single numbers
// elsewhere.
#pragma once

#ifndef __CUDACC_RTC__
#include <cstring>
#endif

#include "euler/common/factor.hpp"
#include "euler/common/multiplicative.hpp"
#include "euler/engines/sieve/prime_window.hpp"
#include "euler/gpu/atomics.hpp"

namespace euler {

// An odd prime, with two constants that turn each division by it into a multiplication.
struct SievingPrime {
  u64 inverse;       // modulo 2^64
  u64 max_quotient;  // floor(2^64 / prime)
  u32 prime;
  u32 index;  // 0 for the prime 3

  // Multiplying by the inverse maps the multiples onto 0..max_quotient, so all else lands above.
  EULER_HD bool divides(u64 n) const { return n * inverse <= max_quotient; }
  EULER_HD u64 exact_quotient(u64 multiple) const { return multiple * inverse; }

  // How far above n the next multiple lies; 0 if n is one. The estimated quotient is at most 1 too
  // small, so the remainder is below 2 prime, and 32 bits hold it. Domain: prime < 2^31.
  EULER_HD u32 gap_to_multiple(u64 n) const {
    u32 remainder = static_cast<u32>(n) - static_cast<u32>(mul_high(n, max_quotient)) * prime;
    if (remainder > prime) remainder -= prime;
    return remainder == 0 ? 0 : prime - remainder;
  }
};

// The odd primes of one number, up to the square root of the window's end, in 16 bytes.
//
// The first 29 odd primes, 3 to 113, have a bit each. The others are listed by their index, in one
// slot of 16 bits or, from index 2^15 on, in two. Six slots suffice below 10^15: the product of the
// seven primes from 127 on is larger, and a prime that takes two slots is larger than 127^2.
struct alignas(16) FactorCell {
  static constexpr u32 small_primes = 29;
  static constexpr u32 slot_count = 6;
  static constexpr u32 continued = 1 << 15;  // set in the first of two slots

  u32 marks;  // the bits, and above them the number of slots in use
  Array<u16, slot_count> slots;
};

inline constexpr u64 factor_window_end = 1'000'000'000'000'000;

struct FactorWindow {
  Range numbers{};
  const FactorCell* cells = nullptr;
  const SievingPrime* primes = nullptr;

  template <class Visit>
  EULER_HD void for_each_prime_power(u64 n, const Visit& visit) const {
    // As one integer, the cell stays in registers, and the next slot is a shift away.
    const FactorCell stored = cells[n - numbers.begin];
    u128 cell = 0;
    memcpy(&cell, &stored, sizeof cell);  // NVRTC 12.0 has no bit_cast
    u32 bits = static_cast<u32>(cell) % (1U << FactorCell::small_primes);
    u32 slots_left = static_cast<u32>(cell) >> FactorCell::small_primes;
    cell >>= 32;
    const auto take_slot = [&] {
      const u32 slot = static_cast<u16>(cell);
      cell >>= 16;
      --slots_left;
      return slot;
    };

    const int twos = trailing_zeros(n);
    if (twos > 0) visit(PrimePower{2, static_cast<u32>(twos)});
    u64 rest = n >> twos;
    while (bits != 0 || slots_left > 0) {
      u32 index = 0;
      if (bits != 0) {
        index = trailing_zeros(bits);
        bits &= bits - 1;
      } else if (index = take_slot(); index >= FactorCell::continued) {
        index = (index - FactorCell::continued) << 16 | take_slot();
      }
      const SievingPrime prime = primes[index];
      u32 exponent = 1;
      for (rest = prime.exact_quotient(rest); prime.divides(rest) && exponent < 64; ++exponent)
        rest = prime.exact_quotient(rest);
      visit(PrimePower{prime.prime, exponent});
    }
    if (rest > 1) visit(PrimePower{rest, 1});
  }
};

// One of the functions of multiplicative.hpp, for each number.
struct ValueWindow {
  Range numbers{};
  const u64* values = nullptr;
};

// How often a sample of candidates asked about a nearby number that no window held.
struct Misses {
  u64 of_primes;
  u64 of_factors;
  Array<u64, function_tables> of_values;
};

struct Windows {
  Range nearby{};            // the numbers that windows would hold
  Misses* misses = nullptr;  // null unless this thread is in the sample
  PrimeWindow primes{};
  PrimeWindow small_primes{};

  // Where a FormSieve chose the candidates: its polynomials' values below this are prime.
  u64 proved_below = 0;

  u64* findings = nullptr;  // null unless the thread makes spot checks; one for each Fact
  FactorWindow factors{};
  Array<ValueWindow, function_tables> functions{};
};

// Those of the batch that this thread works on. A fold sets them before it evaluates anything.
EULER_HD inline Windows& windows_of_this_thread() {
#ifdef __CUDA_ARCH__
  __shared__ alignas(Windows) u8 memory[sizeof(Windows)];
  return *reinterpret_cast<Windows*>(memory);
#else
  thread_local constinit Windows windows;
  return windows;
#endif
}

// The Factorer of a search's checked integers.
struct BySieve {
  static constexpr bool has_tables = true;

  EULER_SHORT static u64 look_up(u32 table, u64 n) {
    const Windows& windows = windows_of_this_thread();
    const ValueWindow& window = windows.functions[table];
    if (window.numbers.contains(n)) return window.values[n - window.numbers.begin];
    if (is_counted(windows, n)) atomic_add(&windows.misses->of_values[table], 1);
    return 0;
  }

  EULER_HD static bool is_prime(u64 n) {
    const Windows& windows = windows_of_this_thread();
    if (windows.primes.numbers.contains(n)) return windows.primes.is_prime(n);
    if (n < windows.small_primes.numbers.end) return windows.small_primes.is_prime(n);
    if (is_counted(windows, n)) atomic_add(&windows.misses->of_primes, 1);
    return ByTesting::is_prime(n);
  }

  // The least prime above n, if a window shows it; else 0.
  EULER_HD static u64 prime_after(u64 n) {
    const Windows& windows = windows_of_this_thread();
    return (n < windows.small_primes.numbers.end ? windows.small_primes : windows.primes)
        .prime_after(n);
  }

  // Says that the real launch will factor n; see FactorPlanner::wants_asks().
  EULER_HD static void ask_ahead(u64 /*n*/) {}

  template <class Visit>
  EULER_HD static void for_each_prime_power(u64 n, const Visit& visit) {
    const Windows& windows = windows_of_this_thread();
    if (windows.factors.numbers.contains(n)) return windows.factors.for_each_prime_power(n, visit);
    count_miss_of_factors(windows, n);
    ByTesting::for_each_prime_power(n, visit);
  }

 protected:
  EULER_HD static void count_miss_of_factors(const Windows& windows, u64 n) {
    if (is_counted(windows, n)) atomic_add(&windows.misses->of_factors, 1);
  }

 private:
  EULER_HD static bool is_counted(const Windows& windows, u64 n) {
    return windows.misses != nullptr && windows.nearby.contains(n);
  }
};

}  // namespace euler
