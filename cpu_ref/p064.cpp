#include "euler/cpu_ref/p064.hpp"

#include <cmath>

namespace euler::cpu_ref {

// What is left to expand always has the form (sqrt(n) + offset) / divisor. The period is over when
// the first such pair comes back.
u64 root_period(u64 n) {
  auto root = static_cast<u64>(std::sqrt(n)) + 1;
  while (root * root > n) --root;
  if (root * root == n) return 0;
  u64 offset = root;
  u64 divisor = n - root * root;
  for (u64 period = 1;; ++period) {
    const u64 term = (root + offset) / divisor;
    offset = term * divisor - offset;
    divisor = (n - offset * offset) / divisor;
    if (offset == root && divisor == n - root * root) return period;
  }
}

}  // namespace euler::cpu_ref
