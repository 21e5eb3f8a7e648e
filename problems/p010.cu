// Problem 10: the sum of the primes below the limit.
#include "euler/model/registry.hpp"
#include "euler/primes/functions.hpp"

namespace euler::p010 {
namespace {

constexpr auto explanation =
    R"(The primes below 10 are 2, 3, 5 and 7, which add up to 17. What do those below the limit add up to?

Plain: ask of each number whether it is prime. The library answers from a sieve.

Tuned: no need to find the primes. Choose y a little above the cube root of the limit L. A number
with no prime factor up to y is 1, a prime, or a product of two primes. Inclusion and exclusion
gives the sum of all such numbers from like sums up to L/i, and a sieve up to L/y yields these, as
well as the products to take away. That is about L^(2/3) steps (Gourdon's method).

Integer types: the sum passes 64 bits at a limit of 29505444492. It is formed modulo 2^128, and the
primes below 2^64 add up to less than 2^122, so any 64-bit limit works.)";

// `euler compute primesum` takes in the limit too. primes/functions.cu has the definition, and
// engines/sums/prime_sums.cu the method.
const Registration registration([](Problem& problem) {
  problem = sum_problem(Summand::prime_value);
  problem.compiled.candidates = Compiled().candidates;
  problem.id = "10";
  problem.title = "Sum of the primes";
  problem.limit.means = "primes below";
  problem.explanation = explanation;
  problem.limit.usual = 2'000'000;
  problem.value.name = "whether n is prime";
  problem.value.exercise = {50'000,
                            {{4'295'098'369, "the first square of a prime past 2^32", "wrap-32"}}};
});

}  // namespace
}  // namespace euler::p010
