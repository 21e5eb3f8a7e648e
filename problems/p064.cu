// Problem 64: how many N up to the limit have a square root whose continued fraction has an odd
// period.
#include "euler/cpu_ref/p064.hpp"
#include "euler/engines/marks/mark_counter.hpp"
#include "euler/engines/sieve/segment.hpp"
#include "euler/problems/half_period.hpp"
#include "euler/problems/problem.hpp"

namespace euler::p064 {
namespace {

constexpr auto explanation =
    R"(The square root of 7 is 2 + 1/(1 + 1/(1 + 1/(1 + 1/(4 + ...)))), and the terms 1, 1, 1, 4 repeat for
ever: its continued fraction has the period 4. How many N up to and including the limit have an odd
period? A square has none, which is shown as 0.

Plain: what is left to expand is always (sqrt(N) + P) / Q with integers P and Q. Step until Q is 1.

Tuned: the period is odd just when x^2 - N y^2 = -1 has a solution. Then -1 is a square modulo N, so
neither 4 nor a prime of the form 4k + 3 divides N. A sieve drops those N, and accepts the primes
that remain, for which Legendre proved that there is a solution. The rest, about one N in twelve,
are expanded to the middle of their period, which is symmetric: there Q repeats if the period is odd,
and P if it is even.

Integer types: P and Q stay below 2 sqrt(N), which fits 32 bits. One thread walks one period, of up
to a million steps near the maximum, 10^11; a larger limit would make the launches too long.)";

struct RootPeriod : UpToLimit {
  template <class Int>
  EULER_HD static Int value(Int n) {
    const Int root = isqrt(n);
    if (root * root == n) return 0;
    Int p = 0;
    Int q = 1;
    StepBudget steps(~0U);
    do {
      steps.spend();
      // Both are positive anyway. abs() tells the compiler so, and it then tracks no signs.
      p = abs((root + p) / q * q - p);
      q = abs(n - p * p) / q;
    } while (q != 1);
    return steps.spent();
  }

  template <class Int>
  EULER_HD static Int score(Int /*n*/, Int period) {
    return period % 2;
  }
};

// A segment's scratch memory.
struct Worklist {
  static constexpr u32 most_cells = 1 << 15;
  static constexpr u32 bit_words = most_cells / MarkBits::per_word;

  Array<u32, bit_words> composite;
  Array<u32, bit_words> ruled_out;
  u32 listed;
  u32 taken;
  Array<u16, most_cells / 8 * 3> cells;  // only 1, 2 and 5 modulo 8 get here
};

struct MarkOddPeriods {
  using Cells = MarkBits;
  static constexpr u32 stride = 1;

  PrimeSpan primes;  // up to the root of the last candidate

  EULER_HD void operator()(Team team, MarkedSegment segment, Cells odd) const {
    auto& work = *reinterpret_cast<Worklist*>(segment.scratch);
    for (u32 i = team.rank(); i < Worklist::bit_words; i += team.size())
      work.composite[i] = work.ruled_out[i] = 0;
    if (team.rank() == 0) work.listed = work.taken = 0;
    team.sync();
    sieve(team, segment, work);
    team.sync();
    sort_out(team, segment, work, odd);
    team.sync();
    expand_listed(team, segment, work, odd);
  }

  EULER_HD void sieve(Team team, MarkedSegment segment, Worklist& work) const {
    for_each_multiple(team, primes, Range{segment.first, segment.first + segment.size},
                      [&](const SievingPrime& prime, u32 cell) {
                        if (prime.prime % 4 == 3) {
                          MarkBits(work.ruled_out.data()).mark(cell);
                        } else if (segment.first + cell != prime.prime) {
                          MarkBits(work.composite.data()).mark(cell);
                        }
                      });
  }

  // The sieve misses at most one prime factor of n, and the residue modulo 8 gives away its form.
  EULER_HD static void sort_out(Team team, MarkedSegment segment, Worklist& work, Cells odd) {
    for (u32 cell = team.rank(); cell < segment.size; cell += team.size()) {
      const u64 n = segment.first + cell;
      if ((n % 4 != 1 && n % 8 != 2) || MarkBits(work.ruled_out.data()).value(cell) != 0) continue;
      if (n % 2 == 1 && n > 1 && MarkBits(work.composite.data()).value(cell) == 0) {
        odd.mark(cell);
      } else {
        work.cells[team.add(&work.listed, 1)] = static_cast<u16>(cell);
      }
    }
  }

  // Periods differ a thousandfold. So that a warp does not wait for its longest, its threads meet
  // after each burst of steps, and those that have finished take the next number.
  EULER_HD static void expand_listed(Team team, MarkedSegment segment, Worklist& work, Cells odd) {
    constexpr u32 burst = 32;
    HalfPeriod expansion;
    for (u32 cell = 0;;) {
      if (expansion.finished()) {
        if (expansion.is_odd()) odd.mark(cell);
        const u32 next = team.add(&work.taken, 1);
        if (next >= work.listed) return;
        cell = work.cells[next];
        expansion = HalfPeriod(segment.first + cell);
      }
      for (u32 i = 0; i < burst && !expansion.finished(); ++i) expansion.step();
    }
  }
};

struct Method {
  SievingPrimes primes;
  MarkCounter<MarkOddPeriods> counter;

  Method(Device& device, u64 /*limit*/)
      : primes(device),
        counter(device, "find odd periods",
                {.most_cells = Worklist::most_cells,
                 .scratch_words = sizeof(Worklist) / sizeof(u32),
                 .most_threads = 256}) {}

  // The runner's digest is of periods, so that of their parities goes into the evidence.
  Tally search(const Slice& slice) {
    Tally tally = counter.count(slice, {primes.up_to(isqrt(slice.range.end))});
    tally.evidence.digest = *std::exchange(tally.digest, std::nullopt);
    return tally;
  }
};

void audit(Auditor& auditor, Method& /*method*/, const Slice& slice, const Tally& tally) {
  Digest expected;
  for (u64 n = slice.watched.begin; n < slice.watched.end; ++n)
    expected += Digest::of(n, cpu_ref::root_period(n) % 2);
  // This names the candidate, if the fault repeats.
  if (tally.evidence.digest != expected) auditor.compare_window(slice.watched);
  require(tally.evidence.digest == expected,
          "the solver and the reference differ on which periods in ", slice.watched, " are odd");
  auditor.record("parities compared with the reference's full periods", slice.watched.size());
}

const Registration registration([](Problem& problem) {
  constexpr u64 largest = 100'000'000'000;
  problem.id = "64";
  problem.title = "Square roots with an odd period";
  problem.limit.means = "roots of numbers up to";
  problem.explanation = explanation;
  problem.limit.usual = 10'000;
  problem.limit.most = largest;
  problem.keep = Keep::count;
  problem.value.name = "the period of the continued fraction of the root of n";
  problem.value.end = largest + 1;
  problem.value.exercise = {
      .edges = {{16'785'407, "the first root that a float rounds up", "float-sqrt"},
                {4'503'599'761'588'224, "the first root that a double rounds up", "float-sqrt"}}};
  problem.tuned = tuned<Method>(audit);
  problem.reference = each_outcome([](u64 n) {
    const u64 period = cpu_ref::root_period(n);
    return Outcome{period, period % 2};
  });
  problem.reference.cost = [](u64 n) { return 1e-7 + 3e-9 * static_cast<double>(isqrt(n)); };
  problem.compiled = compile<RootPeriod>();
});

}  // namespace
}  // namespace euler::p064
