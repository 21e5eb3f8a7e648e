// Problem 7: the prime whose place in the order of primes is the limit.
#include "euler/model/registry.hpp"
#include "euler/primes/functions.hpp"

namespace euler::p007 {
namespace {

constexpr auto explanation =
    R"(The primes begin 2, 3, 5, 7, 11, so the fifth is 11. Which prime stands at the place given by the
limit? A limit of 0 names none.

The logarithmic integral says about where the prime lies, to half of its digits. Count the primes
up to that x exactly, and then sieve the short way from x to the prime, up or down.

Plain: ask of each number up to x whether it is prime.

Tuned: count them without finding them, in about x^(2/3) steps (the method of problem 10, with each
prime weighing 1).

Integer types: the prime at the largest limit, 4e17, is about 1.7e19, which is below 2^64.)";

// `euler compute prime` is the same; primes/nth_prime.cpp has the method and its audit.
const Registration registration([](Problem& problem) {
  problem = nth_prime_problem();
  problem.id = "7";
  problem.title = "The n-th prime";
  problem.limit.means = "n";
  problem.explanation = explanation;
  problem.limit.least = 0;
});

}  // namespace
}  // namespace euler::p007
