#include "euler/cpu_ref/p009.hpp"

namespace euler::cpu_ref {
namespace {

// a^2 + b^2 = (p - a - b)^2 rearranges to (p - a)(p - b) = p^2 / 2. This goes through the divisors
// p - a of p^2 / 2 below p, one prime after another, and makes no use of Euclid's formula.
void try_divisors(u64 p, const Factors& factors, u32 next, u128 divisor, BigInt& best) {
  if (next == factors.size()) {
    const u128 half_square = u128{p} * p / 2;
    if (divisor * divisor <= half_square) return;
    const BigInt a = p - divisor;
    const BigInt b = p - half_square / divisor;
    if (const BigInt product = a * b * (p - a - b); product > best) best = product;
    return;
  }
  const auto [prime, exponent] = factors[next];
  const u32 copies = 2 * exponent - (prime == 2 ? 1 : 0);
  for (u32 i = 0; i <= copies && divisor < p; ++i, divisor *= prime)
    try_divisors(p, factors, next + 1, divisor, best);
}

}  // namespace

// By bisection.
Outcome other_leg_outcome(const Candidate& a, u64 perimeter) {
  const u64 rest = perimeter - a.n();
  const auto square = [](u64 side) { return u128{side} * side; };
  u64 b = 0;
  for (u64 too_long = rest / 2 + 1; too_long - b > 1;) {
    const u64 middle = (b + too_long) / 2;
    (square(a.n()) + square(middle) <= square(rest - middle) ? b : too_long) = middle;
  }
  const bool is_right = a.n() < b && square(a.n()) + square(b) == square(rest - b);
  return {b, is_right ? a[0] * b * (rest - b) : 0};
}

BigInt largest_side_product(u64 perimeter) {
  if (perimeter == 0 || perimeter % 2 != 0) return 0;
  BigInt best;
  try_divisors(perimeter, Textbook::factor(perimeter), 0, 1, best);
  return best;
}

}  // namespace euler::cpu_ref
