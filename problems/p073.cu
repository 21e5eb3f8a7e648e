// Problem 73: how many reduced fractions between 1/3 and 1/2 have a denominator up to the limit.
#include "euler/cpu_ref/p073.hpp"
#include "euler/engines/sums/difference_solver.hpp"
#include "euler/host/interrupt.hpp"
#include "euler/problems/problem.hpp"

namespace euler::p073 {
namespace {

constexpr auto explanation =
    R"(With denominators up to 7, the fractions in lowest terms strictly between 1/3 and 1/2 are 2/5 and
3/7. How many are there with denominators up to and including the limit L?

Plain: for each denominator, take the gcd with each numerator in range.

Tuned: the fractions in that range, reduced or not, are easy to count. Sorted by the factor g that
cancels, they are F(L) + F(L/2) + F(L/3) + ..., where F counts the reduced ones. So F(L) follows from
the values at the quotients L/g, of which there are only 2 sqrt(L). That is about L^(3/4) steps for
plain's L^2 / 12, and one CPU core beats the GPU.

Integer types: compare 3n with d, and 2n with d, as integers. In floating point 1/3 is rounded, and
an end slips in or out. The count passes 2^32 at a limit of 291169 and 2^64 near 1.9e10, so tuned
keeps it in 128 bits.)";

struct Fractions : UpToLimit {
  template <class Int>
  EULER_HD static Int value(Int d) {
    Int count = 0;
    for (Int n = d / 3 + 1; 2 * n < d; ++n) count += gcd(n, d) == 1;
    return count;
  }
};

// The denominator d has (d - 1) / 2 - d / 3 of them, each rounded down. Domain: v >= 1.
u128 all_fractions(u128 v) { return (v - 1) * (v - 1) / 4 - v * (v - 1) / 6; }

u128 reduced_fractions(Device& /*device*/, u64 x) {
  if (x == 0) return 0;
  // The quotients up to the root have a place each, and the larger ones that of their divisor.
  const u64 root = isqrt(x);
  std::vector<u128> small(root + 1);
  std::vector<u128> large(root + 1);
  const auto known = [&](u64 v) -> u128& { return v <= root ? small[v] : large[x / v]; };
  const auto find = [&](u64 v) {
    stop_if_interrupted();
    u128 count = all_fractions(v);
    for (u64 g = 2, next = 0; g <= v; g = next) {
      next = v / (v / g) + 1;  // the first factor with a smaller quotient
      count -= (next - g) * known(v / g);
    }
    known(v) = count;
  };
  for (u64 v = 1; v <= root; ++v) find(v);
  for (u64 divisor = root; divisor >= 1; --divisor) find(x / divisor);
  return known(x);
}

u128 by_reference(Device& /*device*/, u64 x) { return cpu_ref::fractions_up_to(x); }

const Registration registration([](Problem& problem) {
  problem.id = "73";
  problem.title = "Reduced fractions from 1/3 to 1/2";
  problem.limit.means = "denominators up to";
  problem.explanation = explanation;
  problem.limit.usual = 12'000;
  problem.limit.most = 100'000'000'000;
  problem.limit.most_for_plain = 2'000'000;
  problem.value.name =
      "how many reduced fractions strictly between 1/3 and 1/2 have the denominator n";
  problem.value.end = 1'000'001;
  problem.value.exercise = {2000, {}, 12'001};
  problem.tuned = by_difference({reduced_fractions, by_reference});
  problem.reference = each_value(cpu_ref::fractions_from_third_to_half);
  problem.reference.cost = [](u64 d) { return d < 1 << 24 ? 3e-7 : 5e-6; };
  problem.plain.cost = [](u64 d) { return 1e-8 * static_cast<double>(d); };
  problem.compiled = compile<Fractions>();
});

}  // namespace
}  // namespace euler::p073
