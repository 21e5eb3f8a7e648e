// How a kernel finds the FactorCell of a number, by its value.
#pragma once

#include "euler/engines/sieve/factor_tally.hpp"
#include "euler/gpu/atomics.hpp"

namespace euler {

// The numbers first, first + step, ...: `count` of them, all below 2^64.
struct FactorWindow {
  u64 first = 0;
  u64 count = 0;
  u64 inverse = 1;  // of the step's odd part, modulo 2^64
  u32 twos = 0;     // in the step
  const FactorCell* cells = nullptr;

  EULER_HD static FactorWindow of(u64 first, u64 step, u64 count) {
    const auto twos = static_cast<u32>(trailing_zeros(step));
    return {first, count, inverse_mod_2_64(step >> twos), twos, nullptr};
  }

  // An exact division by the step. The product and the rotation are one to one, so a number that
  // is not in the window gets `count` or more.
  EULER_SHORT u64 place_of(u64 n) const {
    const u64 product = (n - first) * inverse;
    return product >> twos | product << (64 - twos) % 64;
  }
};

// Any odd numbers, in a list with a hash table for its index. A warp's numbers are entered side by
// side, so only the index is read at random.
struct FarWindow {
  static constexpr u32 vacant = ~u32{0};
  static constexpr u32 most_probes = 32;  // past these a number is left out, which only costs time

  // A smaller number is quicker to factor than to look up.
  static constexpr u64 least = u64{1} << 18;

  u32* index = nullptr;  // places in the list; its size is mask + 1
  u64* numbers = nullptr;
  const FactorCell* cells = nullptr;
  u32* count = nullptr;  // it goes on past the capacity
  u32 mask = 0;
  u32 capacity = 0;
  u32 factored = 0;  // so many numbers have their cells

  // The empty cell, if it has no other.
  EULER_HD FactorCell cell_of(u64 n) const {
    if (factored == 0) return {};
    EULER_ROLLED
    for (u32 probe = 0; probe < most_probes; ++probe) {
      const u32 place = load_any(slot(n, probe));
      if (place == vacant) break;
      if (place < factored && numbers[place] == n) return cells[place];
    }
    return {};
  }

  // Two threads that ask for one number at once may both add it, which does no harm.
  EULER_HD void ask_for(u64 n) const {
    EULER_ROLLED
    for (u32 probe = 0; probe < most_probes; ++probe) {
      const u32 place = load_any(slot(n, probe));
      if (place == vacant) break;
      if (load_any(numbers + place) == n) return;
    }
    if (const u32 place = atomic_add(count, 1); place < capacity) enter(n, place);
  }

  EULER_HD void enter(u64 n, u32 place) const {
    store_any(numbers + place, n);
    EULER_ROLLED
    for (u32 probe = 0; probe < most_probes; ++probe) {
      if (atomic_replace(slot(n, probe), vacant, place) == vacant) return;
    }
  }

 private:
  EULER_HD u32* slot(u64 n, u32 probe) const { return index + ((scramble(n) + probe) & mask); }
};

}  // namespace euler
