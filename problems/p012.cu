// Problem 12: the first triangular number with more divisors than the limit.
#include "euler/cpu_ref/p012.hpp"
#include "euler/engines/sieve/factor_sieve.hpp"
#include "euler/engines/sieve/sieve_search.hpp"
#include "euler/problems/problem.hpp"

namespace euler::p012 {
namespace {

constexpr auto explanation =
    R"(The n-th triangular number is 1 + 2 + ... + n = n (n + 1) / 2. The seventh, 28, has six divisors.
Which is the first to have more divisors than the limit?

Plain: n and n + 1 share no prime, so halve the even one, factor both, and multiply their divisor
counts. A prime power p^k has k + 1 divisors.

Tuned: a sieve gives those counts for a whole segment of n at once, with no division. Each segment
is sieved one number further than it is searched, so that no pair n, n + 1 falls between two.

Integer types: the triangular number itself, which passes 64 bits near n = 6e9, is formed only for
the answer, as a big integer. The sieve reaches n = 2^44, and the largest limit is one that is known
to be passed before that.)";

struct TriangleDivisors {
  static auto candidates(const BigInt& /*limit*/) { return over::naturals(1, factor_sieve_end); }

  template <class Int>
  EULER_HD static Int value(Int n) {
    const Int odd = n | 1;
    const Int half_the_even = (n + 1) / 2;
    return divisor_count(odd) * divisor_count(half_the_even);
  }

  template <class Int>
  EULER_HD static Int score(Int /*n*/, Int divisors, Int limit) {
    return divisors > limit ? divisors : 0;
  }
};

// The divisor count of n, or of n / 2 for an even n. It is multiplicative too: only 2^k differs,
// with k in place of k + 1.
struct HalvedDivisorCount : DivisorCount {
  EULER_HD static u64 of_power_of_two(u32 k) { return k == 0 ? 1 : k; }
};

struct ManyDivisors {
  using Sieve = FactorSieve<HalvedDivisorCount>;
  static constexpr u64 cell_bytes = Sieve::cell_bytes;
  static constexpr u64 extra_bytes = cell_bytes;

  PrimeSpan primes;
  u64 limit;

  EULER_HD void scan(Team team, Range numbers, const Report& report) const {
    const Sieve sieve(team, primes, {numbers.begin, numbers.end + 1});
    const auto divisors = [&](u32 i) { return sieve[i] * sieve[i + 1]; };
    for (u32 i = team.rank(); i < numbers.size(); i += team.size()) {
      const u64 n = numbers.begin + i;
      if (divisors(i) > limit || report.probes.contains(n)) report.suspects.push({n, divisors(i)});
    }
    report.account(team, numbers, divisors);
  }

  EULER_HD bool confirm(Suspect suspect) const { return suspect.value > limit; }
};

struct Method {
  u64 limit;
  SievingPrimes primes;
  SieveSearch sieve;

  Method(Device& device, u64 divisors) : limit(divisors), primes(device), sieve(device) {}

  Tally search(const Slice& slice) {
    Tally tally = sieve.run(ManyDivisors{primes.up_to(isqrt(slice.range.end)), limit}, slice.range,
                            slice.watched);
    tally.result.hits.resize(min<u64>(tally.result.hits.size(), 1));
    return tally;
  }
};

void audit(Auditor& auditor, Method& /*method*/, const Slice& slice, const Tally& tally) {
  audit_probes(auditor, slice, tally, [](u64 /*n*/) { return true; });
  auditor.compare_around_hits(slice.range, tally.result);
}

// By Wigert's theorem, the most divisors that a number near x can have is exp(c ln x / ln ln x).
// The factor c tends to ln 2, but so slowly that 1 is the better guess in our range.
u64 expected_end(u64 limit) {
  u64 n = 16;
  for (; n < factor_sieve_end; n += n / 4) {
    const double log_x = std::log(std::pow(static_cast<double>(n), 2) / 2);
    if (std::exp(log_x / std::log(log_x)) > static_cast<double>(limit)) break;
  }
  return 2 * n;
}

Answer answer(const Result& result, u64 /*limit*/) {
  if (result.hits.empty()) return {};
  const auto& [n, divisors] = result.hits.front();
  return {to_string(BigInt(n) * (n + 1) / 2), {{"index", n}, {"divisors", divisors}}};
}

const Registration registration([](Problem& problem) {
  problem.id = "12";
  problem.title = "Triangular number with many divisors";
  problem.limit.means = "more divisors than";
  problem.explanation = explanation;
  problem.limit.usual = 500;
  problem.limit.most = 1'000'000;  // the tests hold an index below 2^44 that passes it
  problem.keep = Keep::first_hit;
  problem.answer = answer;
  problem.expected_end = expected_end;
  problem.limit.why_fixed = "the limit decides which numbers are hits";
  problem.value.name = "the number of divisors of the n-th triangular number";
  problem.value.exercise = {2000,
                            {{46'341, "where n(n + 1) passes 2^31", "wrap-32"},
                             {65'536, "where n(n + 1) passes 2^32", "wrap-32"},
                             {92'682, "the first triangular number past 2^32", "wrap-32"}},
                            12'376};
  problem.tuned = tuned<Method>(audit);
  problem.reference.of_window = cpu_ref::triangle_divisor_counts;
  problem.reference.cost = [](u64 n) { return n < u64{1} << 32 ? 1e-7 : 1e-6; };
  problem.compiled = compile<TriangleDivisors>();
});

}  // namespace
}  // namespace euler::p012
