// Problem 92: how many numbers below the limit reach 89 by summing the squares of their digits.
#include "euler/cpu_ref/p092.hpp"
#include "euler/problems/problem.hpp"

namespace euler::p092 {
namespace {

constexpr auto explanation =
    R"(Replace a number by the sum of the squares of its digits, again and again: 42, 20, 4, 16, 37, 58,
89. Every positive start comes to 1 or to 89. How many starts below the limit come to 89?

Plain: follow each chain.

Tuned: only the first sum matters, and for 20 digits it is at most 1620. A table says, for each sum s
of some leading digits and each k, how many ways to append k more digits lead to 89; row k is ten
shifted copies of row k - 1 added up. The numbers below the limit share its digits up to some place,
have a smaller one there, and are free after it. That makes at most 180 entries to add.

Integer types: an entry is at most 10^19, which fits 64 bits. Any 64-bit limit works.)";

constexpr u32 most_digits = 20;
constexpr u32 row_size = most_digits * 81 + 1;  // how many sums of squared digits there are

template <class Int>
EULER_HD Int squared_digits(Int n) {
  Int sum = 0;
  for_each_digit(n, 10, [&](Int digit) { sum += digit * digit; });
  return sum;
}

struct Reaches89 {
  template <class Int>
  EULER_HD static bool value(Int n) {
    // A chain that outlasts the number of possible sums has met one twice.
    for (StepBudget budget(u32{row_size}); n != 1 && n != 89; budget.spend()) n = squared_digits(n);
    return n == 89;
  }
};

// Entry s of row k: how many strings of k digits lead to 89 after digits whose squares sum to s.
Buffer<u64> count_table(Device& device) {
  Buffer<u64> rows(device, most_digits * row_size);
  u64* table = rows.data();
  for (u32 k = 0; k < most_digits; ++k) {
    // At most 20 - k digits come first.
    for_each(device, "fill a row of counts", (most_digits - k) * 81 + 1, [=] EULER_HD(u64 s) {
      u64 ways = k == 0 && s != 0 && Reaches89::value(Checked64(s)) ? 1 : 0;
      for (u64 digit = 0; k > 0 && digit < 10; ++digit)
        ways += table[(k - 1) * row_size + s + digit * digit];
      table[k * row_size + s] = ways;
    });
  }
  return rows;
}

struct Method : Unsliced {
  Device& device;
  Buffer<u64> rows;

  Method(Device& on, u64 /*limit*/) : device(on), rows(count_table(on)) {}

  Tally search(const Slice& slice) const {
    return Tally::uncounted(
        {.total = count_below(slice.range.end) - count_below(slice.range.begin)}, slice.range);
  }

  // Thread 10 k + digit counts the numbers that first differ from `end` k places from the right, by
  // having that smaller digit.
  u64 count_below(u64 end) const {
    const u64* table = rows.data();
    return reduce<u64>(device, "count by digits", 10 * most_digits, [=] EULER_HD(u64 i) -> u64 {
      const auto k = static_cast<u32>(i / 10);
      const u64 digit = i % 10;
      const u64 leading = end / power_of_ten(k);
      if (digit >= leading % 10) return 0;
      return table[k * row_size + to_u64(squared_digits(Checked64(leading / 10))) + digit * digit];
    });
  }
};

// Windows tie the method to the definition, but an error in a high row of the table cancels in
// them. So the reference also counts the whole range, by a method of its own.
void audit(Auditor& auditor, Method& /*method*/, const Slice& slice, const Tally& tally) {
  auditor.compare_window(slice.watched);
  auditor.compare_window(auditor.draw_window(slice.range));
  const u64 expected = cpu_ref::count_reaching_89_below(slice.range.end) -
                       cpu_ref::count_reaching_89_below(slice.range.begin);
  require(tally.result.total == expected, "the solver counts ", tally.result.total,
          " and the reference, by digit sums, ", expected);
  auditor.record("candidates counted again by the reference's digit sums", slice.range.size());
}

const Registration registration([](Problem& problem) {
  problem.id = "92";
  problem.title = "Chains of squared digits";
  problem.limit.means = "starts below";
  problem.explanation = explanation;
  problem.limit.usual = 10'000'000;
  problem.keep = Keep::count;
  problem.value.name = "1 if the chain from n reaches 89, else 0";
  problem.value.exercise = {1'000'000};
  problem.tuned = tuned<Method>(audit);
  problem.reference = each_value(cpu_ref::reaches_89);
  problem.reference.cost = [](u64 /*n*/) { return 2e-7; };
  problem.compiled = compile<Reaches89>();
});

}  // namespace
}  // namespace euler::p092
