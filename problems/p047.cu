// Problem 47: the first of L consecutive integers with exactly L distinct prime factors each.
#include "euler/cpu_ref/p047.hpp"
#include "euler/engines/sieve/sieve_search.hpp"
#include "euler/problems/problem.hpp"

namespace euler::p047 {
namespace {

constexpr auto explanation =
    R"(14 = 2 * 7 and 15 = 3 * 5 are the first two neighbours with two distinct prime factors each. With the
limit L, where does the first run of L consecutive integers start that have exactly L distinct prime
factors each? For L = 7 this program knows no bound, and searches until you stop it.

Plain: factor n, and its successors for as long as they have L primes.

Tuned: a number with L primes has room for only one large one, since the others take up at least
2 * 3 * 5 * ... So a sieve counts only the small primes of each number, in one byte, and looks for L
neighbours that have L - 1 or L of them. Such runs are rare, and factoring settles each. A segment is
sieved L - 1 numbers further than it is searched, so that no run falls between two.

Integer types: the search covers every run below 2^64. Such numbers have at most 15 distinct primes,
so a byte holds the count.)";

constexpr u64 longest_run = 7;

struct FactorRun {
  static auto candidates(const BigInt& /*limit*/) {
    return over::naturals(1, max_u64 - longest_run);
  }

  template <class Int>
  EULER_HD static Int value(Int n) {
    return omega(n);
  }

  template <class Int>
  EULER_HD static bool score(Int n, Int primes, Int length) {
    if (primes != length) return false;
    for (Int k = 1; k < length; ++k) {
      if (omega(n + k) != length) return false;
    }
    return true;
  }
};

// Finds the runs of `length` numbers that each have from `fewest` to `most` small primes. Those
// are rare, so among the probes a weaker rule lets more runs through.
struct RunSieve {
  static constexpr u64 cell_bytes = 1;
  static constexpr u64 extra_bytes = longest_run + sizeof(u32);
  static constexpr u32 enough_for_a_probe = 3;

  PrimeSpan odd_primes;
  u32 length;
  u32 fewest;
  u32 most;

  EULER_HD void scan(Team team, Range numbers, const Report& report) const {
    const auto size = static_cast<u32>(numbers.size());
    count_small_primes(team, {numbers.begin, numbers.end + length - 1});
    const u8* counts = team.memory<u8>();
    const u32 least =
        numbers.intersect(report.probes).empty() ? fewest : min(fewest, u32{enough_for_a_probe});
    const auto fits = [&](u32 i) { return counts[i] - least <= most - least; };

    // The runs that start in one block of `length` numbers all hold its last, which mostly fails.
    for (u32 block = team.rank() * length; block < size; block += team.size() * length) {
      const u32 last = min(block + length, size) - 1;
      if (!fits(last)) continue;
      u32 begin = last;
      u32 end = last + 1;
      while (begin > block && fits(begin - 1)) --begin;
      while (end < last + length && fits(end)) ++end;
      for (; begin + length <= end; ++begin) report.suspects.push({numbers.begin + begin, 1});
    }
    report.account(team, numbers, [&](u32 i) { return counts[i]; });
  }

  EULER_HD bool confirm(Suspect suspect) const {
    const Checked64 n(suspect.n);
    return FactorRun::score(n, omega(n), Checked64(most));
  }

  // Atomics work on words, so a count is added at its byte's place. It never carries into the next.
  EULER_HD void count_small_primes(Team team, Range numbers) const {
    u32* words = team.memory<u32>();
    const u32 even_numbers = numbers.begin % 2 == 0 ? 0x0001'0001 : 0x0100'0100;
    for (u32 i = team.rank(); u64{4} * i < numbers.size(); i += team.size())
      words[i] = even_numbers;
    team.sync();
    for_each_multiple(team, odd_primes, numbers, [&](const SievingPrime& /*prime*/, u32 i) {
      team.add(words + i / 4, u32{1} << i % 4 * 8);
    });
    team.sync();
  }
};

// The product of `count` consecutive primes from `first` on. Domain: it fits.
u64 product_of_primes(u64 first, u64 count) {
  u64 product = 1;
  for (u64 n = first; count > 0; ++n) {
    if (!is_prime(n)) continue;
    product *= n;
    --count;
  }
  return product;
}

struct Method {
  u64 length;
  SievingPrimes primes;
  SieveSearch sieve;

