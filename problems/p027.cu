// Problem 27: the quadratic n^2 + a n + b that starts with the longest run of primes.
#include "euler/cpu_ref/p027.hpp"
#include "euler/engines/sieve/sieve.hpp"
#include "euler/gpu/reduce.hpp"
#include "euler/problems/problem.hpp"

namespace euler::p027 {
namespace {

constexpr auto explanation =
    R"(n^2 + n + 41 is prime for n = 0 to 39. Of all n^2 + a n + b with |a| below the limit and |b| up
to it, which is prime for the longest run from n = 0? The answer is its a b. The least a, and then
the least b, wins a tie.

Plain: for each pair, test one value after another.

Tuned: the value at n = 0 is b, so only a prime b has a run at all. That drops 23 pairs in 24 at a
limit of 100000. The first values of the others are looked up in a sieve. It still runs on the GPU,
but this pruning gains about as much as the card does.

Integer types: a, b, the values and the answer may all be negative. In an unsigned type a negative
value turns into a huge one, which may well be prime. Everything here is signed.)";

struct PrimeRun {
  static auto candidates(const BigInt& limit) {
    return over::product(over::range(1 - limit, limit), over::range(-limit, limit + 1));
  }

  template <class Int>
  EULER_HD static Int value(Int a, Int b) {
    Int n = 0;
    while (is_prime(n * n + a * n + b)) ++n;
    return n;
  }
};

struct Longest {
  u64 run = 0;
  u64 rank = 0;
  u64 visited = 0;
  u64 hash = 0;  // of the watched runs
};

struct Better {
  EULER_HD Longest operator()(const Longest& one, const Longest& other) const {
    const bool wins = one.run != other.run ? one.run > other.run : one.rank < other.rank;
    return {max(one.run, other.run), wins ? one.rank : other.rank, one.visited + other.visited,
            one.hash + other.hash};
  }
};

// The pairs with a prime b, in a row for each a, from `first_row` on.
struct PrimePairs {
  u64 limit;
  const u64* primes;
  u32 prime_count;
  PrimeWindow window;
  Range ranks;
  Range watched;
  u64 first_row;

  // b divides the values at n = 0, b and 2b, so a run ends by then, and values stay below 2^50.
  // Domain: i < 2^32.
  EULER_HD Longest operator()(u64 i) const {
    const u64 row = first_row + static_cast<u32>(i) / prime_count;
    const auto b = static_cast<i64>(primes[static_cast<u32>(i) % prime_count]);
    const auto a = static_cast<i64>(row + 1 - limit);
    const u64 rank = row * (2 * limit + 1) + limit + b;
    if (!ranks.contains(rank)) return {};
    for (i64 n = 1;; ++n) {
      const auto value = static_cast<u64>(max<i64>(n * n + a * n + b, 0));
      if (!(window.numbers.contains(value) ? window.is_prime(value) : is_prime(value)))
        return {static_cast<u64>(n), rank, 1,
                watched.contains(rank) ? Digest::of(rank, n).hash : 0};
    }
  }
};

struct Method {
  Device& device;
  u64 limit;
  Buffer<u64> primes = primes_on_device(device, {0, limit + 1});
  PrimeSieve sieve{device};
  PrimeWindow window = sieve.sieve({0, 16 * limit + 256});  // for n up to about 15

  Method(Device& on, u64 bound) : device(on), limit(bound) {}

  Tally search(const Slice& slice) const {
    const u64 width = 2 * limit + 1;
    const auto count = static_cast<u32>(primes.size());
    Longest best;
    for (Range rest{slice.range.begin / width, ceil_div(slice.range.end, width)}; !rest.empty();) {
      const Range rows = rest.take((u64{1} << 31) / (count + 1));
      const PrimePairs pairs{limit,       primes.data(), count,     window,
                             slice.range, slice.watched, rows.begin};
      const u64 size = rows.size() * count;
      best = Better()(best, reduce<Longest>(device, "runs of primes", size, pairs, Better()));
    }
    // If all runs are empty, the first pair wins the tie.
    const Hit winner{best.run == 0 ? slice.range.begin : best.rank, best.run};
    Tally tally{{.hits = {winner}}, best.visited, slice.range.size() - best.visited};
    tally.evidence.total = best.hash;
    return tally;
  }
};

// The reference tries every watched pair, whether its b is prime or not.
void audit(Auditor& auditor, Method& method, const Slice& slice, const Tally& tally) {
  const Domain pairs = PrimeRun::candidates(method.limit);
  u64 hash = 0;
  for (u64 rank = slice.watched.begin; rank < slice.watched.end; ++rank) {
    const BigInt run = cpu_ref::prime_run_outcome(candidate_at(pairs, rank), 0).value;
    if (run == 0) continue;
    require(run <= tally.result.hits.front().score, "the reference finds a longer run, at ",
            candidate_text(pairs, rank));
    hash += Digest::of(rank, run.low_bits()).hash;
    auditor.record("runs of primes compared with the reference", 1);
  }
  require(hash == tally.evidence.total, "the reference finds other runs in ",
          range_text(pairs, slice.watched));
}

Answer answer(const Result& result, u64 limit) {
  if (result.hits.empty() || result.hits.front().score == 0) return {};
  const Hit& winner = result.hits.front();
  const Candidate pair = candidate_at(PrimeRun::candidates(limit), winner.candidate);
  return {to_string(pair[0] * pair[1]), {{"a", pair[0]}, {"b", pair[1]}, {"primes", winner.score}}};
}

const Registration registration([](Problem& problem) {
  problem.id = "27";
  problem.title = "Quadratic with the longest prime run";
  problem.limit.means = "size of coefficients";
  problem.explanation = explanation;
  problem.limit.usual = 1000;
  problem.limit.most = 10'000'000;
  problem.limit.most_for_plain = 100'000;
  problem.keep = Keep::maximum;
  problem.answer = answer;
  problem.limit.why_fixed = "the limit decides the order of the pairs";
  problem.value.name = "a, b, and the length of their run of primes";
  problem.value.end = 10'000'000;
  problem.tuned = tuned<Method>(audit);
  problem.reference.of_candidate = cpu_ref::prime_run_outcome;
  problem.reference.cost = [](u64 /*rank*/) { return 6e-8; };
  problem.compiled = compile<PrimeRun>();
});

}  // namespace
}  // namespace euler::p027
