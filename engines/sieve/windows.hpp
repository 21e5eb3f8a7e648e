// What a sieve knows of a window of numbers, as kernels read it. With it, is_prime(x) and the
// functions that factor x are look-ups for the x in the window, and tests of single numbers
// elsewhere.
#pragma once

#include "euler/common/multiplicative.hpp"
#include "euler/engines/sieve/factor_windows.hpp"
#include "euler/engines/sieve/prime_window.hpp"

namespace euler {

// An odd prime, with two constants that turn each division by it into a multiplication.
struct SievingPrime {
  u64 inverse;       // modulo 2^64
  u64 max_quotient;  // floor(2^64 / prime)
  u32 prime;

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

// One of the functions of multiplicative.hpp, for each number.
struct ValueWindow {
  Range numbers{};
  const u64* values = nullptr;
};

inline constexpr u32 most_factor_windows = 8;

// Roughly how many modular products it takes to factor a number of this size.
EULER_HD inline u64 factoring_cost(u64 n) { return 100 + (u64{1} << bit_length(n) / 6); }

// A table of all primes from 0 on ends at a power of two, up to this one: 8 GiB.
inline constexpr u32 most_bits_of_all_primes = 37;

// How often a sample of candidates asked about a number that no window held.
struct Misses {
  u64 of_primes;                                          // nearby
  Array<u64, function_tables> of_values;                  // nearby
  Array<u64, most_factor_windows> of_windows;             // in each of those that are planned
  u64 far_products;                                       // what a FarWindow could have spared
  Array<u64, most_bits_of_all_primes + 1> of_far_primes;  // by the number's length in bits
};

struct SumTables;

struct Windows {
  Range nearby{};            // the numbers that windows would hold
  Misses* misses = nullptr;  // null unless this thread is in the sample
  PrimeWindow primes{};
  PrimeGaps small_primes{};
  PrimeWindow all_primes{};  // from 0 on

  // Where a FormSieve chose the candidates: its polynomials' values below this are prime.
  u64 proved_below = 0;

  u64* findings = nullptr;         // one for each Fact; null unless the launch is audited
  bool is_spot_checked = false;    // whether this thread checks the costly facts too
  u64* probable_primes = nullptr;  // null, or set by a thread that meets one past 2^64
  Array<ValueWindow, function_tables> functions{};

  // So many of the factor windows have cells, and so many are planned, those included.
  u32 sieved_factors = 0;
  u32 planned_factors = 0;
  Array<FactorWindow, most_factor_windows> factors{};
  FarWindow far{};
  bool takes_asks = false;

  const SumTables* sums = nullptr;  // see plain/running_sums.hpp

  // The empty cell, if no window has n.
  EULER_SHORT FactorCell cell_of(u64 n) const {
    for (u32 i = 0; i < sieved_factors; ++i) {
      if (const u64 place = factors[i].place_of(n); place < factors[i].count)
        return factors[i].cells[place];
    }
    return {};
  }

  EULER_HD bool shows_prime(u64 n) const {
    return primes.numbers.contains(n) && primes.is_prime(n);
  }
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

// A lean build gives a candidate up where it would have to test or factor a single number. Those
// calls cost a kernel a fifth of its speed in registers, even if it never makes them.
#ifdef EULER_LEAN
inline constexpr bool is_lean = true;
#else
inline constexpr bool is_lean = false;
#endif

EULER_SHORT void leave_if_lean() {
  if constexpr (is_lean) fail(Fault::out_of_domain, "no window holds the number");
}

// The Factorer of a search's checked integers.
struct BySieve {
  static constexpr bool has_tables = true;

  EULER_SHORT static u64 look_up(u32 table, u64 n) {
    const Windows& windows = windows_of_this_thread();
    const ValueWindow& window = windows.functions[table];
    if (window.numbers.contains(n)) return window.values[n - window.numbers.begin];
    if (is_counted(windows, n)) count_miss_of_value(table, n);
    return 0;
  }

  EULER_SHORT static bool is_prime(u64 n) {
    return look_up_or(n, [n] { return test(n); });
  }

  // The least prime above n, if a window shows it; else 0.
  EULER_HD static u64 prime_after(u64 n) {
    const Windows& windows = windows_of_this_thread();
    if (n < windows.small_primes.end) return n + 1 + windows.small_primes.gaps[n + 1];
    return windows.primes.prime_after(n);
  }

  // Says that the real launch will factor n; see FactorPlanner::wants_asks().
  EULER_HD static void ask_ahead(u64 n) {
    const Windows& windows = windows_of_this_thread();
    if (n == 0 || !windows.takes_asks) return;
    const FactorCell cell = windows.cell_of(n);
    if (cell.is_finished()) return;
    const u64 rest = cell.divide(n >> trailing_zeros(n), [](PrimePower) {});
    if (rest >= FarWindow::least && !windows.shows_prime(rest)) windows.far.ask_for(rest);
  }

