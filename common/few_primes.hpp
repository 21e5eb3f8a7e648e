// Shows that a number has too few primes, without factoring it.
//
// If n has no prime below 32, and is below 32^10, then it has fewer than 10. So where a search
// wants far more primes than numbers usually have, a few trial divisions settle nearly all of them.
#pragma once

#include "euler/common/factor_wide.hpp"

namespace euler {

enum class Repeats : u8 { count_once, count_each };

// True only if n has fewer than `wanted` primes; false if it cannot tell. Domain: n >= 1.
template <Repeats Counting, class Word>
EULER_HD bool shows_fewer_primes(Word n, int wanted) {
  constexpr u32 tried = 256;
  constexpr u32 in_a_group = 8;
  static constexpr auto primes = first_odd_primes<tried + 1>();

  const int twos = trailing_zeros(n);
  n = n >> twos;
  wanted -= Counting == Repeats::count_each ? twos : min(twos, 1);
  for (u32 first = 0;; first += in_a_group) {
    const int bits = bit_length(n);
    if (bits <= wanted * (bit_length(primes[first].prime) - 1)) return true;
    // Not even the last prime would settle it, and those on the way hardly ever help.
    if (first == tried || bits > wanted * bit_length(primes[tried].prime)) return false;

    // The threads of a warp first test together, and then each takes out its own primes.
    u32 dividing = 0;
    for (u32 i = 0; i < in_a_group; ++i)
      dividing |= detail::is_multiple(n, primes[first + i]) ? 1U << i : 0;
    for (; dividing != 0; dividing &= dividing - 1) {
      const TrialPrime& small = primes[first + trailing_zeros(dividing)];
      const Word inverse = wrapping_inverse(Word{small.prime});
      int exponent = 0;
      for (; detail::is_multiple(n, small); n = n * inverse) ++exponent;
      wanted -= Counting == Repeats::count_each ? exponent : 1;
    }
  }
}

}  // namespace euler
