// Problem 43: the sum of the orders of all digits whose windows of three are divisible by the
// primes.
#include "euler/cpu_ref/p043.hpp"
#include "euler/problems/problem.hpp"

namespace euler::p043 {
namespace {

constexpr auto explanation =
    R"(Write each digit of base L, the limit, once. From the second digit on, read three at a time: the
first such window must be divisible by 2, the next by 3, then by 5, and so on through the primes. In
base 10, 4130952867 passes, with 130, 309, 095, ... What do all such numbers add up to, in decimal?
A leading 0 is allowed.

Plain: test each of the L! orders, until a window fails.

Tuned: build the number from the right, where the primes are largest, and give up at the first window
that fails. Each step has a few digits to choose from, and only one in p passes, so the tree stays
tiny. One CPU core beats the GPU at once.

Integer types: the puzzle's numbers pass 2^32, and from base 13 so does the count of the orders. From
base 17 a number passes 2^64. Tuned adds them up as big integers.)";

constexpr u32 largest_base = 64;

std::vector<u32> window_primes() {
  std::vector<u32> primes;
  for (u32 n = 2; primes.size() < largest_base; ++n) {
    if (is_prime(n)) primes.push_back(n);
  }
  return primes;
}

struct WindowsPassed {
  Table<u32> primes;

  explicit WindowsPassed(Setup& setup) : primes(setup.table(window_primes())) {}

  static auto candidates(const BigInt& base) { return over::permutations(over::range(0, base)); }

  template <class Int>
  EULER_HD Int value(Permutation<Int> digits) const {
    const Int base = digits.size();
    Int i = 0;
    while (i + 3 < base &&
           ((digits[i + 1] * base + digits[i + 2]) * base + digits[i + 3]) % primes[i] == 0)
      ++i;
    return i;
  }

  template <class Int>
  EULER_HD static Int score(Permutation<Int> digits, Int passed) {
    if (passed + 3 < digits.size()) return 0;
    Int number = 0;
    for (const Int digit : digits) number = number * digits.size() + digit;
    return number;
  }
};

struct FromTheRight {
  std::vector<u32> digits;
  std::vector<u32> primes = window_primes();

  // The total of the numbers that end in the digits from `open` on. `used` has a bit for each.
  BigInt total(u64 open, u64 used) {
    const u64 base = digits.size();
    BigInt sum;
    if (open == 0) {
      for (const u32 digit : digits) sum = sum * base + digit;
      return sum;
    }
    const u64 place = open - 1;
    for (u32 digit = 0; digit < base; ++digit) {
      if ((used >> digit & 1) != 0) continue;
      digits[place] = digit;
      const bool starts_window = place >= 1 && place + 2 < base;
      if (!starts_window ||
          ((digit * base + digits[place + 1]) * base + digits[place + 2]) % primes[place - 1] == 0)
        sum += total(place, used | u64{1} << digit);
    }
    return sum;
  }
};

BigInt build_from_the_right(u64 base) {
  return FromTheRight{std::vector<u32>(base)}.total(base, 0);
}

const Registration registration([](Problem& problem) {
  problem.id = "43";
  problem.title = "Windows of digits divisible by primes";
  problem.limit.means = "the base";
  problem.explanation = explanation;
  problem.limit.usual = 10;
  problem.limit.least = 4;
  problem.limit.most = largest_base;
  problem.limit.most_for_plain = 14;
  problem.keep = Keep::all_hits;
  problem.answer = sum_of_scores;
  problem.limit.why_fixed = "the limit is the base";
  problem.value.name = "an order of the digits, and how many windows pass before one fails";
  problem.value.end = most_items;
  problem.tuned = Shortcut{.solve = on_host(build_from_the_right),
                           .audit = recomputed_by(cpu_ref::divisible_windows_total,
                                                  "by joining multiples of the primes"),
                           .zero_is_an_answer = true};
  problem.reference.of_candidate = cpu_ref::divisible_windows_outcome;
  problem.reference.cost = [](u64 /*rank*/) { return 1e-7; };
  problem.compiled = compile<WindowsPassed>();
});

}  // namespace
}  // namespace euler::p043
