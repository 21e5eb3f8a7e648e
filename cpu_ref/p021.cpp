#include "euler/cpu_ref/p021.hpp"

#include <cmath>

#include "euler/cpu_ref/sieve.hpp"

namespace euler::cpu_ref {

u128 proper_divisor_sum(u64 n) { return divisor_sums({n, n + 1}).front() - n; }

double divisor_sum_cost(u64 n) {
  return 2e-7 + 1e-9 * std::sqrt(static_cast<double>(std::min(n, u64{1} << 36)));
}

std::vector<Outcome> amicable_outcomes(Range window, u64 /*limit*/) {
  std::vector<Outcome> outcomes;
  for (const u128 sum : divisor_sums(window)) {
    const u64 n = window.begin + outcomes.size();
    const u128 partner = sum - n;
    const bool amicable =
        partner != 0 && partner != n && proper_divisor_sum(low_half(partner)) == n;
    outcomes.push_back({partner, amicable ? n : 0});
  }
  return outcomes;
}

}  // namespace euler::cpu_ref
