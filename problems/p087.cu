// Problem 87: how many numbers below the limit are p^2 + q^3 + r^4 with primes p, q and r.
#include <algorithm>

#include "euler/common/sorted.hpp"
#include "euler/cpu_ref/p087.hpp"
#include "euler/engines/marks/mark_counter.hpp"
#include "euler/engines/sieve/sieve.hpp"
#include "euler/problems/problem.hpp"

namespace euler::p087 {
namespace {

constexpr auto explanation =
    R"(47 = 2^2 + 3^3 + 2^4 is the square of a prime, plus the cube of a prime, plus the fourth power of a
prime. How many numbers below the limit are such a sum? One that is so in several ways counts once.

Both methods list the tails q^3 + r^4, which are few, and group them by their residue modulo 24. The
square of a prime above 3 is 1 modulo 24, so one group serves a given number for all those primes.

Plain: subtract each tail of that group from the number, and see whether a prime's square is left.

Tuned: mark the sums in a bitset, one segment at a time in shared memory, and count the bits. Each
tail looks up the first prime that lands in the segment. A segment holds a single residue class, so
it reaches 24 times as far, and meets only that class's tails.

Integer types: no sum passes twice the limit. The maximum, 10^14, keeps the tables under 100 MiB.)";

// The distinct tails q^3 + r^4 below the limit, ascending within each residue modulo 24.
struct Tails {
  Table<u64> all;
  Array<u32, 25> starts{};

  explicit Tails(Setup& setup) {
    const u64 limit = to_u64(setup.limit());
    const std::vector<u64> primes = primes_in(setup.device(), {0, icbrt(limit) + 1});
    Array<std::vector<u64>, 24> groups;
    for (const u64 r : primes) {
      if (r * r > isqrt(limit)) break;
      for (const u64 q : primes) {
        const u64 tail = q * q * q + r * r * r * r;
        if (tail < limit) groups[tail % 24].push_back(tail);
      }
    }
    std::vector<u64> tails;
    for (u32 residue = 0; residue < 24; ++residue) {
      std::ranges::sort(groups[residue]);
      std::ranges::unique_copy(groups[residue], std::back_inserter(tails));
      starts[residue + 1] = static_cast<u32>(tails.size());
    }
    all = setup.table(std::move(tails));
  }

  // The places of the tails t >= least with t + square = n modulo 24. Domain: square < 24.
  EULER_HD Range matching(u64 n, u32 square, u64 least = 0) const {
    const u32 residue = (n % 24 + 24 - square) % 24;
    const Range group{starts[residue], starts[residue + 1]};
    if (least == 0) return group;
    return {group.begin + count_below(all.data() + group.begin, group.size(), least), group.end};
  }
};

struct PowerSum : Tails {
  using Tails::Tails;

  // Whether n = p^2 + (q^3 + r^4) for some prime p: for 2, for 3, or for one whose square is 1
  // mod 24.
  template <class Int>
  EULER_HD bool value(Int n) const {
    for (u32 p = 2; p <= 3 && n > Int(p * p); ++p) {
      const u64 tail = to_u64(n) - p * p;
      const Range places = matching(to_u64(n), p * p, tail);
      if (!places.empty() && all.data()[places.begin] == tail) return true;
    }
    const Range places = matching(to_u64(n), 1);
    for (u64 i = places.begin; i < places.end && all.data()[i] < to_u64(n); ++i) {
      const Int square(to_u64(n) - all.data()[i]);
      if (is_square(square) && is_prime(isqrt(square))) return true;
    }
    return false;
  }
};

struct MarkSums {
  using Cells = MarkBits;
  static constexpr u32 stride = 24;

  Tails tails;
  const u64* squares;       // of the primes from 5 on, and then a number past the limit
  const u32* primes_below;  // how many of those primes lie below each number

  EULER_HD void operator()(Team team, MarkedSegment segment, Cells cells) const {
    const u64 first = segment.first;
    const u64 end = first + u64{segment.size - 1} * stride + 1;
    const u64* tail = tails.all.data();
    // A segment spans fewer than 2^32 numbers.
    const auto mark = [&](u64 sum) {
      if (sum >= first) cells.mark(static_cast<u32>(sum - first) / stride);
    };

    for (u32 square = 4; square <= 9; square += 5) {
      const Range places = tails.matching(first, square, first - min<u64>(first, square));
      for (u64 i = places.begin + team.rank(); i < places.end && square + tail[i] < end;
           i += team.size())
        mark(square + tail[i]);
    }
    const Range places = tails.matching(first, 1);
    for (u64 i = places.begin + team.rank(); i < places.end && tail[i] < end; i += team.size()) {
      const u64 rest = tail[i];
      for (u32 p = primes_below[root_or_less(first - min(first, rest))]; squares[p] + rest < end;
           ++p)
        mark(squares[p] + rest);
    }
  }

  // A float's root is off by less than 2^-22 of itself, so the factor keeps it from overshooting.
  // What it falls short by is made up in integers, as mark() ignores sums that come too early.
  EULER_HD static u32 root_or_less(u64 n) {
    return static_cast<u32>(sqrtf(static_cast<float>(n)) * (1 - 0x1p-21F));
  }
};

struct Method {
  Setup setup;
  Tails tails;
  Buffer<u64> squares;
  Buffer<u32> primes_below;
  MarkCounter<MarkSums> counter;

  // Segments take as many bytes as a sieve's, so that a second team hides the first one's look-ups.
  Method(Device& device, u64 limit)
      : setup(device, limit),
        tails(setup),
        counter(device, "mark sums", {.most_cells = 8 * cells_per_segment(device, 1)}) {
    const u64 root_end = max<u64>(isqrt(limit) + 1, 5);
    std::vector<u64> all_squares;
    std::vector<u32> counts;
    for (const u64 p : primes_in(device, {5, root_end})) {
      counts.resize(p + 1, static_cast<u32>(all_squares.size()));
      all_squares.push_back(p * p);
    }
    counts.resize(root_end, static_cast<u32>(all_squares.size()));
    all_squares.push_back(limit);
    device.require_memory(sizeof(u64) * all_squares.size() + sizeof(u32) * root_end,
                          "the table of squares");
    squares = Buffer<u64>(device, all_squares);
    primes_below = Buffer<u32>(device, counts);
  }

  Tally search(const Slice& slice) {
    return counter.count(slice, {tails, squares.data(), primes_below.data()});
  }
};

const Registration registration([](Problem& problem) {
  problem.id = "87";
  problem.title = "Sums of three prime powers";
  problem.limit.means = "sums below";
  problem.explanation = explanation;
  problem.limit.usual = 50'000'000;
  problem.limit.most = 100'000'000'000'000;
  problem.keep = Keep::count;
  problem.tuned = tuned<Method>();
  problem.reference.of_window = cpu_ref::prime_power_sums;
  // The reference is quicker than this, but a full verification waits for plain.
  problem.reference.cost = [](u64 /*n*/) { return 2e-7; };
  problem.compiled = compile<PowerSum>();
});

}  // namespace
}  // namespace euler::p087
