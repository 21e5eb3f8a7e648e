// Runs of consecutive primes that are known by their ends and their sum, for problem 50.
#pragma once

#include "euler/common/primes.hpp"
#include "euler/engines/sums/sublinear.hpp"

namespace euler {

// The primes p with first <= p < end, both of which are primes too.
struct PrimeRun {
  u64 first = 2;
  u64 end = 2;
  u128 sum = 0;

  static u64 prime_after(u64 n) { return to_u64(next_prime(Checked64(n))); }

  void grow() { sum += std::exchange(end, prime_after(end)); }
  void drop_last() { sum -= end = to_u64(previous_prime(Checked64(end))); }
  void slide() {
    grow();
    sum -= std::exchange(first, prime_after(first));
  }
};

// The longest run from 2 whose sum is below the bound. The primes up to x add up to roughly x^2
// times a slowly changing factor, so each rescaling of x gains over a digit. Steps do the rest.
inline PrimeRun first_primes_below(Device& device, u64 bound) {
  constexpr u64 quicker_in_steps = 2000;
  PrimeRun run;
  for (u64 x = isqrt(bound); max(x, run.end) - min(x, run.end) > quicker_in_steps;) {
    run = {2, PrimeRun::prime_after(x),
           static_cast<u128>(sum_up_to(device, Summand::prime_value, x))};
    x = to_u64(isqrt(BigInt(x) * x * bound / run.sum));
  }
  while (run.sum < bound) run.grow();
  while (run.sum > 0 && run.sum >= bound) run.drop_last();
  return run;
}

}  // namespace euler
