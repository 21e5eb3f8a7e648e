// Problem 5: the least number that all of 1 to the limit divide.
#include "euler/cpu_ref/p005.hpp"
#include "euler/problems/problem.hpp"

namespace euler::p005 {
namespace {

constexpr auto explanation =
    R"(60 is the least positive number that 1, 2, 3, 4, 5 and 6 all divide. Which is the least for 1 to
the limit L?

Plain: L and L - 1 share no factor, so try the multiples of their product in turn. For each, find
the first number that does not divide it. The search ends where that is past L.

Tuned: the answer needs each prime as often as any number up to L has it, and no more often. So
multiply the highest powers of the primes up to L. That beats the GPU from the start: the answer
grows like e^L, and so does plain's time.

Integer types: the answer passes 2^32 at a limit of 23, 2^64 at 47 and 2^128 at 89. At the largest
limit it is a big integer of 43452 digits.)";

u64 step_for(u64 limit) { return limit < 2 ? 1 : limit * (limit - 1); }

struct FirstNonDivisor {
  static auto candidates(const BigInt& limit) {
    const u64 step = step_for(to_u64(limit));
    return over::range(step, max_u64, step);
  }

  template <class Int>
  EULER_HD static Int value(Int n) {
    Int d = 2;
    while (n % d == 0) ++d;
    return d;
  }

  template <class Int>
  EULER_HD static Int score(Int n, Int non_divisor, Int limit) {
    return non_divisor > limit ? n : 0;
  }
};

BigInt product_of_prime_powers(u64 limit) {
  BigInt product = 1;
  for (u64 p = 2; p <= limit; ++p) {
    if (!is_prime(p)) continue;
    for (u64 power = p; power <= limit; power *= p) product *= p;
  }
  return product;
}

// Only to forecast plain's time.
u64 expected_end(u64 limit) {
  return to_u64(min(product_of_prime_powers(limit) / step_for(limit), max_u64));
}

const Registration registration([](Problem& problem) {
  problem.id = "5";
  problem.title = "Least common multiple";
  problem.limit.means = "divisors up to";
  problem.explanation = explanation;
  problem.limit.usual = 20;
  problem.limit.most = 100'000;
  problem.limit.most_for_plain = 36;
  problem.keep = Keep::first_hit;
  problem.answer = first_score;
  problem.expected_end = expected_end;
  problem.limit.why_fixed = "the limit decides which numbers are hits";
  problem.value.name = "the least positive number that does not divide n";
  problem.value.exercise = {
      100'000, {{5'354'228'880, "the least multiple of 1 to 23", "wrap-32"}}, 232'792'561};
  problem.tuned =
      Shortcut{.solve = on_host(product_of_prime_powers),
               .audit = recomputed_by(cpu_ref::least_multiple, "with a gcd for each divisor")};
  problem.reference.of_candidate = cpu_ref::non_divisor_outcome;
  problem.reference.cost = [](u64 /*rank*/) { return 6e-8; };
  problem.compiled = compile<FirstNonDivisor>();
});

}  // namespace
}  // namespace euler::p005
