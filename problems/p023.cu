// Problem 23: the sum of the numbers below the limit that are no sum of two abundant numbers.
#include <bitset>

#include "euler/cpu_ref/p023.hpp"
#include "euler/problems/problem.hpp"

namespace euler::p023 {
namespace {

constexpr auto explanation =
    R"(A number is abundant if its other divisors add up to more than it: 12 is the first. So 24 is the
first sum of two abundant numbers, which may be equal. What do the numbers below the limit that are
no such sum add up to?

Plain: for each n, take the abundant numbers a from a table, and ask whether n - a is abundant too.
The library answers that from a sieve.

Tuned: multiples of an abundant number are abundant, and from this one can show that every number
above 28123 is such a sum. So stop there. With a bit for each abundant number, shifting all the bits
by a marks every sum with a at once. One CPU core beats the GPU: no limit costs more than 28124.

Integer types: the answer fits 32 bits. The trap is the sum of the divisors, which is several times
the number, and overflows while the number still fits.)";

constexpr u32 all_are_sums_from = 28'124;

template <class Int>
EULER_HD bool is_abundant(Int n) {
  return divisor_sum(n) > 2 * n;
}

std::vector<u32> small_abundant_numbers() {
  std::vector<u32> numbers;
  for (u32 n = 1; n < all_are_sums_from; ++n) {
    if (is_abundant(Checked64(n))) numbers.push_back(n);
  }
  return numbers;
}

struct SmallerPart {
  // A number that needed more than these would be a fault, and not a wrong value.
  Table<u32> abundant;

  explicit SmallerPart(Setup& setup) : abundant(setup.table(small_abundant_numbers())) {}

  template <class Int>
  EULER_HD Int value(Int n) const {
    for (Int i = 0; 2 * abundant[i] <= n; ++i) {
      if (is_abundant(n - abundant[i])) return abundant[i];
    }
    return 0;
  }

  template <class Int>
  EULER_HD static Int score(Int n, Int part) {
    return part == 0 ? n : 0;
  }
};

BigInt mark_sums(u64 limit) {
  std::bitset<all_are_sums_from> abundant;
  std::bitset<all_are_sums_from> sums;
  for (const u32 a : small_abundant_numbers()) sums |= abundant.set(a) << a;
  u64 total = 0;
  for (u64 n = 1; n < min<u64>(limit, all_are_sums_from); ++n) total += sums[n] ? 0 : n;
  return total;
}

const Registration registration([](Problem& problem) {
  problem.id = "23";
  problem.title = "No sum of two abundant numbers";
  problem.limit.means = "numbers below";
  problem.explanation = explanation;
  problem.limit.usual = all_are_sums_from;
  problem.limit.most_for_plain = 30'000'000;
  problem.value.name = "the least abundant a for which n - a is abundant too, or else 0";
  problem.value.end = 1'000'000'000'000;
  problem.value.exercise = {1000};
  problem.tuned =
      Shortcut{.solve = on_host(mark_sums),
               .audit = recomputed_by(cpu_ref::non_sums_at_both_ends,
                                      "from the numbers below 50,000 and the last four"),
               .zero_is_an_answer = true};
  problem.reference = each_outcome(cpu_ref::abundant_sum_outcome);
  problem.reference.cost = [](u64 n) { return n < 1 << 16 ? 2e-6 : n < 1 << 24 ? 2e-5 : 1e-3; };
  problem.compiled = compile<SmallerPart>();
});

}  // namespace
}  // namespace euler::p023
