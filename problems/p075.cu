// Problem 75: how many perimeters up to the limit belong to exactly one integer right triangle.
#include "euler/cpu_ref/p075.hpp"
#include "euler/engines/marks/mark_counter.hpp"
#include "euler/problems/problem.hpp"

namespace euler::p075 {
namespace {

constexpr auto explanation =
    R"(Just one right triangle with integer sides has the perimeter 12: 3, 4, 5. The perimeter 60 has two,
and 14 has none. How many perimeters up to and including the limit have exactly one?

By Euclid's formula, the triangles match the triples k, m, u where u is odd and coprime to m, and
m < u < 2m. The perimeter is 2 k m u.

Plain: factor half the perimeter, and try every way to deal its primes to m and u.

Tuned: each triangle marks its perimeter in a counter that stops at 2, one segment at a time in
shared memory. For small m, each pair m, u marks its multiples. For large m those are far apart, but
k is small, so each pair k, m runs through the u that land in the segment.

Integer types: no product passes twice the limit. A segment's work grows with its position, and the
maximum, 10^11, keeps its launch short.)";

struct Triangles : UpToLimit {
  // 0, 1, or 2 for "2 or more". Each way to deal the primes of half the perimeter is a number in
  // mixed radix: up to `exponent` copies of a prime go to m, or, if it is odd, to u, and the rest
  // to k.
  template <class Int>
  EULER_HD static Int value(Int perimeter) {
    if (perimeter % 2 != 0) return 0;
    const Factors factors = factor(to_u64(perimeter / 2));
    Int triangles = 0;
    for (u32 deal = 0; triangles < 2; ++deal) {
      Int m = 1;
      Int u = 1;
      u32 rest = deal;
      for (const auto [prime, exponent] : factors) {
        const u32 choices = 1 + (prime == 2 ? 1 : 2) * exponent;
        const u32 choice = rest % choices;
        rest /= choices;
        for (u32 i = choice <= exponent ? 0 : exponent; i < choice; ++i)
          (choice <= exponent ? m : u) *= Int(prime);
      }
      if (rest != 0) break;
      triangles += m < u && u < 2 * m;
    }
    return triangles;
  }

  template <class Int>
  EULER_HD static bool score(Int /*perimeter*/, Int triangles) {
    return triangles == 1;
  }
};

// How many pairs m, u have a smaller m than this: each m has m / 2 odd u. Domain: 1 <= m <= 2^16.
EULER_HD constexpr u32 pairs_before(u32 m) { return (m - 1) * (m - 1) / 4; }

struct MarkTriangles {
  using Cells = SaturatingCounters;
  static constexpr u32 stride = 2;

  // Where a pair's marks in a segment get too few for a whole team, and for a warp.
  static constexpr u32 team_m_end = 16;
  static constexpr u32 warp_m_end = 128;
  static constexpr u32 team_k_end = 32;

  const u32* products;
  u32 large_m;  // at least warp_m_end

  EULER_HD void operator()(Team team, MarkedSegment segment, Cells cells) const {
    if (segment.first % 2 != 0) return;
    const Range halves{segment.first / 2, segment.first / 2 + segment.size};
    mark_small_m(halves, cells, 1, team_m_end, Group(team, team.size()));
    mark_small_m(halves, cells, team_m_end, warp_m_end, Group(team, warp_size));
    mark_small_m(halves, cells, warp_m_end, large_m, Group(team, 1));
    const Range all_k{1, halves.end / (u64{large_m} * large_m) + 1};
    mark_large_m(halves, cells, all_k.intersect({0, team_k_end}), Group(team, team.size()));
    mark_large_m(halves, cells, all_k.intersect({team_k_end, max_u64}), Group(team, warp_size));
  }

  // A product is below 2^25, and below 2^15 where a group shares it, so `cell` cannot wrap.
  EULER_HD void mark_small_m(Range halves, Cells cells, u32 first_m, u32 end_m, Group group) const {
    const auto size = static_cast<u32>(halves.size());
    for (u32 i = pairs_before(first_m) + group.index; i < pairs_before(end_m); i += group.count) {
      const u32 product = products[i];
      if (product == 0) continue;
      const u32 nearest = product - 1 - static_cast<u32>((halves.begin - 1) % product);
      for (u32 cell = nearest + group.rank * product; cell < size; cell += group.size * product)
        cells.mark(cell);
    }
  }

  // k m u lies between k m^2 and twice that, which bounds m on both sides.
  EULER_HD void mark_large_m(Range halves, Cells cells, Range ks, Group group) const {
    for (u64 k = ks.begin + group.index; k < ks.end; k += group.count) {
      const u64 first_m = max<u64>(large_m, isqrt(halves.begin / (2 * k)));
      const u64 last_m = isqrt(halves.end / k);
      for (u64 m = first_m + group.rank; m <= last_m; m += group.size) {
        for (u64 u = (max(m, (halves.begin - 1) / (k * m)) + 1) | 1;
             u < 2 * m && k * m * u < halves.end; u += 2) {
          // Most cells are full by now, which spares the gcd.
          const auto cell = static_cast<u32>(k * m * u - halves.begin);
          if (!cells.is_full(cell) && gcd(m, u) == 1) cells.mark(cell);
        }
      }
    }
  }
};

// m u for the pairs with m < large_m, in order, with 0 for those that share a factor.
Buffer<u32> small_products(Device& device, u32 large_m) {
  Buffer<u32> list(device, pairs_before(large_m));
  u32* products = list.data();
  for_each(device, "list small triangles", u64{large_m} * (large_m / 2), [=] EULER_HD(u64 i) {
    const u64 m = i / (large_m / 2);
    const u64 rank = i % (large_m / 2);
    const u64 u = ((m + 1) | 1) + 2 * rank;
    if (rank < m / 2) products[pairs_before(m) + rank] = gcd(m, u) == 1 ? m * u : 0;
  });
  return list;
}

struct Method {
  u32 large_m;
  Buffer<u32> products;
  MarkCounter<MarkTriangles> counter;

  // A segment near the limit has about large_m^2 / 4 pairs with a small m, and limit / (3 large_m)
  // with a large one. The cube root balances them; the cap keeps the list at 16 MiB.
  Method(Device& device, u64 limit)
      : large_m(static_cast<u32>(clamp<u64>(icbrt(limit), MarkTriangles::warp_m_end, 4096))),
        products(small_products(device, large_m)),
        counter(device, "mark perimeters") {}

  Tally search(const Slice& slice) { return counter.count(slice, {products.data(), large_m}); }
};

const Registration registration([](Problem& problem) {
  problem.id = "75";
  problem.title = "Perimeters of exactly one right triangle";
  problem.limit.means = "perimeters up to";
  problem.explanation = explanation;
  problem.limit.usual = 1'500'000;
  problem.limit.most = 100'000'000'000;
  problem.keep = Keep::count;
  problem.tuned = tuned<Method>();
  problem.reference = each_outcome([](u64 perimeter) {
    const u64 triangles = cpu_ref::right_triangles(perimeter);
    return Outcome{min<u64>(triangles, 2), triangles == 1};
  });
  problem.reference.cost = [](u64 n) { return n < 10'000'000 ? 2e-6 : 1e-5; };
  problem.compiled = compile<Triangles>();
});

}  // namespace
}  // namespace euler::p075
