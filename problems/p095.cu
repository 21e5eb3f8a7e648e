// Problem 95: the least member of the longest aliquot cycle with no member above the limit.
#include <algorithm>

#include "euler/cpu_ref/p021.hpp"
#include "euler/cpu_ref/p095.hpp"
#include "euler/engines/sieve/factor_sieve.hpp"
#include "euler/host/pacer.hpp"
#include "euler/host/stopwatch.hpp"
#include "euler/problems/problem.hpp"

namespace euler::p095 {
namespace {

constexpr auto explanation =
    R"(Replace a number by the sum of its proper divisors, again and again, and it may come back: 12496,
14288, 15472, 14536, 14264, 12496. Of the cycles with two members or more and none above the limit,
take the longest. What is its least member?

Plain: walk from each n, factoring at every step. Stop on passing the limit or on falling below n,
so that each cycle is found once, from its least member. A walk can also run into a cycle that n is
not part of; Brent's method notices that without remembering the path.

Tuned: the same walks, on a table of the sums that a sieve fills first. It takes four bytes a number
and at most half the free memory. Sums that are not in it come from factoring, which is much slower.

The answer is the same for every large limit tried so far, and so says little about a solver. The
search therefore lists every cycle, and the checks compare that list.

Integer types: below 2^61 a divisor sum is less than 7 n, so no step overflows 64 bits. The
largest limit keeps a single walk, which factors at every step beyond the table, short.)";

template <class Int>
struct Walk {
  Int end;  // the first term outside (start, limit]; 0 if there is none
  u64 steps;

  EULER_HD u64 cycle_length(const Int& start) const {
    return end == start && steps > 1 ? steps : 0;
  }
};

// Brent's method: a mark is moved up after 1, 2, 4, ... steps, and a cycle comes back to it.
template <class Int, class Next>
EULER_HD Walk<Int> walk(Int start, Int second, Int limit, const Next& next) {
  Walk<Int> state{second, 1};
  for (Int mark = start; state.end > start && state.end <= limit; ++state.steps) {
    if (state.end == mark) return {0, state.steps};
    if (count_ones(state.steps) == 1) mark = state.end;
    state.end = next(state.end);
  }
  return state;
}

struct AliquotCycle : UpToLimit {
  template <class Int>
  EULER_HD static Int value(Int n) {
    return divisor_sum(n) - n;
  }

  template <class Int>
  EULER_HD static Int score(Int n, Int sum, Int limit) {
    return Int(walk(n, sum, limit, [](Int term) { return value(term); }).cycle_length(n));
  }
};

// The sum of the proper divisors of n is at place n - 1, if it is below `too_large`.
struct SumTable {
  static constexpr u32 too_large = ~u32{0};

  u32* sums;
  u64 size;

  EULER_HD u64 operator()(u64 n) const {
    if (n <= size && sums[n - 1] != too_large) return sums[n - 1];
    return multiplicative<DivisorSum, u64, ByTesting>(n) - n;
  }
};

// The same where the table holds every sum. With no factoring in it, a kernel needs far fewer
// registers, and is nearly twice as fast.
struct WholeSumTable {
  const u32* sums;

  EULER_HD u64 operator()(u64 n) const { return sums[n - 1]; }
};

// Few sums of numbers past 2^33 would fit an entry.
Buffer<u32> sieve_sums(Device& device, u64 limit) {
  Buffer<u32> table(device, min(min(limit, device.free_memory() / 2 / sizeof(u32)), u64{1} << 33));
  u32* sums = table.data();
  SievingPrimes primes(device);
  for_each_sieved<DivisorSum>(
      device, primes, positive_up_to(table.size()), [=] EULER_HD(u64 n, u64 sigma) {
        sums[n - 1] = static_cast<u32>(min<u64>(sigma - n, SumTable::too_large));
      });
  return table;
}

u64 count_too_large(Device& device, const Buffer<u32>& table) {
  const u32* sums = table.data();
  return reduce<u64>(device, "count large sums", table.size(),
                     [=] EULER_HD(u64 i) -> u64 { return sums[i] == SumTable::too_large ? 1 : 0; });
}

// The walks whose ends an audit compares. One can cost the reference hundreds of factorings.
Range followed_in(Range watched) { return watched.last(256); }

// A cycle, or a followed walk.
struct Listed {
  u64 start;
  Walk<u64> path;
};

struct Method {
  Device& device;
  u64 limit;
  Buffer<u32> sums;
  bool has_every_sum = limit <= sums.size() && count_too_large(device, sums) == 0;
  List<Listed> list;
  Pacer launch_size{u64{1} << 16, u64{1} << 26, 0.05};

