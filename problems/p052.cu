// Problem 52: the least x whose multiples up to the limit all have the digits of x.
#include "euler/cpu_ref/p052.hpp"
#include "euler/problems/problem.hpp"

namespace euler::p052 {
namespace {

constexpr auto explanation =
    R"(128574 and its double, 257148, have the same digits in another order. Which is the least x for
which x, 2x, ..., Lx all do, where L is the limit? From 10 on there is none, as 10x is longer than x.

Plain: for each x in turn, count the multiples in a row that have its digits, each as often as x.

Tuned: choose first how often x has each digit. Doubling turns a digit d or d + 5 into 2d or 2d + 1,
so these pairs must be equally common, and few choices pass. Then multiply from the right, a column
at a time, and turn back once some multiple needs a digit that it has used up. One CPU core beats
the GPU: it finds the 16 digits for L = 7 in a moment, where plain would scan for a day.

Integer types: a set of digits is not enough, since 112 and 122 share one. Each digit gets a counter
of six bits, ten of which fit a word. The multiples of the last answer come close to 10^18.)";

struct PermutedMultiples {
  static auto candidates(const BigInt& /*limit*/) { return over::naturals(1, max_u64); }

  template <class Int>
  EULER_HD static Int value(Int x) {
    const Int own = digit_counts(x);
    Int multiples = 1;
    while (digit_counts((multiples + 1) * x) == own) ++multiples;
    return multiples;
  }

  template <class Int>
  EULER_HD static Int score(Int x, Int multiples, Int limit) {
    return multiples >= limit ? x : 0;
  }
};

using Counts = Array<u8, 10>;

// A long multiplication by each k up to the limit, as far as some column.
struct Columns {
  Array<Counts, 10> unused{};
  Array<u8, 10> carries{};
};

// The least number of `length` digits that completes it; max_u64 if none does.
u64 least_head(const Columns& columns, u32 length, u64 limit) {
  if (length == 0) return columns.carries[limit] == 0 ? 0 : max_u64;  // the largest carry
  u64 least = max_u64;
  for (u32 digit = length == 1 ? 1 : 0; digit < 10; ++digit) {
    Columns next = columns;
    u32 k = 1;
    for (; k <= limit; ++k) {
      const u32 product = k * digit + next.carries[k];
      next.carries[k] = product / 10;
      if (next.unused[k][product % 10]-- == 0) break;
    }
    const u64 head = k > limit ? least_head(next, length - 1, limit) : max_u64;
    if (head != max_u64) least = min(least, 10 * head + digit);
  }
  return least;
}

// The least x of this length, where `left` of its digits are still to be chosen from `digit` on.
u64 least_of_length(u32 length, u64 limit, Counts counts, u32 digit, u32 left) {
  if (digit < 9) {
    u64 least = max_u64;
    for (u8& count = counts[digit]; count <= left; ++count)
      least = min(least, least_of_length(length, limit, counts, digit + 1, left - count));
    return least;
  }
  counts[9] = left;
  for (u32 d = 0; d < 5 && limit >= 2; ++d) {
    if (counts[d] + counts[d + 5] != counts[2 * d] + counts[2 * d + 1]) return max_u64;
  }
  Columns columns;
  for (Counts& unused : columns.unused) unused = counts;
  return least_head(columns, length, limit);
}

// The period of 2/19 serves for every limit below 10, so this ends by 18 digits.
BigInt by_columns(u64 limit) {
  if (limit >= 10) return 0;
  for (u32 length = 1;; ++length) {
    if (const u64 x = least_of_length(length, limit, {}, 0, length); x != max_u64) return x;
  }
}

const Registration registration([](Problem& problem) {
  problem.id = "52";
  problem.title = "Multiples with the same digits";
  problem.limit.means = "multiples up to";
  problem.explanation = explanation;
  problem.limit.usual = 6;
  problem.limit.least = 1;
  problem.limit.most_for_plain = 6;
  problem.keep = Keep::first_hit;
  problem.answer = first_score;
  problem.expected_end = [](u64 /*limit*/) -> u64 { return 142'858; };  // the period of 1/7 will do
  problem.limit.why_fixed = "the limit decides which numbers are hits";
  problem.value.name = "how many of n, 2n, 3n, ... in a row have the digits of n";
  problem.value.exercise = {
      142'858, {{1'176'470'588'235'294, "the first with seven such multiples"}}, 142'858};
  problem.tuned = Shortcut{.solve = on_host(by_columns),
                           .audit = certified_by(cpu_ref::certify_permuted_multiples,
                                                 "smaller numbers that the reference rules out")};
  problem.reference.of_candidate = cpu_ref::permuted_multiples_outcome;
  problem.reference.cost = [](u64 /*x*/) { return 2e-7; };
  problem.compiled = compile<PermutedMultiples>();
});

}  // namespace
}  // namespace euler::p052
