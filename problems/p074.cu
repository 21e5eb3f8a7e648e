// Problem 74: how many starts below the limit have a chain of digit factorials with 60 terms.
#include "euler/cpu_ref/p074.hpp"
#include "euler/engines/sums/difference_solver.hpp"
#include "euler/gpu/reduce.hpp"
#include "euler/problems/problem.hpp"

namespace euler::p074 {
namespace {

constexpr auto explanation =
    R"(Replace a number by the sum of the factorials of its digits, again and again: 123, 9, 362880, and
so on. Sooner or later a term comes back. How many starts below the limit have exactly 60 different
terms?

Plain: follow each chain. No cycle has more than three terms, so it is enough to remember the last
three. A longer one would use up the step budget, which is an error and not a wrong count.

Tuned: only the first sum matters, and for 20 digits it is at most 20 * 9!. Count the starts with
each sum, a digit at a time from the left, and then follow one chain for each sum. That is seven
million chains for any limit. It runs on the GPU too, but it is the idea that beats the GPU.

Integer types: 0! is 1, so a number that is padded with zeros to a fixed width has another sum. No
count passes the limit, so 64 bits hold them all.)";

constexpr u32 wanted_terms = 60;

u32 factorial(u32 n) { return n == 0 ? 1 : n * factorial(n - 1); }

struct Chain {
  Table<u32> factorials;

  explicit Chain(Setup& setup) {
    std::vector<u32> numbers(10);
    for (u32 digit = 0; digit < 10; ++digit) numbers[digit] = factorial(digit);
    factorials = setup.table(numbers);
  }

  template <class Int>
  EULER_HD Int value(Int n) const {
    StepBudget terms(1000);
    for (Int last = 0, second = 0, third = 0; n != last && n != second && n != third;
         terms.spend()) {
      third = second;
      second = last;
      last = n;
      n = 0;
      for_each_digit(last, 10, [&](Int digit) { n += factorials[digit]; });
    }
    return terms.spent();
  }

  template <class Int>
  EULER_HD static bool score(Int /*n*/, Int terms) {
    return terms == wanted_terms;
  }
};

// Entry s: how many of 1 to end - 1 have digits whose factorials add up to s. After each place it
// counts the prefixes that are already below those of `end`, apart from the one that is all zeros.
Buffer<u64> starts_by_sum(Device& device, u64 end, Table<u32> table) {
  Buffer<u64> counts;
  u64 own_sum = 0;  // of the digits of `end` so far
  for (const char character : std::to_string(end)) {
    const u32 own_digit = character - '0';
    const bool is_first = own_sum == 0;
    Buffer<u64> next(device, max<u64>(counts.size(), 1) + factorial(9));
    const u64* before = counts.data();
    const u64 sums_before = counts.size();
    u64* after = next.data();
    for_each(device, "append a digit", next.size(), [=] EULER_HD(u64 s) {
      const u32* factorials = table.data();
      u64 ways = 0;
      for (u32 digit = 0; digit < 10 && factorials[digit] <= s; ++digit) {
        const u64 earlier = s - factorials[digit];
        const bool is_less = digit < own_digit;
        const bool begins_here = earlier == 0 && digit > 0 && (is_less || !is_first);
        const bool drops_below_here = earlier == own_sum && is_less && !is_first;
        if (earlier < sums_before) ways += before[earlier];
        if (begins_here || drops_below_here) ++ways;
      }
      after[s] = ways;
    });
    counts = std::move(next);
    own_sum += factorial(own_digit);
  }
  return counts;
}

// A start with 60 terms lies on no cycle, so its sum has 59.
u128 long_chains(Device& device, u64 last) {
  Setup setup(device, {});
  const Chain chain(setup);
  const Buffer<u64> counts = starts_by_sum(device, last + 1, chain.factorials);
  const u64* starts = counts.data();
  return reduce<u64>(device, "follow the sums", counts.size(), [=] EULER_HD(u64 s) -> u64 {
    return starts[s] != 0 && chain.value(Checked64(s)) == wanted_terms - 1 ? starts[s] : 0;
  });
}

u128 by_reference(Device& /*device*/, u64 last) { return cpu_ref::long_chains_below(last + 1); }

const Registration registration([](Problem& problem) {
  problem.id = "74";
  problem.title = "Chains of digit factorials";
  problem.limit.means = "starts below";
  problem.explanation = explanation;
  problem.limit.most_for_plain = 30'000'000'000;
  problem.keep = Keep::count;
  problem.value.name = "how many different terms the chain from n has";
  problem.value.exercise = {10'000};
  problem.tuned = by_difference({long_chains, by_reference});
  problem.reference = each_outcome(cpu_ref::factorial_chain_outcome);
  problem.reference.cost = [](u64 /*n*/) { return 1e-6; };
  problem.compiled = compile<Chain>();
});

}  // namespace
}  // namespace euler::p074
