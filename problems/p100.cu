// Problem 100: the blue discs in the first box past the limit that gives two blue half the time.
#include "euler/cpu_ref/p100.hpp"
#include "euler/problems/problem.hpp"

namespace euler::p100 {
namespace {

constexpr auto explanation =
    R"(Draw two discs from a box of 21, of which 15 are blue. Both are blue with the chance 15/21 * 14/20,
which is exactly a half. How many are blue in the first such box of more discs than the limit?

Plain: for each number n of discs past the limit, an integer root gives the largest b with
2b (b - 1) <= n (n - 1). Stop where the two are equal.

Tuned: they are equal just when x = 2n - 1 and y = 2b - 1 have x^2 - 2y^2 = -1. Each solution of
this Pell equation gives the next, (3x + 4y, 2x + 3y). One CPU core takes 26 steps at most, where
plain has 70 billion boxes to try at the puzzle's own limit.

Integer types: n (n - 1) passes 2^64 at n = 2^32 + 1, so plain does the puzzle in 128 bits. At the
largest limit the answer itself has 65.)";

// A box needs two discs to draw from.
struct EvenChance {
  static auto candidates(const BigInt& limit) {
    return over::naturals(min(max(limit + 1, 2), max_u64), max_u64);
  }

  template <class Int>
  EULER_HD static Int value(Int n) {
    return (isqrt(2 * n * (n - 1) + 1) + 1) / 2;
  }

  template <class Int>
  EULER_HD static Int score(Int n, Int blue) {
    return 2 * blue * (blue - 1) == n * (n - 1) ? blue : 0;
  }
};

BigInt by_pell_equation(u64 limit) {
  for (BigInt x = 7, y = 5;; y = 2 * std::exchange(x, 3 * x + 4 * y) + 3 * y) {
    if ((x + 1) / 2 > limit) return (y + 1) / 2;
  }
}

const Registration registration([](Problem& problem) {
  problem.id = "100";
  problem.title = "Two blue discs, half the time";
  problem.limit.means = "more discs than";
  problem.explanation = explanation;
  problem.limit.usual = 1'000'000'000'000;
  problem.limit.most_for_plain = 1'000'000'000'000;
  problem.limit.why_fixed = "the limit decides where the search begins";
  problem.keep = Keep::first_hit;
  problem.answer = first_score;
  // Each such box is under six times the one before.
  problem.expected_end = [](u64 limit) { return to_u64(min(6 * BigInt(limit) + 5, max_u64 - 1)); };
  problem.value.name = "the most blue discs among n for which two are blue half the time at most";
  problem.value.exercise = {.limit = {},
                            .edges = {{1'070'379'110'497, "the puzzle's own box", "wrap-64"}}};
  problem.tuned = Shortcut{.solve = on_host(by_pell_equation),
                           .audit = recomputed_by(cpu_ref::next_even_chance,
                                                  "from the continued fraction of the root of 2")};
  problem.reference = each_outcome(cpu_ref::blue_disc_outcome);
  problem.reference.cost = [](u64 /*n*/) { return 2e-7; };
  problem.compiled = compile<EvenChance>();
});

}  // namespace
}  // namespace euler::p100
