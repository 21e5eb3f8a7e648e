// Problem 44: the least difference of two pentagonal numbers whose sum and difference are
// pentagonal.
#include "euler/cpu_ref/p044.hpp"
#include "euler/problems/divisors.hpp"
#include "euler/problems/pentagonal.hpp"
#include "euler/problems/problem.hpp"

namespace euler::p044 {
namespace {

constexpr auto explanation =
    R"(The pentagonal numbers are P(n) = n (3n - 1) / 2: 1, 5, 12, 22, 35. Of the pairs with indices
below the limit whose sum and difference are both pentagonal, which has the least difference? The
answer is that difference.

Plain: for each pair, measure how far its sum and its difference lie past a pentagonal number.

Tuned: try the differences P(1), P(2), ... in turn, so that the first success is the least. If the
indices are j and j + g, twice the difference is g (6j + 3g - 1). So g is one of its divisors, and
each gives at most one j. This ends after 1912 differences whatever the limit, and beats the GPU.

Integer types: x is pentagonal if 24x + 1 is the square of a number of the form 6n - 1. That passes
2^24 at n = 683, and a float's root then accepts near misses. The roots here are exact.)";

struct PentagonalPair {
  static auto candidates(const BigInt& limit) {
    return over::combinations<2>(over::range(1, limit));
  }

  template <class Int>
  EULER_HD static Int value(Int j, Int k) {
    return past_pentagonal(pentagonal(k) + pentagonal(j)) +
           past_pentagonal(pentagonal(k) - pentagonal(j));
  }

  template <class Int>
  EULER_HD static Int score(Int j, Int k, Int miss) {
    return miss == 0 ? pentagonal(k) - pentagonal(j) : 0;
  }
};

// A difference is less than the larger number, so its index is below the limit too.
BigInt by_rising_difference(u64 limit) {
  for (BigInt index = 1; index < limit; ++index) {
    const BigInt difference = pentagonal(index);
    for (const BigInt gap : divisors_of(to_u64(2 * difference))) {
      const BigInt six_j = 2 * difference / gap - 3 * gap + 1;
      const BigInt j = six_j / 6;
      if (j >= 1 && six_j % 6 == 0 && j + gap < limit && PentagonalPair::value(j, j + gap) == 0)
        return difference;
    }
  }
  return 0;
}

Answer least_score(const Result& result, u64 /*limit*/) {
  if (result.hits.empty()) return {};
  BigInt least = result.hits.front().score;
  for (const Hit& hit : result.hits) least = min(least, hit.score);
  return {to_string(least)};
}

const Registration registration([](Problem& problem) {
  problem.id = "44";
  problem.title = "Pentagonal sum and difference";
  problem.limit.means = "indices below";
  problem.explanation = explanation;
  problem.limit.usual = 3000;
  problem.limit.most_for_plain = 1'000'000;
  problem.keep = Keep::all_hits;
  problem.answer = least_score;
  problem.limit.why_fixed = "the limit decides the order of the pairs";
  problem.value.name =
      "j, k, and how far their sum and difference lie past pentagonal numbers, together";
  problem.value.end = 1'000'000;
  problem.tuned = Shortcut{.solve = on_host(by_rising_difference),
                           .audit = recomputed_by(cpu_ref::least_pentagonal_difference,
                                                  "from every pair that is close enough")};
  problem.reference.of_candidate = cpu_ref::pentagonal_pair_outcome;
  problem.reference.cost = [](u64 /*rank*/) { return 1e-7; };
  problem.compiled = compile<PentagonalPair>();
});

}  // namespace
}  // namespace euler::p044
