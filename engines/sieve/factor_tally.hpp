// The odd primes of a number while they are being found: in any order, and some perhaps twice.
#pragma once

#include "euler/engines/sieve/factor_cell.hpp"

namespace euler {

// Its seven words put the tallies of a warp in different banks of shared memory.
class PrimeTally {
 public:
  // Several threads may add at once, if `updater` has the atomic add and set_bits of a Team.
  template <class Updater>
  EULER_HD void add(u32 prime, const Updater& updater) {
    if (prime <= FactorCell::largest_small_prime) {
      updater.set_bits(&marks_, 1U << prime / 2);
    } else if (const u32 place = updater.add(&marks_, one_listed) / one_listed; place < room) {
      listed_[place] = prime;
    }
  }

  EULER_HD void add(u32 prime) { add(prime, Alone{}); }

  // Domain: no odd prime is missing below the largest that was added. With `is_whole`, they leave 1
  // or a prime.
  EULER_HD FactorCell cell(bool is_whole) const {
    FactorCell cell(marks_ % one_listed);
    if (marks_ / one_listed > room) return cell;  // which of them were lost is not known
    for (u32 prime = 0;;) {
      // The gaps to the primes that were taken wrap around, as do those to the zeros.
      u32 gap = ~prime;
      for (const u32 listed : listed_) gap = min(gap, listed - prime - 1);
      prime += gap + 1;
      if (prime == 0) return is_whole ? cell.finished() : cell;
      if (!cell.append(prime)) return cell;
    }
  }

 private:
  static constexpr u32 room = 6;
  static constexpr u32 one_listed = 2U << FactorCell::largest_small_prime / 2;

  struct Alone {
    EULER_HD static u32 add(u32* word, u32 amount) { return (*word += amount) - amount; }
    EULER_HD static void set_bits(u32* word, u32 bits) { *word |= bits; }
  };

  u32 marks_ = 0;  // the bits of the small primes, and above them a count of the others
  Array<u32, room> listed_{};
};

}  // namespace euler
