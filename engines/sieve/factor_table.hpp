// Factors the values of a polynomial at one range of arguments after another.
#pragma once

#include "euler/engines/sieve/roots.hpp"

namespace euler {

class FactorTable {
 public:
  // About how much memory the table and its cells take.
  static constexpr u64 bytes_per_number = sizeof(FactorCell) + 8;

  // Domain: the degree is at least 1, and the content is below 2^64.
  FactorTable(Device& device, const Polynomial& polynomial);

  // Fills a cell for each argument with the odd primes up to `depth`. Returns whether that was deep
  // enough to finish them, which it then did unless they are full.
  // Domain: at most 2^30 arguments, whose values are below 2^64; 53 <= depth < 2^32.
  bool sieve(Range arguments, u64 depth, FactorCell* cells);

  const Polynomial& polynomial() const { return polynomial_; }
  const Roots& roots() const { return roots_; }

  // A small prime, made ready for the arguments at hand.
  struct AimedRoot {
    u32 prime;
    u32 reciprocal;  // floor(2^32 / prime)
    u32 lag;         // how far the first argument is past a multiple's
  };

  // A large prime's visit to a cell of some segment.
  struct alignas(8) Hit {
    u32 cell;
    u32 prime;
  };

 private:
  void sort_roots(u64 depth, u64 segment);

  Device* device_;
  Polynomial polynomial_;
  Factors of_content_;
  Roots roots_;
  Array<u64, 3> tier_ends_{};
  Array<DeviceSpan<Root>, 3> tiers_{};  // the odd primes up to each of those
  Buffer<AimedRoot> aimed_;
  Buffer<u32> hit_counts_;
  Buffer<Hit> hits_;
};

}  // namespace euler
