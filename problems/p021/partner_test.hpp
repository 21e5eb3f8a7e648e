// Whether the divisors of m add up to a given target, nearly always decided without factoring m.
//
// Take the small primes out of m. The divisor sum of that part is then known, and the divisor sum
// of the rest must make up the target. Three things can rule that out:
//   - the known sum does not divide the target;
//   - the rest is too large: its divisor sum is more than itself;
//   - the rest is too small: with no small primes, its divisor sum is little more than itself.
// The last two leave an interval that narrows with every prime tried.
#pragma once

#include <cmath>

#include "euler/engines/sieve/sieve.hpp"

namespace euler {

struct PartnerTest {
  static constexpr u32 primes_per_round = 4;
  static constexpr u32 rounds = 12;

  // What holds of the rest after a round.
  struct Bounds {
    u64 prime_below;    // a rest below this is 1 or a prime
    double most_ratio;  // of its divisor sum to itself
  };

  const SievingPrime* primes;
  const Bounds* bounds;

  // The two size tests alone, after two rounds, in a form that all threads of a warp run alike.
  // False only if the sum differs. It asks only whether a prime divides m, not how often, and
  // brackets the ratio of m's divisor sum to m. The margins outweigh twenty roundings of 6e-8.
  EULER_HD bool is_plausible(u64 m, u64 target) const {
    const auto residue = static_cast<u32>(m % (9 * 5 * 7 * 11 * 13 * 17 * 19 * 23));
    const auto power_of_two = static_cast<float>(m & (0 - m));
    const float from_twos = 2 * power_of_two - 1;
    float least = from_twos * 0.99999F;
    float most = from_twos * 1.00001F * static_cast<float>(bounds[1].most_ratio);
    const auto allow_for = [&](u32 divisor, float at_least, float at_most) {
      if (residue % divisor != 0) return;
      least *= at_least;
      most *= at_most;
    };
    allow_for(3, 4.0F / 3, 4.0F / 3);
    allow_for(9, 13.0F / 12, 9.0F / 8);
    const auto allow_for_primes = [&](auto... prime) {
      (allow_for(prime, (prime + 1.0F) / prime, prime / (prime - 1.0F)), ...);
    };
    allow_for_primes(5, 7, 11, 13, 17, 19, 23);
    const float scaled_target = static_cast<float>(target) * power_of_two;
    return least * static_cast<float>(m) <= scaled_target &&
           scaled_target <= most * static_cast<float>(m);
  }

  // False only if the sum differs. Domain: 1 <= m <= the tables' largest, and target < 2^52.
  EULER_HD bool may_equal(u64 m, u64 target) const {
    const int twos = trailing_zeros(m);
    u64 rest = m >> twos;
    u64 known = (u64{2} << twos) - 1;
    for (u32 round = 0; round < rounds; ++round) {
      for (u32 k = 0; k < primes_per_round; ++k)
        take_out(primes[round * primes_per_round + k], rest, known);
      if (rest < bounds[round].prime_below) return target == known * (rest == 1 ? 1 : rest + 1);
      // Far quicker than an integer division. Below 2^52 the quotient is whole just when the true
      // one is, and then it is exact.
      const double needed = static_cast<double>(target) / static_cast<double>(known);
      const auto size = static_cast<double>(rest);
      if (needed != ::floor(needed) || needed <= size || needed > bounds[round].most_ratio * size)
        return false;
    }
    return true;
  }

 private:
  EULER_HD static void take_out(const SievingPrime& prime, u64& rest, u64& known) {
    for (const u64 before = known; prime.divides(rest); rest = prime.exact_quotient(rest))
      known = known * prime.prime + before;
  }
};

class PartnerTables {
 public:
  PartnerTables(Device& device, u64 largest) : table_(device) {
    constexpr u64 bound = 1000;  // well past the primes of all rounds
    primes_ = table_.up_to(bound).items;
    const std::vector<u64> primes = primes_in(device, {3, bound + 1});
    std::vector<PartnerTest::Bounds> bounds(PartnerTest::rounds);
    for (u64 round = 0; round < bounds.size(); ++round) {
      const u64 tried = (round + 1) * PartnerTest::primes_per_round;
      bounds[round] = {(primes[tried - 1] + 2) * (primes[tried - 1] + 2),
                       most_ratio(primes, tried, largest)};
    }
    bounds_ = Buffer<PartnerTest::Bounds>(device, bounds);
  }

  PartnerTest test() const { return {primes_, bounds_.data()}; }

 private:
  // Any power of p multiplies the ratio by less than p / (p - 1). So no number does better than
  // the smallest untried primes, as many as fit into `largest`. The margin outweighs all rounding.
  static double most_ratio(const std::vector<u64>& primes, u64 tried, u64 largest) {
    double ratio = 1 + 1e-12;
    for (u64 room = largest, i = tried;; ++i) {
      const u64 prime = primes[i];
      if (prime > room) return ratio;
      room /= prime;
      ratio *= static_cast<double>(prime) / static_cast<double>(prime - 1);
    }
  }

  SievingPrimes table_;
  const SievingPrime* primes_;
  Buffer<PartnerTest::Bounds> bounds_;
};

}  // namespace euler
