// Problem 66: the D up to the limit for which x^2 - D y^2 = 1 has the greatest least solution.
#include "euler/cpu_ref/p066.hpp"
#include "euler/problems/pell.hpp"
#include "euler/problems/problem.hpp"

namespace euler::p066 {
namespace {

constexpr auto explanation =
    R"(The least solution of x^2 - 7 y^2 = 1 with y > 0 is x = 8, y = 3. Every D that is no square has
one. For which D up to and including the limit is its x the greatest?

Plain: x / y is a convergent of the root of D: the last of the first period of its continued
fraction, or of the second if the period is odd. Form each x in full.

Tuned: only the length of x matters, for nearly all D. The period is symmetric, so its first half
gives that length to within a few bits, in one word. Only a D that comes that close to the longest
has its x formed.

Integer types: x has 38 digits at D = 661, and x^2 passes 64 bits at 109 already. Plain widens up to
512 bits on the card, and the CPU takes the rest. A table has x modulo 2^64.)";

struct LeastSolution : UpToLimit {
  static constexpr u32 most_bits = 512;

  template <class Int>
  EULER_HD static Int value(Int d) {
    return least_pell_x(d) & max_u64;
  }

  template <class Int>
  EULER_HD static Int score(Int d, Int /*low_bits*/) {
    return least_pell_x(d);
  }
};

struct ByLength {
  Device& device;

  ByLength(Device& on, u64 /*limit*/) : device(on) {}

  Tally search(const Slice& slice) const {
    Tally tally;
    u64 longest = slice.before.hits.empty() ? 0 : slice.before.hits.back().score.bits();
    std::vector<std::pair<u64, u32>> close;
    const auto is_beaten = [&](const auto& each) {
      return each.second + 2 * pell_bits_error < longest;
    };
    for (u64 d = slice.range.begin; d < slice.range.end;) {
      for (const u32 bits : rough_pell_lengths(device, Range{d, slice.range.end}.first(1 << 19))) {
        longest = max<u64>(longest, bits);
        if (!is_beaten(std::pair(d, bits))) close.emplace_back(d, bits);
        if (slice.audited && slice.watched.contains(d)) tally.evidence.samples.push_back({d, bits});
        tally.visited += bits != 0 ? 1 : 0;  // only a D that was left out has 0
        ++d;
      }
    }
    std::erase_if(close, is_beaten);
    for (const auto& [d, bits] : close)
      tally.result.add(Keep::maximum, {d, least_pell_x(BigInt(d))});
    return tally;
  }
};

void audit(Auditor& auditor, ByLength& /*method*/, const Slice& slice, const Tally& tally) {
  const Result& kept = tally.result.hits.empty() ? slice.before : tally.result;
  cpu_ref::audit_pell_lengths(tally.evidence.samples, pell_bits_error, kept);
  auditor.record("lengths compared with the reference's solutions", tally.evidence.samples.size());
}

Answer winner(const Result& result, u64 /*limit*/) {
  if (result.hits.empty() || result.hits.front().score == 0) return {};
  const auto& [d, x] = result.hits.front();
  return {std::to_string(d), {{"digits", to_string(x).size()}}};
}

const Registration registration([](Problem& problem) {
  problem.id = "66";
  problem.title = "Greatest solution of a Pell equation";
  problem.limit.means = "D up to";
  problem.explanation = explanation;
  problem.limit.usual = 1000;
  problem.limit.most = 1'000'000'000;
  problem.limit.most_for_plain = 300'000;
  problem.keep = Keep::maximum;
  problem.answer = winner;
  problem.value.name = "the least x with x^2 - n y^2 = 1 and y > 0, modulo 2^64; 0 for a square";
  problem.value.end = 100'000'000;
  problem.tuned = tuned<ByLength>(audit);
  problem.reference = each_outcome(cpu_ref::pell_outcome);
  problem.reference.cost = [](u64 d) {
    return 2e-7 * std::sqrt(d) + 5e-11 * static_cast<double>(d);
  };
  problem.compiled = compile<LeastSolution>();
});

}  // namespace
}  // namespace euler::p066
