#pragma once

#include "euler/engines/sieve/sieve.hpp"

namespace euler {

// A prime above a segment's size visits few segments, and should not be asked about each. So its
// place in the table is put into the *bucket* of each one that it does visit.
struct Buckets {
  const SievingPrime* primes = nullptr;
  u32* words = nullptr;  // for each segment a count, and room for as many places as it has numbers
  u32 size = 0;          // of a segment

  EULER_HD u32* of(u64 segment) const { return words + segment * (size + 1); }

  // Domain: the numbers are at most 2^13 segments.
  void fill(Device& device, u32 prime_count, Range numbers) const;
};

}  // namespace euler
