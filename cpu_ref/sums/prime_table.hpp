// The primes up to some bound and the least factors up to another, by Eratosthenes on bytes.
#pragma once

#include <stop_token>
#include <vector>

#include "euler/common/range.hpp"

namespace euler::cpu_ref {

class PrimeTable {
 public:
  struct Extent {
    bool by_value;      // whether a number weighs itself, or 1
    u64 last_prime;     // the weight up to it must fit 64 bits
    u64 last_factored;  // at most that, and 2^30 less a block

    u64 bytes() const { return last_prime / 12 + last_factored; }
  };

  static constexpr u64 block_size = 1 << 18;

  // Throws Interrupted if it is asked to stop.
  PrimeTable(Extent extent, int threads, const std::stop_token& stop = {});

  u64 weigh(u64 n) const { return extent_.by_value ? n : 1; }

  // Of the odd primes up to v.
  u64 weight_up_to(u64 v) const;
  u64 count_before_block(u64 block) const { return blocks_[block].count_before; }

  std::vector<u64> odd_primes_in(Range numbers) const;

  // The sum over the odd primes p <= last of a hash of p and weight_up_to(p).
  u64 digest_up_to(u64 last) const;

  // Domain: n is odd.
  bool is_prime(u64 n) const {
    return (blocks_[n / block_size].bits[n % block_size / 128] >> n / 2 % 64 & 1) != 0;
  }

  // mu(n) times the least prime factor of n. Domain: n is odd, and n > 1.
  i64 signed_least(u64 n) const {
    const i64 entry = blocks_[n / block_size].signed_least[n % block_size / 2];
    return entry == -1 ? -static_cast<i64>(n) : entry;
  }

 private:
  struct Block {
    std::vector<u64> bits;            // a bit for each odd number
    std::vector<u64> weight_before;   // each four words, within the block
    std::vector<short> signed_least;  // -1 for a prime
    u64 count = 0;
    u64 count_before = 0;
    u64 total_before = 0;
    u64 digest = 0;
  };

  void sieve(u64 index, const std::vector<u64>& primes);
  void factor(u64 index, const std::vector<u64>& primes);
  u64 digest_of(u64 index, u64 last) const;

  Extent extent_;
  std::vector<Block> blocks_;
};

}  // namespace euler::cpu_ref
