// Problem 71: the numerator of the fraction just left of 3/7, with a denominator up to the limit.
#include "euler/cpu_ref/p071.hpp"
#include "euler/problems/problem.hpp"

namespace euler::p071 {
namespace {

constexpr auto explanation =
    R"(Of the fractions with denominators up to 8, the nearest one below 3/7 is 2/5. What is the numerator
of the nearest, in lowest terms, with denominators up to and including the limit?

Plain: for each d, the largest n with 7n < 3d lies (3d - 7n) / 7d below 3/7. The first d that comes
nearest has its fraction in lowest terms.

Tuned: 3d - 7n depends only on d modulo 7, so d + 7 always comes nearer than d. That leaves the last
seven denominators, and nothing for a GPU to do.

Integer types: successive winners differ by only about 1 / d^2, so never divide. The gap is ranked
by 420 d / (3d - 7n), a whole number, since 1 to 7 all divide 420. Any 64-bit limit works.)";

struct LeftNeighbour {
  // A range cannot hold 2^64 - 1, but 2^64 - 4 has 3d - 7n = 1, and beats it.
  static auto candidates(const BigInt& limit) { return over::naturals(1, min(limit + 1, max_u64)); }

  template <class Int>
  EULER_HD static Int value(Int d) {
    return (3 * d - 1) / 7;
  }

  template <class Int>
  EULER_HD static Int score(Int d, Int n) {
    return 420 * d / (3 * d - 7 * n);
  }
};

struct LastSeven : Unsliced {
  LastSeven(Device& /*device*/, u64 /*limit*/) {}

  static Tally search(const Slice& slice) {
    Tally tally;
    const Range last = slice.range.last(7);
    for (u64 d = last.begin; d < last.end; ++d, ++tally.visited)
      tally.result.add(Keep::maximum,
                       {d, LeftNeighbour::score<BigInt>(d, LeftNeighbour::value<BigInt>(d))});
    tally.skipped = last.begin - slice.range.begin;
    return tally;
  }
};

void audit(Auditor& auditor, LastSeven& /*method*/, const Slice& slice, const Tally& tally) {
  const Range top = slice.range.last(1000);
  require(auditor.expected(top) == tally.result, "the reference finds a nearer fraction in ", top);
  auditor.record("largest denominators that the reference tried", top.size());
}

Answer numerator(const Result& result, u64 /*limit*/) {
  if (result.hits.empty()) return {};
  const BigInt d = result.hits.front().candidate;
  return {to_string(LeftNeighbour::value(d)), {{"denominator", d, true}}};
}

const Registration registration([](Problem& problem) {
  problem.id = "71";
  problem.title = "The fraction just left of 3/7";
  problem.limit.means = "denominators up to";
  problem.explanation = explanation;
  problem.limit.most_for_plain = 1'000'000'000'000;
  problem.keep = Keep::maximum;
  problem.answer = numerator;
  problem.value.name = "the largest numerator that leaves a fraction over n below 3/7";
  problem.tuned = tuned<LastSeven>(audit);
  problem.reference = each_outcome(cpu_ref::left_fraction_outcome);
  problem.reference.cost = [](u64 /*d*/) { return 1e-7; };
  problem.compiled = compile<LeftNeighbour>();
});

}  // namespace
}  // namespace euler::p071
