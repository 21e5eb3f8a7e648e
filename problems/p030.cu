// Problem 30: the numbers that are the sum of a fixed power of their digits.
#include "euler/cpu_ref/p030.hpp"
#include "euler/problems/problem.hpp"

namespace euler::p030 {
namespace {

constexpr auto explanation =
    R"(153 = 1^3 + 5^3 + 3^3. What do all the numbers of two digits or more that equal the sum of the
L-th powers of their digits add up to, where L is the limit?

Plain: L + 2 digits give at most (L + 2) 9^L, which has fewer digits than that. So try each number
up to (L + 1) 9^L.

Tuned: the sum does not depend on the order of the digits. Choose how many 9s there are, then how
many 8s, and so on. Soon the leading digits of the sum are settled, and most choices contradict
them. One CPU core beats the GPU this way, whose work grows ninefold with each step of the limit.

Integer types: a number may have L + 1 digits, which is easily missed, and the answer passes 2^64
at a limit of 20. A floating-point pow rounds 9^17 already. Tuned works in 128 bits, which hold 38
digits.)";

struct PowerSum {
  Table<u64> powers;

  explicit PowerSum(Setup& setup) {
    std::vector<u64> numbers;
    for (BigInt digit = 0; digit < 10; ++digit)
      numbers.push_back(to_u64(power(digit, setup.limit())));
    powers = setup.table(numbers);
  }

  static auto candidates(const BigInt& limit) {
    return over::naturals(10, (limit + 1) * power(9, limit) + 1);
  }

  template <class Int>
  EULER_HD Int value(Int n) const {
    Int sum = 0;
    for_each_digit(n, 10, [&](Int digit) { sum += powers[digit]; });
    return sum;
  }

  template <class Int>
  EULER_HD static Int score(Int n, Int sum) {
    return sum == n ? n : 0;
  }
};

// The numbers of one length, by how often they have each digit.
struct DigitCounts {
  Array<u128, 10> powers{};
  u128 leading_place = 10;
  Array<u32, 10> chosen{};

  // The total of the hits, where the digits from `open` on are chosen and give `sum`, and `left`
  // smaller ones are still to come.
  u128 total(u32 open, u32 left, u128 sum) {
    if (!may_fit(open, left, sum)) return 0;
    if (open == 1) return sum;  // the rest are zeros
    const u32 digit = open - 1;
    u128 hits = 0;
    for (u32 count = 0; count <= left; ++count) {
      chosen[digit] = count;
      hits += total(digit, left - count, sum + count * powers[digit]);
    }
    return hits;
  }

  // Whether the leading digits that all possible sums share can be among the number's own.
  bool may_fit(u32 open, u32 left, u128 sum) const {
    u128 low = max(sum, leading_place);
    u128 high = min(sum + left * powers[open - 1], 10 * leading_place - 1);
    if (low > high) return false;
    Array<u32, 10> unused = chosen;
    unused[open - 1] = left;  // for all the open digits together
    for (u128 place = leading_place; place > 0; place /= 10) {
      const auto digit = static_cast<u32>(low / place);
      if (high - digit * place >= place) break;
      if (unused[max(digit, open - 1)]-- == 0) return false;
      low -= digit * place;
      high -= digit * place;
    }
    return true;
  }
};

BigInt choose_digits(u64 limit) {
  DigitCounts counts;
  for (u32 digit = 0; digit < 10; ++digit)
    counts.powers[digit] = to_u128(power(BigInt(digit), limit));
  BigInt total;
  for (u32 length = 2; length <= limit + 1; ++length, counts.leading_place *= 10)
    total += counts.total(10, length, 0);
  return total;
}

const Registration registration([](Problem& problem) {
  problem.id = "30";
  problem.title = "Sums of powers of their own digits";
  problem.limit.means = "the exponent";
  problem.explanation = explanation;
  problem.limit.usual = 5;
  problem.limit.least = 1;
  problem.limit.most = 30;
  problem.limit.most_for_plain = 11;
  problem.keep = Keep::all_hits;
  problem.answer = sum_of_scores;
  problem.limit.why_fixed = "the limit is the exponent";
  problem.value.name = "the sum of the fifth powers of the digits of n";
  problem.value.exercise = {100'000, {}, 354'295};
  problem.tuned =
      Shortcut{.solve = on_host(choose_digits),
               .audit = recomputed_by(cpu_ref::digit_power_total, "from every choice of digits"),
               .zero_is_an_answer = true};
  problem.reference.of_candidate = cpu_ref::digit_power_outcome;
  problem.reference.cost = [](u64 /*n*/) { return 1.5e-7; };
  problem.compiled = compile<PowerSum>();
});

}  // namespace
}  // namespace euler::p030
