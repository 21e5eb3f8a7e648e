// Problem 58: the least side of a number spiral in which under 1/limit of the diagonals are prime.
#include "euler/cpu_ref/p058.hpp"
#include "euler/engines/quadratic_primes.hpp"
#include "euler/problems/problem.hpp"

namespace euler::p058 {
namespace {

constexpr auto explanation =
    R"(Wind 1, 2, 3, ... outwards in a square spiral. At the side 5, its diagonals hold 1; 3, 5, 7, 9; 13,
17, 21, 25, and five of those nine are prime. At which side above 1 is the share of primes first
under 1/L, where L is the limit?

Plain: ring n has the corners 4n^2 + 1 and 4n^2 + 1 +- 2n, and a square. Test the three, and keep a
running sum of the primes.

Tuned: if P primes are known, no ring can fall under 1/L before the diagonals have more than P L
numbers. So jump to that ring, count the primes on the way, and repeat until a jump finds none. Each
diagonal is a polynomial, which a sieve clears of most composites.

Integer types: compare P L with 4n + 1, not a ratio with 0.1. Each step of L takes 2.4 times as many
rings. The corners pass 2^64 near a limit of 24, and stay within what is_prime can prove.)";

struct CornerPrimes {
  static auto candidates(const BigInt& /*limit*/) { return over::naturals(1, 1 << 24); }

  template <class Int>
  EULER_HD static Int value(Int n) {
    const Int middle = 4 * n * n + 1;
    return Int(is_prime(middle - 2 * n)) + is_prime(middle) + is_prime(middle + 2 * n);
  }

  template <class Int>
  EULER_HD static Int score_of_total(Int n, Int primes, Int limit) {
    return primes * limit < 4 * n + 1 ? 2 * n + 1 : 0;
  }
};

QuadraticPrimes diagonals(Device& device) { return {device, {{4, -2, 1}, {4, 0, 1}, {4, 2, 1}}}; }

BigInt by_jumps(Device& device, u64 limit) {
  const QuadraticPrimes corners = diagonals(device);
  for (u64 ring = 0, primes = 0;;) {
    const u64 next = max<u64>(ceil_div(primes * limit, 4), 1);
    if (next <= ring) return 2 * ring + 1;
    primes += corners.count({ring + 1, next + 1});
    ring = next;
  }
}

void audit(Device& device, u64 limit, const BigInt& side, Coverage& coverage) {
  const QuadraticPrimes corners = diagonals(device);
  const auto count = [&](Range rings) { return corners.count_by_sieve(rings); };
  cpu_ref::audit_spiral(limit, side, count, device.threads(), coverage);
}

const Registration registration([](Problem& problem) {
  problem.id = "58";
  problem.title = "Primes on a spiral's diagonals";
  problem.limit.means = "a share under 1 in";
  problem.explanation = explanation;
  problem.limit.usual = 10;
  problem.limit.most = 28;
  problem.limit.most_for_plain = 17;
  problem.limit.why_fixed = "the limit decides which ring is a hit";
  problem.keep = Keep::first_hit;
  problem.answer = first_score;
  problem.expected_end = [](u64 limit) { return static_cast<u64>(2 * std::pow(2.43, limit)); };
  problem.value.name = "how many corners of the spiral's n-th ring are prime";
  problem.value.end = (u64{1} << 31) - 1;
  problem.value.exercise = {2000, {{23'170, "the first ring past 2^31", "wrap-32"}}, 13'121};
  problem.tuned = Shortcut{by_jumps, audit};
  problem.reference = each_value(cpu_ref::prime_corners);
  problem.reference.score_of_total = cpu_ref::side_if_sparse;
  problem.reference.cost = [](u64 /*n*/) { return 2e-6; };
  problem.compiled = compile<CornerPrimes>();
});

}  // namespace
}  // namespace euler::p058
