#pragma once

#include "euler/model/reference.hpp"

namespace euler::cpu_ref {

// For each length, the least prime that is the sum of so many consecutive primes, or 0. One that is
// below the limit scores length * limit + prime.
std::vector<Outcome> prime_sum_outcomes(Range lengths, u64 limit);

// The prime of the longest run that scores; 0 if there is none.
BigInt longest_prime_sum(u64 limit);

}  // namespace euler::cpu_ref
