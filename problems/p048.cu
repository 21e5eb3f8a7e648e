// Problem 48: the last ten digits of the sum of n^n for n up to the limit.
#include "euler/cpu_ref/p048.hpp"
#include "euler/problems/problem.hpp"

namespace euler::p048 {
namespace {

constexpr auto explanation =
    R"(Add up 1^1 + 2^2 + 3^3 + ... + L^L, where L is the limit. What are the last ten digits? They are
printed with their leading zeros.

Plain: each n^n modulo 10^10, by repeated squaring.

Tuned: from n = 10 on, the terms for n, n + h, n + 2h, ... with h = 10^5 form an arithmetic
progression modulo 10^10. Look at 2^10 and 5^10 in turn. If the prime divides n, every term is 0. If
not, n^h is 1 plus a multiple of 2^5 or 5^5, and so is (n + jh)/n; the product of two such multiples
vanishes, which leaves only what is linear in j. So two powers settle each of the 10^5 progressions,
whatever the limit.

Integer types: a product of two ten-digit numbers passes 64 bits, so it is formed in 128. The sum of
all residues stays below 2^98. Any 64-bit limit works.)";

constexpr u64 modulus = 10'000'000'000;

struct SelfPower {
  template <class Int>
  EULER_HD static Int value(Int n) {
    return pow_mod(n, n, modulus);
  }
};

constexpr u64 spacing = 100'000;  // h in the explanation; its square is the modulus
constexpr u64 regular_from = 10;  // 2^10 divides n^n for each even n from here on

// The sum of (first + j step) / divisor, rounded down, over j < count. It counts the lattice points
// under a line; swapping the axes shrinks the numbers as in Euclid's algorithm.
// Domain: all arguments <= 2^20, divisor >= 1.
EULER_HD u64 floor_sum(u64 count, u64 first, u64 step, u64 divisor) {
  u64 sum = 0;
  while (count > 0) {
    sum += count * (first / divisor) + count * (count - 1) / 2 * (step / divisor);
    const u64 slope = step % divisor;
    const u64 top = first % divisor + count * slope;
    count = top / divisor;
    first = top % divisor;
    step = divisor;
    divisor = slope;  // if that is 0, so is count
  }
  return sum;
}

// The residues first, first + step, ... modulo 10^10. The step is a multiple of 10^5, so the last
// five digits stay, and the first five repeat after 10^5 terms.
struct Progression {
  u64 first;
  u64 step;

  EULER_HD u64 term(u64 j) const { return (first + j % spacing * step) % modulus; }

  EULER_HD u128 sum(u64 count) const {
    return u128{count / spacing} * short_sum(spacing) + short_sum(count % spacing);
  }

  // Domain: count <= 10^5, which keeps the sum before reduction below 5.1e19.
  EULER_HD u128 short_sum(u64 count) const {
    const u64 wraps = floor_sum(count, first / spacing, step / spacing, spacing);
    return u128{count} * first + u128{count * (count - 1) / 2} * step - u128{wraps} * modulus;
  }
};

// The terms of n and of every 10^5-th number after it, up to `end`.
EULER_HD KernelTally sum_progression(u64 n, u64 end, Range watched) {
  const u64 count = ceil_div(end - n, spacing);
  const u64 first = pow_mod(n, n, u64{modulus});
  const u64 second = count > 1 ? pow_mod(n + spacing, n + spacing, u64{modulus}) : first;
  const Progression terms{first, (second + modulus - first) % modulus};
  const u64 computed = count > 1 ? 2 : 1;
  KernelTally total{terms.sum(count), computed, count - computed};

  const Range seen = watched.intersect({n, end});
  const u64 seen_end = ceil_div(seen.end - n, spacing);
  for (u64 j = ceil_div(seen.begin - n, spacing); j < seen_end; ++j)
    total.digest += Digest::of(n + j * spacing, terms.term(j));
  return total;
}

struct Method : Unsliced {
  Device& device;

  Method(Device& on, u64 /*limit*/) : device(on) {}

  Tally search(const Slice& slice) const {
    KernelTally total;
    const Range watched = slice.watched;
    for (const Range part : {Range{0, regular_from}, Range{regular_from, max_u64}}) {
      const Range range = slice.range.intersect(part);
      total += reduce<KernelTally>(
          device, "sum progressions", range.first(spacing).size(),
          [=] EULER_HD(u64 i) { return sum_progression(range.begin + i, range.end, watched); });
    }
    return total.tally();
  }
};

// The digest has tested single terms. To test their sum, cut the range at a window that the
// reference solves: past it, every progression starts anew from two other powers.
void audit(Auditor& auditor, Method& method, const Slice& slice, const Tally& tally) {
  const Range window = auditor.draw_window(slice.range);
  const BigInt in_parts = method.search({{slice.range.begin, window.begin}}).result.total +
                          auditor.expected(window).total +
                          method.search({{window.end, slice.range.end}}).result.total;
  require(in_parts == tally.result.total, "the solver's residues add up to ", tally.result.total,
          ", but to ", in_parts, " when the reference solves ", window);
  auditor.record("terms of the sum replaced by the reference's", window.size());
}

// A range cannot hold 2^64 - 1. So for every limit the search covers the n below it, and the
// reference adds the last term. The leading 1 keeps the zeros.
Answer answer(const Result& result, u64 limit) {
  const u64 last_term = limit == 0 ? 0 : cpu_ref::self_power(limit);
  return {to_string((result.total + last_term) % modulus + modulus).substr(1)};
}

const Registration registration([](Problem& problem) {
  problem.id = "48";
  problem.title = "Last digits of a sum of self powers";
  problem.limit.means = "terms up to";
  problem.explanation = explanation;
  problem.limit.usual = 1000;
  problem.answer = answer;
  problem.value.name = "n^n modulo 10^10";
  problem.tuned = tuned<Method>(audit);
  problem.reference = each_value(cpu_ref::self_power);
  problem.reference.cost = [](u64 /*n*/) { return 1e-6; };
  problem.compiled = compile<SelfPower>();
});

}  // namespace
}  // namespace euler::p048
