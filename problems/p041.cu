// Problem 41: the largest prime whose digits are 1 to n, once each, in the base that the limit
// names.
#include <algorithm>
#include <numeric>

#include "euler/cpu_ref/p041.hpp"
#include "euler/problems/problem.hpp"

namespace euler::p041 {
namespace {

constexpr auto explanation =
    R"(4231 is prime, and has each of the digits 1 to 4 once. Which is the largest prime that has each
of 1 to n once, for any n, when it is written in base L, the limit? The answer is printed in decimal.
The bases 2, 4 and 7 have none.

Plain: go through every order of the digits 1 to L - 1. Where its first n places hold just 1 to n,
they are a candidate, so the shorter numbers come along.

Tuned: modulo L - 1, a number equals the sum of its digits. If 1 + ... + n shares a factor with
L - 1, no order of n digits is prime: in base 10 that rules out n = 9 and 8. For the other n, go down
through the orders, and a prime soon turns up. One CPU core beats the GPU's (L - 1)! orders.

Integer types: the answer passes 2^32 in base 13 and 2^64 in base 20. From base 22 it passes 2^81,
where our test for primes would no longer be a proof.)";

struct PandigitalPrime {
  static auto candidates(const BigInt& base) { return over::permutations(over::range(1, base)); }

  template <class Int>
  EULER_HD static Int value(Permutation<Int> digits) {
    Int prime = 0;
    Int number = 0;
    Int highest = 0;
    for (Int n = 1; n <= digits.size(); ++n) {
      number = number * (digits.size() + 1) + digits[n - 1];
      highest = max(highest, digits[n - 1]);
      if (highest == n && is_prime(number)) prime = number;
    }
    return prime;
  }
};

BigInt descend_orders(u64 base) {
  for (u64 n = base - 1; n >= 2; --n) {
    if (gcd(n * (n + 1) / 2, base - 1) != 1) continue;
    std::vector<u32> digits(n);
    std::iota(digits.rbegin(), digits.rend(), 1);
    do {
      Checked128 number = 0;
      for (const u32 digit : digits) number = number * Checked128(base) + Checked128(digit);
      if (is_prime(number)) return to_u128(number);
    } while (std::prev_permutation(digits.begin(), digits.end()));
  }
  return 0;
}

const Registration registration([](Problem& problem) {
  problem.id = "41";
  problem.title = "Largest prime with the digits 1 to n";
  problem.limit.means = "the base";
  problem.explanation = explanation;
  problem.limit.usual = 10;
  problem.limit.least = 2;
  problem.limit.most = 21;
  problem.limit.most_for_plain = 15;
  problem.keep = Keep::maximum;
  problem.answer = first_score;
  problem.limit.why_fixed = "the limit is the base";
  problem.value.name =
      "an order of the digits, and the longest such prime that it starts with, or 0";
  problem.value.end = 16;
  problem.tuned = Shortcut{
      .solve = on_host(descend_orders),
      .audit = certified_by(cpu_ref::certify_pandigital,
                            "larger orders, or whole lengths, that the reference finds composite")};
  problem.reference.of_candidate = cpu_ref::pandigital_outcome;
  problem.reference.cost = [](u64 /*rank*/) { return 2e-7; };
  problem.compiled = compile<PandigitalPrime>();
});

}  // namespace
}  // namespace euler::p041
