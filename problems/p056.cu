// Problem 56: the greatest digit sum of a power a^b with a and b below the limit.
#include "euler/cpu_ref/p056.hpp"
#include "euler/engines/decimal_powers.hpp"
#include "euler/problems/problem.hpp"

namespace euler::p056 {
namespace {

constexpr auto explanation =
    R"(The digits of 7^4 = 2401 add up to 7, and those of 9^7 = 4782969 to 45. What is the greatest digit
sum of a^b, with a and b from 1 to below the limit?

Plain: each base multiplies its way through its powers, and divides each by tens to get the digits.

Tuned: keep the power in decimal. A multiplication then costs one pass over its digits, which also
adds them up, where plain's divisions cost a pass for every few digits. One thread has one base, and
one launch takes all bases 16 exponents further.

Integer types: 99^99 has 198 digits, or 657 bits. Plain widens up to 768 bits on the card, and
leaves longer powers to the CPU. Tuned needs 32 bits, and two bytes of memory for four digits.)";

struct BestDigitSum {
  static constexpr u32 most_bits = 768;
  Constant limit;

  explicit BestDigitSum(Setup& setup) : limit(setup.limit()) {}

  template <class Int>
  EULER_HD Int value(Int a) const {
    Int best = 0;
    Int power = 1;
    for (Int b = 1; b < limit; ++b) best = max(best, digit_sum(power *= a));
    return best;
  }
};

struct InDecimal {
  Device& device;
  u64 limit;

  InDecimal(Device& on, u64 below) : device(on), limit(below) {}

  Tally search(const Slice& slice) const {
    Tally tally{.result = {}, .visited = 0, .skipped = 0, .counted = true, .digest = Digest{}};
    for (Range rest = slice.range; !rest.empty();) {
      const Range bases = rest.take(max<u64>(device.free_memory() / 16 / (limit + 32), 1));
      u64 a = bases.begin;
      for (const u32 sum : best_digit_sums(device, bases, limit)) {
        if (slice.watched.contains(a)) *tally.digest += Digest::of(a, sum);
        tally.result.add(Keep::maximum, {a++, sum});
        tally.visited += sum != 0 ? 1 : 0;  // only a base that was left out has 0
      }
    }
    return tally;
  }
};

const Registration registration([](Problem& problem) {
  problem.id = "56";
  problem.title = "Greatest digit sum of a power";
  problem.limit.means = "a and b below";
  problem.explanation = explanation;
  problem.limit.usual = 100;
  problem.limit.most = 20'000;
  problem.limit.most_for_plain = 500;
  problem.limit.why_fixed = "the limit decides which exponents count";
  problem.keep = Keep::maximum;
  problem.answer = first_score;
  problem.value.name = "the greatest digit sum of n^1 to n^99";
  problem.value.end = 1'000'000;
  problem.value.exercise.limit = 100;
  problem.tuned = tuned<InDecimal>();
  problem.reference.of_candidate = cpu_ref::best_digit_sum_outcome;
  problem.reference.cost = [](u64 a) { return 5e-5 + 5e-9 * static_cast<double>(a * a); };
  problem.plain.cost = [](u64 a) { return 1e-8 * std::pow(static_cast<double>(a), 3); };
  problem.compiled = compile<BestDigitSum>();
});

}  // namespace
}  // namespace euler::p056
