// Problem 45: the least number above the limit that is triangular, pentagonal and hexagonal.
#include "euler/cpu_ref/p045.hpp"
#include "euler/problems/pentagonal.hpp"
#include "euler/problems/problem.hpp"

namespace euler::p045 {
namespace {

constexpr auto explanation =
    R"(The triangular numbers are n (n + 1) / 2, the pentagonal n (3n - 1) / 2, and the hexagonal
n (2n - 1). 1 and 40755 are all three. Which is the least such number above the limit?

Plain: the n-th hexagonal number is the (2n - 1)-th triangular one, so go through the hexagonal
numbers above the limit until one is pentagonal.

Tuned: the p-th pentagonal number equals the h-th hexagonal one just when x = 6p - 1 and y = 4h - 1
have x^2 - 3y^2 = -2. Each solution of this Pell equation gives the next, (2x + 3y, x + 2y), and all
come from (1, 1). Twenty steps on one CPU core beat the GPU's 200 billion candidates.

Integer types: each answer is about 37634 times the last. The fifth, 2172315626468283465, fits 64
bits, but its test 24x + 1 does not, and the sixth has 77 bits. Plain widens them, and tuned uses big
integers.)";

template <class Int>
EULER_HD Int hexagonal(Int n) {
  return n * (2 * n - 1);
}

// Of the largest hexagonal number up to x.
BigInt hexagonal_index(const BigInt& x) { return (isqrt(8 * x + 1) + 1) / 4; }

struct AlsoPentagonal {
  static auto candidates(const BigInt& limit) {
    return over::naturals(hexagonal_index(limit) + 1, max_u64);
  }

  template <class Int>
  EULER_HD static Int value(Int n) {
    return past_pentagonal(hexagonal(n));
  }

  template <class Int>
  EULER_HD static Int score(Int n, Int miss) {
    return miss == 0 ? hexagonal(n) : 0;
  }
};

BigInt by_pell_equation(u64 limit) {
  for (BigInt x = 1, y = 1;; y = std::exchange(x, 2 * x + 3 * y) + 2 * y) {
    if (x % 6 == 5 && y % 4 == 3 && hexagonal((y + 1) / 4) > limit) return hexagonal((y + 1) / 4);
  }
}

// Only to forecast plain's time.
u64 expected_end(u64 limit) { return to_u64(hexagonal_index(by_pell_equation(limit))) + 1; }

const Registration registration([](Problem& problem) {
  problem.id = "45";
  problem.title = "Triangular, pentagonal and hexagonal";
  problem.limit.means = "the least above";
  problem.explanation = explanation;
  problem.limit.usual = 40'755;
  problem.keep = Keep::first_hit;
  problem.answer = first_score;
  problem.expected_end = expected_end;
  problem.limit.why_fixed = "the limit decides where the search begins";
  problem.value.name = "how far the n-th hexagonal number lies past a pentagonal number";
  problem.value.end = u64{1} << 61;
  problem.value.exercise = {27'694, {}, 27'694};
  problem.tuned = Shortcut{.solve = on_host(by_pell_equation),
                           .audit = recomputed_by(cpu_ref::next_threefold_figurate,
                                                  "from the continued fraction of the root of 3")};
  problem.reference = each_outcome(cpu_ref::hexagonal_outcome);
  problem.reference.cost = [](u64 /*n*/) { return 1e-7; };
  problem.compiled = compile<AlsoPentagonal>();
});

}  // namespace
}  // namespace euler::p045
