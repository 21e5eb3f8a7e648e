#include "euler/cpu_ref/p095.hpp"

#include <set>

#include "euler/cpu_ref/p021.hpp"
#include "euler/cpu_ref/sieve.hpp"

namespace euler::cpu_ref {
namespace {

AliquotWalk walk_on(u64 start, u128 term, u64 limit) {
  std::set<u128> seen;
  for (; term > start && term <= limit; term = proper_divisor_sum(low_half(term))) {
    if (!seen.insert(term).second) return {};
  }
  return {term, term == start && !seen.empty() ? seen.size() + 1 : 0};
}

}  // namespace

AliquotWalk aliquot_walk(u64 start, u64 limit) {
  return walk_on(start, proper_divisor_sum(start), limit);
}

std::vector<Outcome> aliquot_outcomes(Range window, u64 limit) {
  std::vector<Outcome> outcomes;
  for (const u128 sum : divisor_sums(window)) {
    const u64 n = window.begin + outcomes.size();
    outcomes.push_back({sum - n, walk_on(n, sum - n, limit).cycle_length});
  }
  return outcomes;
}

}  // namespace euler::cpu_ref
