#include "euler/cpu_ref/p066.hpp"

#include <cstdlib>
#include <utility>

#include "euler/host/interrupt.hpp"
#include "euler/model/auditor.hpp"

namespace euler::cpu_ref {

// Bhaskara's cyclic method. From x^2 - d y^2 = k, and an m for which k divides x + m y, it goes on
// to (m x + d y) / |k| and (x + m y) / |k|, whose right side is (m^2 - d) / k. Those m are the ones
// for which k divides their sum with the m before, and it takes the one with m^2 nearest d.
Outcome pell_outcome(u64 d) {
  const auto n = static_cast<i64>(d);
  i64 root = 0;
  while ((root + 1) * (root + 1) <= n) ++root;
  if (root * root == n) return {0, 0};
  BigInt x = 1;
  BigInt y = 0;
  i64 k = 1;
  i64 m = 0;
  do {
    stop_if_interrupted();
    const i64 size = std::abs(k);
    m = root - (root + m) % size;
    if (m <= 0 || (m + size) * (m + size) - n < n - m * m) m += size;
    x = (m * x + n * std::exchange(y, (x + m * y) / size)) / size;
    k = (m * m - n) / k;
  } while (k != 1);
  return {x % (BigInt(1) << 64), x};
}

void audit_pell_lengths(const std::vector<Hit>& lengths, u64 most_error, const Result& winner) {
  for (const auto& [d, bits] : lengths) {
    const BigInt x = pell_outcome(d).score;
    require(bits <= x.bits() + most_error && x.bits() <= bits + most_error, "for D = ", d,
            " the solver has about ", bits, " bits and the reference ", x.bits());
    require(!winner.hits.empty() && x <= winner.hits.back().score,
            "the reference finds a greater x at D = ", d);
  }
}

}  // namespace euler::cpu_ref
