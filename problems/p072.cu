// Problem 72: how many reduced proper fractions have a denominator up to the limit.
#include "euler/model/candidates.hpp"
#include "euler/model/registry.hpp"
#include "euler/primes/functions.hpp"

namespace euler::p072 {
namespace {

constexpr auto explanation =
    R"(With denominators up to 4, the fractions between 0 and 1 in lowest terms are 1/4, 1/3, 1/2, 2/3 and
3/4. How many are there with denominators up to the limit?

Plain: the denominator d has phi(d) of them, where Euler's phi counts the numbers up to d that share
no factor with it. Factor each d from 2 on, and add up.

Tuned: write Phi(v) for phi(1) + ... + phi(v). All v (v + 1) / 2 fractions a/b with a <= b <= v,
sorted by the factor n that cancels, give the sum of Phi(v/n). Moebius inversion, stopped at a y near
the cube root of the limit L, turns this into Phi(L) in terms of values below L/y. A sieve passes
through those once. That is about L^(2/3) steps.

Integer types: the count passes 64 bits at a limit of 7790208951. It is formed modulo 2^128, and is
less than the square of the limit, so any 64-bit limit fits.)";

// `euler compute totientsum` begins at 1. primes/functions.cu has the definition, and
// engines/sums/factor_sums.cu the method.
const Registration registration([](Problem& problem) {
  problem = sum_problem(Summand::totient);
  problem.compiled.candidates = [](const Question& question) {
    return Domain(over::naturals(2, BigInt(question.limit) + 1));
  };
  problem.id = "72";
  problem.title = "Counting reduced fractions";
  problem.limit.means = "denominators up to";
  problem.explanation = explanation;
  problem.value.name = "Euler's totient phi(n)";
  problem.value.exercise = {5000};
});

}  // namespace
}  // namespace euler::p072