  // Cycles thin out, and about 200 start within the first 2^26 numbers.
  Method(Device& on, u64 largest)
      : device(on), limit(largest), sums(sieve_sums(on, largest)), list(on, 4096) {}

  template <class Sums>
  KernelTally walk_from(Range starts, Range watched, Sums table) {
    const Appender<Listed> found = list.start();
    const Range followed = followed_in(watched);
    const u64 largest = limit;
    return reduce<KernelTally>(device, "walk", starts.size(), [=] EULER_HD(u64 i) {
      const u64 n = starts.begin + i;
      const u64 sum = table(n);
      const Walk<u64> path = walk(n, sum, largest, table);
      if (path.cycle_length(n) != 0 || followed.contains(n)) found.push({n, path});
      return KernelTally{0, 1, 0, watched.contains(n) ? Digest::of(n, sum) : Digest{}};
    });
  }

  // The evidence is a digest of where the followed walks end.
  Tally search(const Slice& slice) {
    Tally tally{.digest = Digest{}};
    for (Range rest = slice.range; !rest.empty();) {
      const Range part = rest.take(launch_size.size());
      const Stopwatch stopwatch;
      const KernelTally walked =
          has_every_sum ? walk_from(part, slice.watched, WholeSumTable{sums.data()})
                        : walk_from(part, slice.watched, SumTable{sums.data(), sums.size()});
      launch_size.took(part.size(), stopwatch.seconds());
      std::vector<Listed> listed = list.read().value();
      std::ranges::sort(listed, {}, &Listed::start);
      for (const auto& [n, path] : listed) {
        if (path.cycle_length(n) != 0) tally.result.hits.push_back({n, path.steps});
        if (followed_in(slice.watched).contains(n))
          tally.evidence.digest += Digest::of(n, path.end);
      }
      tally.append(Keep::all_hits, walked.tally());
    }
    return tally;
  }
};

// Cycles are too rare for a window to hold one, but every walk ends somewhere, and that end depends
// on entries from all over the table.
void audit(Auditor& auditor, Method& method, const Slice& slice, const Tally& tally) {
  for (const auto& [least, length] : tally.result.hits) {
    require(cpu_ref::aliquot_walk(least, method.limit).cycle_length == length,
            "the reference finds no cycle of ", length, " members from ", least);
  }
  auditor.record("cycles walked again, which are all that were found", tally.result.hits.size());

  const Range starts = followed_in(slice.watched);
  Digest ends;
  for (u64 n = starts.begin; n < starts.end; ++n)
    ends += Digest::of(n, cpu_ref::aliquot_walk(n, method.limit).end);
  require(ends == tally.evidence.digest, "the reference's walks from ", starts, " end elsewhere");
  auditor.record("ends of walks compared with the reference", starts.size());
}

Answer answer(const Result& result, u64 /*limit*/) {
  Result longest;
  for (const Hit& cycle : result.hits) longest.add(Keep::maximum, cycle);
  if (longest.hits.empty()) return {};
  const auto& [least, length] = longest.hits.front();
  return {std::to_string(least), {{"length", length}, {"cycles", result.hits.size()}}};
}

const Registration registration([](Problem& problem) {
  problem.id = "95";
  problem.title = "Longest cycle of divisor sums";
  problem.limit.means = "members up to";
  problem.explanation = explanation;
  problem.limit.most = 1'000'000'000'000;
  problem.keep = Keep::all_hits;
  problem.answer = answer;
  problem.limit.why_fixed = "a larger limit admits new cycles that start among the small numbers";
  problem.value.name = "the sum of the proper divisors of n";
  problem.value.exercise = {20'000};
  problem.tuned = tuned<Method>(audit);
  problem.reference.of_window = cpu_ref::aliquot_outcomes;
  // A small n has the longer walk, and soon reaches large terms.
  problem.reference.cost = [](u64 n) { return 2e-6 + cpu_ref::divisor_sum_cost(n); };
  problem.compiled = compile<AliquotCycle>();
});

}  // namespace
}  // namespace euler::p095
