#include "euler/cpu_ref/p072.hpp"

#include "euler/cpu_ref/sieve.hpp"

namespace euler::cpu_ref {

std::vector<Outcome> reduced_fractions(Range denominators, u64 /*limit*/) {
  std::vector<Outcome> outcomes;
  for (const u64 phi : totients(denominators)) outcomes.push_back({phi, phi});
  return outcomes;
}

}  // namespace euler::cpu_ref
