// How a team walks the multiples of the sieving primes through one segment in its own memory.
// Include this from .cu files only.
#pragma once

#include "euler/engines/sieve/sieve.hpp"
#include "euler/gpu/team.hpp"

namespace euler {

// Threads that part ways in a loop with atomics do not come together again by themselves, and
// each splinter of a warp then takes as long as the whole. Every thread of the team must call this.
EULER_HD inline void reunite_warp() {
#ifdef __CUDA_ARCH__
  __syncwarp();
#endif
}

// Calls visit(prime, i) for i = first(prime), first(prime) + prime, ... below `size`, for each
// prime. Visits of different primes to one cell may coincide. Domain: size, first(prime) < 2^30.
//
// The prime 3 has thousands of cells to visit, and a large prime one or none. So the team takes the
// primes in rounds and splits into ever smaller groups, one for each prime of the round, such that
// a thread has a handful of visits in every round.
template <class Item, class First, class Visit>
EULER_HD void for_each_multiple(Team team, DeviceSpan<Item> primes, u32 size, const First& first,
                                const Visit& visit) {
  constexpr u32 handful = 6;
  int group_bits = bit_length(team.size()) - 1;
  u32 rank = team.rank();
  u32 done = 0;
  while (done < primes.count) {
    const u32 smallest = primes.items[done].prime;
    while (group_bits > 0 && smallest * handful > size >> group_bits) --group_bits;
    if (group_bits == 0) break;
    const u32 groups = team.size() >> group_bits;
    if (const u32 group = rank >> group_bits; group < groups && done + group < primes.count) {
      const Item prime = primes.items[done + group];
      const u32 p = prime.prime;
      const u32 lane = rank - (group << group_bits);
      for (u32 i = first(prime) + lane * p; i < size; i += p << group_bits) visit(prime, i);
    }
    reunite_warp();
    done += groups;
    rank = team.size() - 1 - rank;  // so that the smallest prime does not always go to one warp
  }
  for (; done < primes.count; done += team.size()) {
    if (done + rank < primes.count) {
      const Item prime = primes.items[done + rank];
      for (u32 i = first(prime); i < size; i += prime.prime) visit(prime, i);
    }
    reunite_warp();
  }
}

// The same for a segment with a cell for each of these numbers.
template <class Visit>
EULER_HD void for_each_multiple(Team team, PrimeSpan primes, Range numbers, const Visit& visit) {
  for_each_multiple(
      team, primes, static_cast<u32>(numbers.size()),
      [&](const SievingPrime& prime) { return prime.gap_to_multiple(numbers.begin); }, visit);
}

}  // namespace euler