  Method(Device& device, u64 limit) : length(limit), primes(device), sieve(device) {}

  // The largest small prime: two primes above it leave no room for the other L - 2. Past 4e16 the
  // cap comes first, and a run has to allow for two large ones.
  u64 small_bound(Range range) const {
    const u64 others = product_of_primes(2, max<u64>(length, 2) - 2);
    return clamp<u64>(isqrt((range.end + length) / others), 2, u64{1} << 22);
  }

  RunSieve runs_in(Range range) {
    const u64 bound = small_bound(range);
    u64 fewest = length;
    for (u64 room = (range.end + length) / (bound + 1);
         fewest > 0 && room >= product_of_primes(2, fewest - 1); room /= bound + 1) {
      --fewest;
    }
    return {primes.up_to(bound), static_cast<u32>(max<u64>(length, 1)), static_cast<u32>(fewest),
            static_cast<u32>(length)};
  }

  // The sieve never has a number's full count, so the evidence is the digest of what it does have,
  // and how many small primes it asked for.
  Tally search(const Slice& slice) {
    const RunSieve rule = runs_in(slice.range);
    Tally tally = sieve.run(rule, slice.range, slice.watched);
    tally.evidence.details = rule.fewest;
    tally.result.hits.resize(min<u64>(tally.result.hits.size(), 1));
    tally.evidence.digest = *std::exchange(tally.digest, std::nullopt);
    return tally;
  }
};

void audit(Auditor& auditor, Method& method, const Slice& slice, const Tally& tally) {
  const auto fewest = std::any_cast<u32>(tally.evidence.details);
  const u64 length = max<u64>(method.length, 1);
  const u64 bound = method.small_bound(slice.range);
  require(
      fewest <= cpu_ref::fewest_small_primes(method.length, bound, slice.range.end + length - 1),
      "a run in ", slice.range, " may have fewer small primes than the sieve asks for");

  const Range window = slice.watched;
  const std::vector<u64> counts =
      cpu_ref::small_prime_counts({window.begin, window.end + length - 1}, bound);
  Digest digest;
  for (u64 i = 0; i < window.size(); ++i) digest += Digest::of(window.begin + i, counts[i]);
  require(digest == tally.evidence.digest, "the sieve miscounted the small primes in ", window);
  auditor.record("counts of small primes compared with the reference", window.size());

  audit_probes(auditor, slice, tally, [&](u64 n) {
    return std::ranges::all_of(std::span(counts).subspan(n - window.begin, length), [&](u64 count) {
      return min(fewest, RunSieve::enough_for_a_probe) <= count && count <= method.length;
    });
  });
  auditor.compare_around_hits(slice.range, tally.result);
}

// The hardest members of a run are those that neither 2 nor 3 divides. Such numbers with L primes
// start at 5 * 7 * 11 * ..., and a guess is that two of them meet by about the square of that.
u64 expected_end(u64 limit) {
  if (limit == longest_run) return max_u64;
  return product_of_primes(5, limit) * product_of_primes(5, limit) + 1;
}

Answer answer(const Result& result, u64 /*limit*/) {
  if (result.hits.empty()) return {};
  return {std::to_string(result.hits.front().candidate)};
}

const Registration registration([](Problem& problem) {
  problem.id = "47";
  problem.title = "Runs with equally many prime factors";
  problem.limit.means = "length of the run";
  problem.explanation = explanation;
  problem.limit.usual = 4;
  problem.limit.most = longest_run;
  problem.keep = Keep::first_hit;
  problem.answer = answer;
  problem.expected_end = expected_end;
  problem.limit.why_fixed = "the limit decides which numbers are hits";
  problem.value.name = "the number of distinct prime factors of n";
  problem.value.exercise = {20'000, {}, 134'047};
  problem.tuned = tuned<Method>(audit);
  problem.reference.of_window = cpu_ref::factor_run_outcomes;
  problem.reference.cost = [](u64 n) { return n < u64{1} << 40 ? 1e-7 : 1e-6; };
  problem.compiled = compile<FactorRun>();
});

}  // namespace
}  // namespace euler::p047
