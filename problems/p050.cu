// Problem 50: the prime below the limit that is the sum of the most consecutive primes.
#include "euler/cpu_ref/p050.hpp"
#include "euler/engines/sieve/sieve.hpp"
#include "euler/problems/prime_run.hpp"
#include "euler/problems/problem.hpp"

namespace euler::p050 {
namespace {

constexpr auto explanation =
    R"(The prime 41 is 2 + 3 + 5 + 7 + 11 + 13. Which prime below the limit L is the sum of the most
consecutive primes? The run need not start at 2, and the least prime wins a tie.

Plain: for each length, slide a run along a table of the primes' sums until its sum is prime. A run
of even length has an odd sum only if it starts at 2.

Tuned: no run below L is longer than the one that starts at 2. Problem 10's method finds where that
ends, in about L^(1/3) steps and without listing its primes. From there try ever shorter runs, which
needs only a few primes at each end.

Integer types: the sum passes 2^32 after 27876 primes. Near 2^64 a run can step past the limit and
wrap to a small sum, so the sums have 128 bits.)";

constexpr u64 longest_in_table = 10'000;

// The k-th prime is at least 2k - 1, so k primes add up to k^2 or more.
u64 too_long(u64 limit) { return isqrt(limit) + 1; }

struct LeastPrimeSum {
  Table<u64> sums;  // of the first 0, 1, 2, ... primes

  // Up to 32 k there are well over k primes, for each k that plain takes. The look-ups are checked.
  explicit LeastPrimeSum(Setup& setup) {
    const u64 longest = max(too_long(to_u64(setup.limit())), longest_in_table);
    std::vector<u64> totals{0};
    for (const u64 p : primes_in(setup.device(), {0, 32 * longest}))
      totals.push_back(totals.back() + p);
    sums = setup.table(totals);
  }

  static auto candidates(const BigInt& limit) { return over::naturals(1, too_long(to_u64(limit))); }

  template <class Int>
  EULER_HD Int value(Int length) const {
    for (Int first = 0; first == 0 || length % 2 == 1; ++first) {
      if (const Int sum = sums[first + length] - sums[first]; is_prime(sum)) return sum;
    }
    return 0;
  }

  // The longest wins, and the remainder modulo the limit is its prime.
  template <class Int>
  EULER_HD static Int score(Int length, Int prime, Int limit) {
    return prime != 0 && prime < limit ? length * limit + prime : 0;
  }
};

Answer winning_prime(const Result& result, u64 limit) {
  if (result.hits.empty() || result.hits.front().score == 0) return {};
  return {to_string(result.hits.front().score % limit)};
}

BigInt from_the_longest_run(Device& device, u64 limit) {
  for (PrimeRun start = first_primes_below(device, limit); start.sum > 0; start.drop_last()) {
    for (PrimeRun run = start; run.sum < limit; run.slide()) {
      if (is_prime(low_half(run.sum))) return run.sum;
    }
  }
  return 0;
}

const Registration registration([](Problem& problem) {
  problem.id = "50";
  problem.title = "Prime sum of the most consecutive primes";
  problem.limit.means = "primes below";
  problem.explanation = explanation;
  problem.limit.most_for_plain = 10'000'000'000'000;
  problem.limit.why_fixed = "the limit decides which sums count";
  problem.keep = Keep::maximum;
  problem.answer = winning_prime;
  problem.value.name =
      "the least prime that is the sum of n consecutive primes; 0 if there is none";
  problem.value.end = longest_in_table + 1;
  problem.value.exercise = {547, {}, 547};
  problem.tuned = Shortcut{
      .solve = from_the_longest_run,
      .audit = recomputed_by(cpu_ref::longest_prime_sum, "from Legendre's sum of the primes")};
  problem.reference.of_window = cpu_ref::prime_sum_outcomes;
  problem.reference.cost = [](u64 /*length*/) { return 5e-6; };
  problem.compiled = compile<LeastPrimeSum>();
});

}  // namespace
}  // namespace euler::p050
