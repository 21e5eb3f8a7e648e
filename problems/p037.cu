// Problem 37: the sum of the primes below the limit that stay prime when cut from either side.
#include "euler/cpu_ref/p037.hpp"
#include "euler/problems/problem.hpp"

namespace euler::p037 {
namespace {

constexpr auto explanation =
    R"(Cut digits from the right of 313, and 31 and 3 are left; from the left, 13 and 3. All are prime.
What do the primes of two digits or more below the limit with this property add up to?

Plain: cut each prime on both sides, until a piece is not prime. 1 is not.

Tuned: grow the numbers instead. A prime that survives cuts from the right is a shorter one of that
kind with a digit appended. This tree dies out after 83 primes, so it holds all that there are,
whatever the limit. A few hundred tests on one CPU core beat the GPU, which could never say that.

Integer types: cutting from the left takes n modulo a power of ten, and the first power past n
overflows sooner than n does: 10^10 in 32 bits, and 10^20 in 64. Plain widens it.)";

struct PrimeCuts {
  static auto candidates(const BigInt& limit) { return over::primes(10, limit); }

  template <class Int>
  EULER_HD static Int value(Int n) {
    Int cuts = 0;
    Int modulus = power(10, digit_count(n));
    for (Int head = n; is_prime(head) && is_prime(n % modulus); head /= 10, modulus /= 10) ++cuts;
    return cuts;
  }

  template <class Int>
  EULER_HD static Int score(Int n, Int cuts) {
    return cuts == digit_count(n) ? n : 0;
  }
};

struct Tree : Unsliced {
  Tree(Device& /*device*/, u64 /*limit*/) {}

  // Short stems come first, so the hits ascend.
  static Tally search(const Slice& slice) {
    Result result;
    std::vector<Checked64> stems{0};
    for (u64 i = 0; i < stems.size(); ++i) {
      for (Checked64 n = 10 * stems[i]; n < 10 * stems[i] + 10; ++n) {
        if (!is_prime(n)) continue;
        stems.push_back(n);
        if (slice.range.contains(to_u64(n)) && PrimeCuts::value(n) == digit_count(n))
          result.hits.push_back({to_u64(n), to_u64(n)});
      }
    }
    return Tally::uncounted(result, slice.range);
  }
};

void audit(Auditor& auditor, Tree& /*method*/, const Slice& slice, const Tally& tally) {
  require(tally.result.hits == cpu_ref::two_sided_primes(slice.range),
          "the reference, which grows the primes to the left, finds others");
  auditor.record("lists made again by the reference, from the other side", 1);
}

const Registration registration([](Problem& problem) {
  problem.id = "37";
  problem.title = "Primes that survive cuts on both sides";
  problem.limit.means = "primes below";
  problem.explanation = explanation;
  problem.limit.most_for_plain = 300'000'000'000;
  problem.keep = Keep::all_hits;
  problem.answer = sum_of_scores;
  problem.value.name =
      "for how many k in a row, from 0, cutting k digits from either side of n leaves a prime";
  problem.value.exercise = {20'000};
  problem.tuned = tuned<Tree>(audit);
  problem.reference = each_outcome(cpu_ref::truncation_outcome);
  problem.reference.cost = [](u64 n) { return n < 10'000'000 ? 3e-8 : 3e-7; };
  problem.compiled = compile<PrimeCuts>();
});

}  // namespace
}  // namespace euler::p037
