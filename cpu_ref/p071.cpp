#include "euler/cpu_ref/p071.hpp"

namespace euler::cpu_ref {

// It counts up from a numerator that is surely low enough, and compares crosswise.
Outcome left_fraction_outcome(u64 d) {
  u128 n = (d - 1) / 7 * 3;
  while ((n + 1) * 7 < u128{d} * 3) ++n;
  const u128 common_denominator = u128{d} * 7;
  return {n, 60 * common_denominator / (u128{d} * 3 - n * 7)};
}

}  // namespace euler::cpu_ref
