#include "euler/cpu_ref/p056.hpp"

#include "euler/host/interrupt.hpp"

namespace euler::cpu_ref {

// Digit by digit, as on paper.
Outcome best_digit_sum_outcome(const Candidate& a, u64 limit) {
  std::vector<u8> digits{1};  // the lowest first
  const u64 factor = a.n();
  u64 best = 0;
  for (u64 b = 1; b < limit; ++b) {
    stop_if_interrupted();
    u64 carry = 0;
    u64 sum = 0;
    for (u64 i = 0; i < digits.size() || carry > 0; ++i) {
      if (i == digits.size()) digits.push_back(0);
      carry += digits[i] * factor;
      sum += digits[i] = carry % 10;
      carry /= 10;
    }
    best = max(best, sum);
  }
  return {best, best};
}

}  // namespace euler::cpu_ref
