// Problem 86: the least M with more than the limit of cuboids whose shortest path is whole.
#include "euler/cpu_ref/p086.hpp"
#include "euler/engines/triples.hpp"
#include "euler/problems/problem.hpp"

namespace euler::p086 {
namespace {

constexpr auto explanation =
    R"(Over the walls of a room of 3 by 5 by 6, the shortest path between opposite corners is 10 long:
unfolded, it is the hypotenuse to 6 and 3 + 5. For which least M do more than L cuboids with whole
sides up to M have a whole shortest path, where L is the limit? Turning one makes no new one.

Plain: for each longest side, try each sum of the other two, and keep a running sum of the cuboids.

Tuned: the legs are a multiple of Euclid's m^2 - n^2 and 2mn, and all multiples of one such pair add
up in a formula. So a count up to M takes about M steps, where plain takes M^2. It grows nearly as
M^2, so rescaling M finds the answer in a few counts.

Integer types: test for a square in integers. At the largest limit M passes 2^32, and a count on the
way passes 2^64, so the counts have 128 bits.)";

// The multiples of 3, 4, 5 alone give over 14 t^2 cuboids up to M = 12 t.
u64 large_enough(u64 limit) { return 12 * (isqrt(limit / 14) + 1); }

struct WholePaths {
  static auto candidates(const BigInt& limit) {
    return over::naturals(1, large_enough(to_u64(limit)) + 1);
  }

  template <class Int>
  EULER_HD static Int value(Int longest) {
    Int cuboids = 0;
    for (Int sum = 2; sum <= 2 * longest; ++sum) {
      if (is_square(longest * longest + sum * sum)) cuboids += sum / 2 - max(sum - longest, 1) + 1;
    }
    return cuboids;
  }

  template <class Int>
  EULER_HD static Int score_of_total(Int longest, Int cuboids, Int limit) {
    return cuboids > limit ? longest : 0;
  }
};

// What plain counts for the longest side t p and the sum t q, over all t with t p <= most.
EULER_HD u128 of_multiples(u64 p, u64 q, u64 most) {
  if (p > most || q > 2 * p) return 0;
  const u64 count = most / p;
  const u128 all_t = u128{count} * (count + 1) / 2;
  const u128 halves = (q * all_t - q % 2 * ((count + 1) / 2)) / 2;
  return q < p ? halves : halves + count - (q - p) * all_t;
}

// The path is at most sqrt(5) times the longest side.
u128 cuboids_up_to(Device& device, u64 most) {
  return sum_over_triples(device, 9 * most / 4, [=] EULER_HD(u64 odd, u64 even) {
    return of_multiples(odd, even, most) + of_multiples(even, odd, most);
  });
}

BigInt by_rescaling(Device& device, u64 limit) {
  u64 too_small = 2;
  u64 enough = large_enough(limit);
  for (u64 guess = enough / 3; enough - too_small > 1;) {
    guess = clamp(guess, too_small + 1, enough - 1);
    const u128 cuboids = cuboids_up_to(device, guess);
    (cuboids > limit ? enough : too_small) = guess;
    guess = to_u64(isqrt(BigInt(guess) * guess * limit / max<u128>(cuboids, 1)));
  }
  return enough;
}

const Registration registration([](Problem& problem) {
  problem.id = "86";
  problem.title = "Whole shortest paths over cuboids";
  problem.limit.means = "more cuboids than";
  problem.explanation = explanation;
  problem.limit.most_for_plain = 1'000'000'000;
  problem.limit.why_fixed = "the limit decides which side is a hit";
  problem.keep = Keep::first_hit;
  problem.answer = first_score;
  problem.expected_end = [](u64 limit) { return large_enough(limit) + 1; };
  problem.value.name = "how many cuboids with the longest side n have a whole shortest path";
  problem.value.end = 200'001;
  problem.value.exercise = {1819, {{20'725, "the first squared path past 2^31", "wrap-32"}}, 1819};
  problem.tuned = Shortcut{by_rescaling, [](Device& on, auto&&... rest) {
                             cpu_ref::audit_cuboids(on.threads(), rest...);
                           }};
  problem.reference = each_value(cpu_ref::whole_path_cuboids);
  problem.reference.score_of_total = cpu_ref::side_if_enough;
  problem.reference.cost = [](u64 side) { return 1e-7 + 1e-8 * static_cast<double>(side); };
  problem.compiled = compile<WholePaths>();
});

}  // namespace
}  // namespace euler::p086
