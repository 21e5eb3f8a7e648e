// The references of problems 7, 10 and 72, and of `euler compute`.
#pragma once

#include "euler/model/reference.hpp"

namespace euler::cpu_ref {

// The value says whether n is prime. So does the score of the first; that of the second is n or 0.
std::vector<Outcome> prime_marks(Range window, u64 limit);
std::vector<Outcome> prime_outcomes(Range window, u64 limit);

// phi(n), which is how many reduced proper fractions have the denominator n; and mu(n).
std::vector<Outcome> totient_outcomes(Range window, u64 limit);
std::vector<Outcome> moebius_outcomes(Range window, u64 limit);

// The same for `count` numbers from `first` on, added up. Domain: 2^32 <= first, and they end below
// 3e24, as far as a test of primality is a proof.
BigInt wide_primes(u128 first, u64 count, bool by_value);
BigInt wide_totients(u128 first, u64 count);
BigInt wide_moebius(u128 first, u64 count);

// Rough seconds that those take for one number near n.
double prime_outcome_cost(u64 n);
double factored_outcome_cost(u64 n);

// The k-th prime; 0 for k = 0.
BigInt nth_prime(u64 k, int threads);

// Roughly how long one core needs for that.
double nth_prime_seconds(u64 k);

}  // namespace euler::cpu_ref
