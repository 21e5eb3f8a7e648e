// Problem 26: the d below the limit whose 1/d has the longest recurring cycle.
#include "euler/cpu_ref/p026.hpp"
#include "euler/problems/problem.hpp"

namespace euler::p026 {
namespace {

constexpr auto explanation =
    R"(Written as a decimal, 1/7 = 0.142857 142857 ... repeats a cycle of 6 digits. Which d below the limit
has the longest cycle? A d whose decimal ends, such as 8, does not compete.

Plain: the factors 2 and 5 of d only delay the cycle. With those gone, the cycle closes after the
least k with 10^k = 1 modulo d. That k divides phi(d), so two factorings find it, with no long division.

Tuned: a cycle has at most d - 1 digits. So descend from the limit, and stop where d - 1 can no longer
reach the best cycle found. Composites stay in the race: 289 = 17^2 beats every smaller d.

Integer types: a period is smaller than d, and products modulo d are formed in 128 bits, so any
64-bit limit works.)";

struct Period {
  template <class Int>
  EULER_HD static Int value(Int d) {
    while (d % 2 == 0) d /= 2;
    while (d % 5 == 0) d /= 5;
    return d == 1 ? 0 : multiplicative_order(10, d);
  }
};

struct Descent : Unsliced {
  std::unique_ptr<Solver> periods;
  // About one d in 120 has a full cycle near 2^64. A launch lasts as long as its hardest factoring,
  // however many there are, so a GPU takes enough to finish in one.
  u64 step;

  Descent(Device& device, u64 limit)
      : periods(make_plain_solver(device, compile<Period>(), Keep::maximum, limit)),
        step(device.is_gpu() ? 1024 : 128) {}

  Tally search(const Slice& slice) const {
    Tally tally;
    u64 lowest_visited = slice.range.end;
    for (Range rest = slice.range; !rest.empty();) {
      const Range top = rest.last(step);
      lowest_visited = top.begin;
      Tally lower = periods->search({top});
      lower.append(Keep::maximum, tally);
      tally = lower;
      const u64 best = to_u64(tally.result.hits.front().score);
      rest = Range{rest.begin, top.begin}.intersect({best + 1, max_u64});
    }
    tally.skipped = lowest_visited - slice.range.begin;
    tally.digest.reset();
    return tally;
  }
};

// The reference certifies the period of every d that could win, which settles the answer.
void audit(Auditor& auditor, Descent& method, const Slice& slice, const Tally& tally) {
  require(!tally.result.hits.empty(), "the solver found no cycle at all");
  const Hit& winner = tally.result.hits.front();
  const Range rivals =
      slice.range.intersect({cpu_ref::least_divisor_for(to_u64(winner.score)), max_u64});
  // A winner that leaves this many rivals is wrong, and the top of the range will show it.
  const Range certified = rivals.last(u64{1} << 14);
  auditor.compare_window(*method.periods, certified);
  require(certified == rivals && auditor.expected(rivals) == tally.result,
          "the reference finds a longer cycle than that of ", winner.candidate);
  auditor.record("divisors certified, which are all that could win", certified.size());
}

Answer answer(const Result& result, u64 /*limit*/) {
  if (result.hits.empty() || result.hits.front().score == 0) return {};
  return {std::to_string(result.hits.front().candidate),
          {{"period", result.hits.front().score, true}}};
}

const Registration registration([](Problem& problem) {
  problem.id = "26";
  problem.title = "Longest recurring decimal cycle";
  problem.limit.means = "divisors below";
  problem.explanation = explanation;
  problem.limit.usual = 1000;
  problem.keep = Keep::maximum;
  problem.answer = answer;
  problem.limit.why_fixed = "the search descends from the limit, which decides what it skips";
  problem.value.name = "the length of the cycle of 1/n";
  problem.tuned = tuned<Descent>(audit);
  problem.reference = each_value(cpu_ref::decimal_period);
  problem.reference.cost = [](u64 d) { return d < u64{1} << 32 ? 2e-5 : 1e-3; };
  problem.compiled = compile<Period>();
});

}  // namespace
}  // namespace euler::p026
