// Problem 21: the sum of the amicable numbers below the limit.
#include "euler/cpu_ref/p021.hpp"
#include "euler/cpu_ref/sieve.hpp"
#include "euler/engines/sieve/factor_sieve.hpp"
#include "euler/engines/sieve/sieve_search.hpp"
#include "euler/problems/p021/partner_test.hpp"
#include "euler/problems/problem.hpp"

namespace euler::p021 {
namespace {

constexpr auto explanation =
    R"(The proper divisors of 220 add up to 284, and those of 284 to 220. Two different numbers that do this
are amicable. What is the sum of the amicable numbers below the limit? A number counts even where its
partner is at or above the limit. A perfect number such as 6 is its own partner, and does not count.

Plain: factor n to get the sum m of its proper divisors, then factor m to see whether it leads back.

Tuned: a sieve gives m for a whole segment of n. The pair is amicable just when all divisors of m add
up to n + m, and that can nearly always be denied without factoring m: given which of the primes up
to 23 divide m, it is mostly too large or too small to have that sum. The few numbers that remain are
packed together and tried with more primes, and the last of them with all.

Integer types: below 3e14 a partner is less than 6 n, and below 2^61 a divisor sum is less than 7
times its number, so 64 bits are ample. The largest limit is set by the table of primes, which has to
reach the square root of any partner.)";

struct Amicable {
  template <class Int>
  EULER_HD static Int value(Int n) {
    return divisor_sum(n) - n;
  }

  template <class Int>
  EULER_HD static Int score(Int n, Int partner) {
    return partner != 0 && partner != n && value(partner) == n ? n : 0;
  }
};

// A number below 3e14 has at most 12 primes, so its divisor sum is below n (2/1) (3/2) ... (37/36),
// which is 6.73 n.
constexpr u64 most_partner_ratio = 6;

// A warp is as slow as its slowest thread, so the test runs in three stages of rising depth, each
// on the packed survivors of the one before. Near 1e10, one number in 14 reaches the second stage
// and one in 300 the third.
struct AmicableSieve {
  using Sieve = FactorSieve<DivisorSum>;
  static constexpr u64 cell_bytes = Sieve::cell_bytes + sizeof(u16);  // a segment is below 2^16
  static constexpr u64 extra_bytes = sizeof(u32);
  static constexpr u32 second_rounds = 8;

  PrimeSpan primes;
  PartnerTest test;

  EULER_HD void scan(Team team, Range numbers, const Report& report) const {
    const auto size = static_cast<u32>(numbers.size());
    u32* queue_size = team.memory<u32>() + size * (Sieve::cell_bytes / sizeof(u32));
    u16* queue = reinterpret_cast<u16*>(queue_size + 1);
    if (team.rank() == 0) *queue_size = 0;
    const Sieve sums(team, primes, numbers);
    const auto partner = [&](u32 i) { return sums[i] - (numbers.begin + i); };

    for (u32 i = team.rank(); i < size; i += team.size()) {
      if (test.is_plausible(partner(i), sums[i]) || report.probes.contains(numbers.begin + i))
        queue[team.add(queue_size, 1)] = static_cast<u16>(i);
    }
    team.sync();
    for (u32 place = team.rank(); place < *queue_size; place += team.size()) {
      const Suspect suspect{numbers.begin + queue[place], partner(queue[place])};
      if (may_be_amicable(suspect, second_rounds) || report.probes.contains(suspect.n))
        report.suspects.push(suspect);
    }
    report.account(team, numbers, partner);
  }

  EULER_HD bool confirm(Suspect suspect) const { return may_be_amicable(suspect, test.all_rounds); }

  EULER_HD bool may_be_amicable(Suspect suspect, u32 rounds) const {
    const auto [n, partner] = suspect;
    return partner != 0 && partner != n && test.may_equal(partner, n + partner, rounds);
  }
};

struct Method {
  Device& device;
  PartnerTables tables;
  SieveSearch sieve;

  Method(Device& on, u64 limit) : device(on), tables(on, most_partner_ratio * limit), sieve(on) {}

  // The evidence is the amicable numbers, each with its partner.
  Tally search(const Slice& slice) {
    const AmicableSieve amicable{tables.primes_up_to(isqrt(slice.range.end)), tables.test()};
    Tally tally = sieve.run(amicable, slice.range, slice.watched);
    std::swap(tally.evidence.samples, tally.result.hits);
    for (const Hit& found : tally.evidence.samples) tally.result.total += found.candidate;
    return tally;
  }
};

void audit(Auditor& auditor, Method& method, const Slice& slice, const Tally& tally) {
  // Both members of a pair are found on their own, so a lost one shows by its partner.
  const std::vector<Hit>& found = tally.evidence.samples;
  BigInt total;
  for (const auto& [n, partner] : found) {
    require(auditor.expected({n, n + 1}).total == n, "the reference denies that ", n,
            " is amicable");
    require(!slice.range.contains(to_u64(partner)) ||
                std::ranges::binary_search(found, to_u64(partner), {}, &Hit::candidate),
            "the solver found ", n, " but not its partner ", partner);
    total += n;
  }
  require(total == tally.result.total, "the amicable numbers in ", slice.range,
          " have another sum");
  auditor.record("amicable numbers recomputed", found.size());
  audit_probes(auditor, slice, tally, [](u64 /*n*/) { return true; });

  // In a search the partner test nearly always says no. Here it gets numbers of a partner's size
  // with their true sums, and has to say yes to all.
  const u64 end = most_partner_ratio * (slice.range.end - 1);
  const Range window = Range{1 + auditor.draw(end), end + 1}.first(u64{1} << 12);
  const Buffer<u128> true_sums(method.device, cpu_ref::divisor_sums(window));
  const u128* sums = true_sums.data();
  const PartnerTest test = method.tables.test();
  const u64 accepted =
      reduce<u64>(method.device, "audit partner test", window.size(), [=] EULER_HD(u64 i) {
        const u64 m = window.begin + i;
        const u64 sum = low_half(sums[i]);
        return u64{test.is_plausible(m, sum) && test.may_equal(m, sum, test.all_rounds)};
      });
  require(accepted == window.size(), "the partner test denies a true divisor sum in ", window);
  auditor.record("true divisor sums put to the partner test", window.size());
}

const Registration registration([](Problem& problem) {
  problem.id = "21";
  problem.title = "Sum of amicable numbers";
  problem.limit.means = "numbers below";
  problem.explanation = explanation;
  problem.limit.usual = 10'000;
  problem.limit.most = 2'500'000'000'000;
  problem.value.name = "the sum of the proper divisors of n";
  problem.tuned = tuned<Method>(audit);
  problem.reference.of_window = cpu_ref::amicable_outcomes;
  problem.reference.cost = cpu_ref::divisor_sum_cost;
  problem.compiled = compile<Amicable>();
});

}  // namespace
}  // namespace euler::p021
