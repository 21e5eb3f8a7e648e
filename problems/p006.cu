// Problem 6: the square of 1 + 2 + ... + L, less the sum of the squares.
#include "euler/cpu_ref/p006.hpp"
#include "euler/problems/problem.hpp"

namespace euler::p006 {
namespace {

constexpr auto explanation =
    R"((1 + 2 + 3)^2 is 36, and 1 + 4 + 9 is 14, so they differ by 22. By how much do the square of the
sum and the sum of the squares differ for 1 to the limit L?

Plain: multiplied out, the square of the sum has each square once and each product of two different
numbers twice. The products of n with the numbers below it come to 2 n (1 + ... + (n - 1)), which is
n^2 (n - 1). Add that up for each n.

Tuned: the sum is L (L + 1) / 2, and that of the squares is L (L + 1) (2L + 1) / 6. Two formulas
beat any GPU.

Integer types: the answer is about L^4 / 4, so it passes 2^32 at a limit of 362 and 2^64 at 92682.
A single term passes 2^64 from n = 2642247, and plain then widens it. The formulas use big integers,
of up to 254 bits.)";

struct CrossTerms : UpToLimit {
  template <class Int>
  EULER_HD static Int value(Int n) {
    return n * n * (n - 1);
  }
};

BigInt two_formulas(u64 limit) {
  const BigInt last = limit;
  const BigInt sum = last * (last + 1) / 2;
  return sum * sum - last * (last + 1) * (2 * last + 1) / 6;
}

const Registration registration([](Problem& problem) {
  problem.id = "6";
  problem.title = "Square of the sum, less the squares";
  problem.limit.means = "numbers up to";
  problem.explanation = explanation;
  problem.limit.usual = 100;
  problem.limit.most_for_plain = 1'000'000'000'000;
  problem.value.name = "n^2 (n - 1), which is what n adds to the difference";
  problem.value.end = 2'642'247;
  problem.value.exercise = {101, {{1291, "the first value past 2^31", "wrap-32"}}, 101};
  problem.tuned =
      Shortcut{.solve = on_host(two_formulas),
               .audit = recomputed_by(cpu_ref::square_difference, "from a table of differences"),
               .zero_is_an_answer = true};
  problem.reference = each_value(cpu_ref::square_difference_step);
  problem.reference.cost = [](u64 n) { return n < u64{1} << 32 ? 1e-7 : 5e-7; };
  problem.compiled = compile<CrossTerms>();
});

}  // namespace
}  // namespace euler::p006
