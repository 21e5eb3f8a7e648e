#include "euler/cpu_ref/p094.hpp"

#include <set>
#include <utility>

#include "euler/common/arithmetic.hpp"

namespace euler::cpu_ref {

// By Heron's formula, which gives the square of four times the area.
Outcome almost_equilateral_outcome(u64 perimeter) {
  for (const int difference : {-1, 1}) {
    const BigInt a = (BigInt(perimeter) - difference) / 3;
    const BigInt c = a + difference;
    if (a + a + c != perimeter || c <= 0 || c >= a + a) continue;
    const BigInt heron = (a + a + c) * (a + a - c) * c * c;
    const BigInt four_areas = isqrt(heron);
    const bool is_whole = four_areas * four_areas == heron && four_areas % 4 == 0;
    return {four_areas / c, is_whole ? perimeter : 0};
  }
  return {0, 0};
}

// For a hit, half the perimeter is within 1 of the numerator of a convergent of the root of 3,
// whose continued fraction is 1; 1, 2, 1, 2, ... So the definition is tried around each.
BigInt heronian_perimeter_sum(u64 limit) {
  std::set<u128> perimeters;
  for (u128 before = 1, numerator = 2, term = 2; numerator - 1 <= limit; term = 3 - term) {
    perimeters.insert({2 * numerator - 2, 2 * numerator, 2 * numerator + 2});
    before = std::exchange(numerator, term * numerator + before);
  }
  BigInt sum;
  for (const u128 perimeter : perimeters) {
    if (perimeter <= limit) sum += almost_equilateral_outcome(low_half(perimeter)).score;
  }
  return sum;
}

}  // namespace euler::cpu_ref
