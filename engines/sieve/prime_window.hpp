#pragma once

#include "euler/common/range.hpp"

namespace euler {

// For each number up to and including `end`, how far it is to a prime: 0 at one, 3 at 8.
struct PrimeGaps {
  const u8* gaps = nullptr;
  u64 end = 0;
};

// Bit i stands for the i-th odd number of the window, and is set for a prime.
struct PrimeWindow {
  Range numbers{};
  const u32* bits = nullptr;

  EULER_HD bool is_prime(u64 n) const {
    const u64 offset = n - numbers.begin;
    const u32 word = n % 2 == 0 ? 0 : bits[static_cast<u32>(offset / 64)];
    return (word >> static_cast<u32>(offset) / 2 % 32 & 1) != 0 || n == 2;
  }

  // The least prime above n, if the window holds both; else 0.
  EULER_HD u64 prime_after(u64 n) const {
    if (!numbers.contains(n) || n < 2) return 0;
    const u64 first_odd = numbers.begin | 1;
    const u64 next = (n + 2 - first_odd) / 2;
    const auto words = static_cast<u32>((numbers.end / 2 - numbers.begin / 2 + 31) / 32);
    u32 wanted = ~u32{0} << next % 32;
    for (auto word = static_cast<u32>(next / 32); word < words; ++word, wanted = ~u32{0}) {
      if (const u32 found = bits[word] & wanted; found != 0)
        return first_odd + 64 * u64{word} + 2 * trailing_zeros(found);
    }
    return 0;
  }
};

}  // namespace euler
