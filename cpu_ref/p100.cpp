#include "euler/cpu_ref/p100.hpp"

#include <utility>

namespace euler::cpu_ref {

// By bisection, on the numbers of pairs.
Outcome blue_disc_outcome(u64 discs) {
  const auto pairs = [](u64 n) { return u128{n} * (n - 1) / 2; };
  u64 blue = 1;
  for (u64 step = u64{1} << (bit_length(discs) - 1); step > 0; step /= 2) {
    if (step <= discs - blue && 2 * pairs(blue + step) <= pairs(discs)) blue += step;
  }
  return {blue, 2 * pairs(blue) == pairs(discs) ? blue : 0};
}

// For a hit, (2 discs - 1) / (2 blue - 1) is so close to the root of 2 that it is a convergent of
// its continued fraction 1; 2, 2, 2, ... So the definition is tried on each.
BigInt next_even_chance(u64 limit) {
  for (BigInt top = 3, bottom = 2, last_top = 1, last_bottom = 1;;) {
    last_top = std::exchange(top, 2 * top + last_top);
    last_bottom = std::exchange(bottom, 2 * bottom + last_bottom);
    const BigInt discs = (top + 1) / 2;
    const BigInt blue = (bottom + 1) / 2;
    if (discs > limit && 2 * blue * (blue - 1) == discs * (discs - 1)) return blue;
  }
}

}  // namespace euler::cpu_ref
