// Problem 29: how many different powers a^b there are with a and b from 2 to the limit.
#include "euler/common/multiples.hpp"
#include "euler/cpu_ref/p029.hpp"
#include "euler/problems/problem.hpp"

namespace euler::p029 {
namespace {

constexpr auto explanation =
    R"(With a and b from 2 to 4 there are nine powers a^b, but 2^4 = 4^2, so only eight numbers. How many
different ones are there with a and b from 2 up to and including the limit L?

Each base is r^k for one r that is no power itself, and powers of different r never meet. So (r^k)^b
is known by r and the exponent k b, and no power has to be formed.

Plain: for each base, count the b for which no smaller base r^j reaches the same exponent.

Tuned: all r that have the same number of powers up to L have as many exponents, and a few integer
roots count those r. Take each exponent j b at its largest j: no larger i may divide it, which
inclusion and exclusion counts. One CPU core does that sooner than a GPU starts.

Integer types: 100^100 has 201 digits, but the exponents stay below 64 L. The count passes 2^64 just
after a limit of 2^32, and is a big integer.)";

struct NewPowers {
  Constant limit;

  explicit NewPowers(Setup& setup) : limit(setup.limit()) {}
  static auto candidates(const BigInt& limit) { return over::naturals(2, max(limit + 1, 2)); }

  template <class Int>
  EULER_HD Int value(Int a) const {
    if (a < 2) return 0;
    Int k = bit_length(a);
    while (power(iroot(a, k), k) != a) --k;
    if (k == 1) return Int(limit) - 1;
    Int count = 0;
    for (Int b = 2; b <= limit; ++b) {
      Int j = k - 1;
      while (j > 0 && (k * b % j != 0 || k * b / j > limit)) --j;
      count += j == 0;
    }
    return count;
  }
};

// How many of 2 to x are no power. Every other one is a power of just one of those.
u64 roots_up_to(u64 x) {
  u64 count = x - 1;
  for (int k = 2; k < bit_length(x); ++k) count -= roots_up_to(to_u64(iroot(BigInt(x), k)));
  return count;
}

// How many different j b there are with 1 <= j <= k and 2 <= b <= limit. Allowing b = 1 adds only
// the exponent 1, since every other j is also 1 times j. Domain: k <= limit.
BigInt exponents(u64 k, u64 limit) {
  BigInt count = -1;
  for (u64 j = 1; j <= k; ++j) {
    std::vector<u64> ruled_out;
    for (u64 i = j + 1; i <= k; ++i) ruled_out.push_back(i / gcd(i, j));
    count += count_non_multiples(limit, ruled_out);
  }
  return count;
}

BigInt by_exponents(u64 limit) {
  const auto with_powers = [limit](int k) { return roots_up_to(to_u64(iroot(BigInt(limit), k))); };
  BigInt count;
  for (int k = 1; k < bit_length(limit); ++k) {
    if (const u64 roots = with_powers(k) - with_powers(k + 1)) count += roots * exponents(k, limit);
  }
  return count;
}

const Registration registration([](Problem& problem) {
  problem.id = "29";
  problem.title = "Different powers";
  problem.limit.means = "a and b up to";
  problem.explanation = explanation;
  problem.limit.usual = 100;
  problem.limit.most_for_plain = 100'000;
  problem.limit.why_fixed = "the limit decides which powers are new";
  problem.value.name =
      "how many of n^2 to n^100 are no smaller base's power with an exponent to 100";
  problem.value.end = u64{1} << 32;
  problem.tuned = Shortcut{.solve = on_host(by_exponents),
                           .audit = recomputed_by(cpu_ref::different_powers, "stretch by stretch"),
                           .zero_is_an_answer = true};
  problem.reference.of_candidate = cpu_ref::new_powers_outcome;
  problem.reference.cost = [](u64 /*a*/) { return 1e-6; };
  problem.compiled = compile<NewPowers>();
});

}  // namespace
}  // namespace euler::p029