  // Calls visit(PrimePower), for ascending primes. Domain: n >= 1.
  template <class Visit>
  EULER_HD static void for_each_prime_power(u64 n, const Visit& visit) {
    const FactorCell cell = windows_of_this_thread().cell_of(n);
    if (!cell.is_finished()) leave_if_lean();
    read(cell.is_finished() ? cell : completed(cell, n), n, visit);
  }

 protected:
  template <class Test>
  EULER_SHORT static bool look_up_or(u64 n, const Test& otherwise) {
    const Windows& windows = windows_of_this_thread();
    if (windows.primes.numbers.contains(n)) [[likely]]
      return windows.primes.is_prime(n);
    if (n < windows.small_primes.end) return windows.small_primes.gaps[n] == 0;
    if (n < windows.all_primes.numbers.end) return windows.all_primes.is_prime(n);
    leave_if_lean();
    return otherwise();
  }

  EULER_HD static bool test(u64 n) {
    const Windows& windows = windows_of_this_thread();
    if (is_counted(windows, n)) {
      atomic_add(&windows.misses->of_primes, 1);
    } else if (windows.misses != nullptr && n >> most_bits_of_all_primes == 0) {
      atomic_add(&windows.misses->of_far_primes[bit_length(n)], 1);
    }
    return ByTesting::is_prime(n);
  }

  // This calls nothing, so what `visit` gathers can stay in registers.
  template <class Visit>
  EULER_SHORT static void read(FactorCell cell, u64 n, const Visit& visit) {
    const int twos = trailing_zeros(n);
    if (twos > 0) visit(PrimePower{2, static_cast<u32>(twos)});
    u64 rest = cell.divide(n >> twos, visit);
    // A completed cell that is full has so many primes that the second largest is below 2^17.
    for (u32 odd = 3; !cell.is_finished() && u64{odd} * odd <= rest; odd += 2) {
      if (const u32 exponent = divide_out(rest, odd); exponent > 0)
        visit(PrimePower{odd, exponent});
    }
    if (rest > 1) visit(PrimePower{rest, 1});
  }

  // The cell of n, with the primes that other tables know or tests find. It is finished or full.
  EULER_LONG static FactorCell completed(FactorCell cell, u64 n) {
    const Windows& windows = windows_of_this_thread();
    PrimeTally tally;
    PrimePower largest{};  // it needs no room in the cell, unless it is repeated
    const auto note = [&](PrimePower power) {
      if (power.prime > largest.prime) {
        const PrimePower smaller = largest;
        largest = power;
        power = smaller;
      }
      if (power.prime != 0) tally.add(static_cast<u32>(power.prime));
    };
    const u64 odd = n >> trailing_zeros(n);
    u64 rest = cell.divide(odd, note);
    if (windows.shows_prime(rest)) return cell.finished();
    cell = rest >= FarWindow::least ? windows.far.cell_of(rest) : FactorCell{};
    if (rest == odd && cell.is_finished()) return cell;

    rest = cell.divide(rest, note);
    if (!cell.is_finished()) {
      if (windows.misses != nullptr) count_miss_of_factors(windows, n, rest);
      find_prime_powers(rest, note);
    } else if (rest > 1) {
      note({rest, 1});
    }
    if (largest.exponent > 1) tally.add(static_cast<u32>(largest.prime));
    return tally.cell(true);
  }

 private:
  EULER_HD static void count_miss_of_factors(const Windows& windows, u64 n, u64 rest) {
    if (rest >= FarWindow::least) atomic_add(&windows.misses->far_products, factoring_cost(rest));
    if (rest != n >> trailing_zeros(n)) return;  // a table had n, though not all of its primes
    EULER_ROLLED
    for (u32 i = 0; i < windows.planned_factors; ++i) {
      if (windows.factors[i].place_of(n) >= windows.factors[i].count) continue;
      if (i < windows.sieved_factors) return;
      atomic_add(&windows.misses->of_windows[i], 1);
    }
  }

  EULER_LONG static void count_miss_of_value(u32 table, u64 n) {
    const Windows& windows = windows_of_this_thread();
    if (!windows.shows_prime(n) && !windows.cell_of(n).is_finished())
      atomic_add(&windows.misses->of_values[table], 1);
  }

  EULER_HD static bool is_counted(const Windows& windows, u64 n) {
    return !is_lean && windows.misses != nullptr && windows.nearby.contains(n);
  }
};

}  // namespace euler
