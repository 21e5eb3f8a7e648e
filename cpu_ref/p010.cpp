#include "euler/cpu_ref/p010.hpp"

#include "euler/cpu_ref/sieve.hpp"

namespace euler::cpu_ref {

std::vector<Outcome> prime_outcomes(Range window, u64 /*limit*/) {
  std::vector<Outcome> outcomes(window.size());
  for (const u64 prime : primes_in(window)) outcomes[prime - window.begin] = {1, prime};
  return outcomes;
}

double prime_outcome_cost(u64 n) { return n < u64{1} << 40 ? 5e-8 : 2e-6; }

}  // namespace euler::cpu_ref
