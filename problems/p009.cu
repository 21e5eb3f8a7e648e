// Problem 9: the largest product of the sides of a right triangle whose perimeter is the limit.
#include "euler/cpu_ref/p009.hpp"
#include "euler/problems/divisors.hpp"
#include "euler/problems/problem.hpp"

namespace euler::p009 {
namespace {

constexpr auto explanation =
    R"(The right triangle 3, 4, 5 has the perimeter 12, and its sides multiply to 60. Which is the
largest product a b c for integer sides a < b < c that add up to the limit L? The perimeter 60 has
two triangles, and 14 has none.

Plain: a is below L / 3, and it settles the others. Putting c = L - a - b into a^2 + b^2 = c^2 gives
b = L (L - 2a) / (2 (L - a)). Round that down, and see whether the triangle is right.

Tuned: by Euclid's formula the sides are k (m^2 - n^2), 2 k m n and k (m^2 + n^2), with m + n odd
and coprime to m. The perimeter is then 2 k m (m + n), so only divisors of L / 2 need be tried. One
CPU core beats the GPU at that, and reaches every 64-bit limit.

Integer types: the product is about L^3 / 30, and passes 2^64 near a limit of 8 million. Plain
widens it to 128 bits, and tuned forms it as a big integer.)";

struct Triangle {
  Constant perimeter;

  explicit Triangle(Setup& setup) : perimeter(setup.limit()) {}

  static auto candidates(const BigInt& limit) { return over::naturals(1, limit / 3 + 1); }

  template <class Int>
  EULER_HD Int value(Int a) const {
    return perimeter * (perimeter - 2 * a) / (2 * (perimeter - a));
  }

  template <class Int>
  EULER_HD Int score(Int a, Int b) const {
    const Int c = perimeter - a - b;
    return a < b && a * a + b * b == c * c ? a * b * c : 0;
  }
};

// The largest divisor of n that shares no factor with `other`.
u64 coprime_part(u64 n, u64 other) {
  for (u64 shared = gcd(n, other); shared > 1; shared = gcd(n, shared)) n /= shared;
  return n;
}

// No side passes the perimeter, so only their product needs more than 64 bits.
BigInt euclid_over_divisors(u64 limit) {
  if (limit == 0 || limit % 2 != 0) return 0;
  const u64 half = limit / 2;
  BigInt best;
  for (const u64 m : divisors_of(half)) {
    if (m > half / m) continue;
    for (const u64 m_plus_n : divisors_of(coprime_part(half / m, 2 * m))) {
      if (m_plus_n <= m || m_plus_n >= 2 * m) continue;
      const u64 n = m_plus_n - m;
      const u64 k = half / m / m_plus_n;
      best = max(best, BigInt(k * (m * m - n * n)) * (2 * k * m * n) * (k * (m * m + n * n)));
    }
  }
  return best;
}

const Registration registration([](Problem& problem) {
  problem.id = "9";
  problem.title = "Product of a right triangle's sides";
  problem.limit.means = "the perimeter";
  problem.explanation = explanation;
  problem.limit.usual = 1000;
  problem.limit.most_for_plain = 1'000'000'000'000;
  problem.keep = Keep::maximum;
  problem.answer = first_score;
  problem.limit.why_fixed = "the limit is the perimeter";
  problem.value.name = "the largest b for which n^2 + b^2 <= (1000 - n - b)^2";
  problem.value.end = 334;
  problem.tuned = Shortcut{
      .solve = on_host(euclid_over_divisors),
      .audit = recomputed_by(cpu_ref::largest_side_product, "from the divisors of L^2 / 2")};
  problem.reference.of_candidate = cpu_ref::other_leg_outcome;
  problem.reference.cost = [](u64 /*a*/) { return 2e-7; };
  problem.compiled = compile<Triangle>();
});

}  // namespace
}  // namespace euler::p009
