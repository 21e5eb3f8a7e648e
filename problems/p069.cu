// Problem 69: the n up to the limit with the greatest n / phi(n).
#include "euler/cpu_ref/p069.hpp"
#include "euler/problems/problem.hpp"

namespace euler::p069 {
namespace {

constexpr auto explanation =
    R"(Euler's phi(n) counts the numbers up to n that share no factor with it: phi(12) is 4. For which n
up to and including the limit is n / phi(n) greatest? The least n wins a tie.

Plain: take phi of each n, which the library sieves, and compare the ratios.

Tuned: n / phi(n) is the product of p / (p - 1) over the primes of n. More primes and smaller ones
make it larger, and repeats change nothing. So multiply 2, 3, 5, ... for as long as the limit allows.
Fifteen steps at most beat any GPU.

Integer types: ties are exact, as 6 / 2 = 12 / 4, and a ratio that is built up in floating point may
break them either way. Plain compares 2^80 n / phi(n), rounded down, in 128 bits. Below 2^40, two
ratios that differ at all differ by more than 2^-80, so that is exact.)";

struct Ratio : UpToLimit {
  template <class Int>
  EULER_HD static Int value(Int n) {
    return totient(n);
  }

  template <class Int>
  EULER_HD static Int score(Int n, Int phi) {
    return (n << 80) / phi;
  }
};

BigInt largest_primorial(u64 limit) {
  if (limit == 0) return 0;
  u64 product = 1;
  for (u64 p = 2; p <= limit / product; ++p) {
    if (is_prime(p)) product *= p;
  }
  return product;
}

Answer answer(const Result& result, u64 /*limit*/) {
  if (result.hits.empty()) return {};
  return {std::to_string(result.hits.front().candidate)};
}

constexpr u64 max_plain_limit = 200'000'000'000;
static_assert(max_plain_limit < u64{1} << 40, "the score is exact only below 2^40");

const Registration registration([](Problem& problem) {
  problem.id = "69";
  problem.title = "Greatest ratio of n to its totient";
  problem.limit.means = "n up to";
  problem.explanation = explanation;
  problem.limit.most_for_plain = max_plain_limit;
  problem.keep = Keep::maximum;
  problem.answer = answer;
  problem.value.name = "Euler's totient phi(n)";
  problem.value.exercise = {5000};
  problem.tuned = Shortcut{.solve = on_host(largest_primorial),
                           .audit = recomputed_by(cpu_ref::best_product_of_small_primes,
                                                  "from all products of primes below 60")};
  problem.reference.of_window = cpu_ref::totient_ratio_outcomes;
  problem.reference.cost = [](u64 n) { return n < u64{1} << 40 ? 2e-7 : 5e-5; };
  problem.compiled = compile<Ratio>();
});

}  // namespace
}  // namespace euler::p069
