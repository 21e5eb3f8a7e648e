#include "euler/cpu_ref/p012.hpp"

#include "euler/cpu_ref/sieve.hpp"

namespace euler::cpu_ref {

// The triangular number is the odd one of n and n + 1 times half the even one. These two are
// coprime, so their divisor counts multiply.
std::vector<Outcome> triangle_divisor_counts(Range window, u64 limit) {
  const Range odds{window.begin | 1, ((window.end - 1) | 1) + 1};
  const Range halves{(window.begin + 1) / 2, window.end / 2 + 1};
  const std::vector<u64> of_odd = divisor_counts(odds);
  const std::vector<u64> of_half = divisor_counts(halves);
  std::vector<Outcome> outcomes;
  for (u64 n = window.begin; n < window.end; ++n) {
    const u64 odd = n % 2 == 1 ? n : n + 1;
    const u64 even = n % 2 == 0 ? n : n + 1;
    const u64 count = of_odd[odd - odds.begin] * of_half[even / 2 - halves.begin];
    outcomes.push_back({count, count > limit ? count : 0});
  }
  return outcomes;
}

}  // namespace euler::cpu_ref
