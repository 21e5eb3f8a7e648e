// Problem 39: the perimeter up to the limit that the most integer right triangles have.
#include "euler/cpu_ref/p075.hpp"
#include "euler/host/interrupt.hpp"
#include "euler/problems/problem.hpp"

namespace euler::p039 {
namespace {

constexpr auto explanation =
    R"(Two right triangles with integer sides have the perimeter 60: 10, 24, 26 and 15, 20, 25. Which
perimeter up to and including the limit has the most? The least wins a tie, as 840 does against 1260.

Plain: for each perimeter p, try each shorter leg a. The other is b = p (p - 2a) / (2 (p - a)), if
that is a whole number.

Tuned: make the triangles instead of looking for them. By Euclid's formula there is one for each k,
m and odd u coprime to m with m < u < 2m, and its perimeter is 2 k m u. Each adds 1 to its
perimeter's counter. That is about L log L steps for plain's L^2, so one CPU core beats the GPU.

Integer types: p (p - 2a) passes 2^31 from p = 46343, and a float square root cannot tell squares
from their neighbours past 2^24. The counters have 16 bits, and hold a few hundred at most.)";

struct Triangles : UpToLimit {
  template <class Int>
  EULER_HD static Int value(Int p) {
    Int triangles = 0;
    for (Int a = 1;; ++a) {
      const Int top = p * (p - 2 * a);
      const Int bottom = 2 * (p - a);
      if (top <= a * bottom) return triangles;  // b would be no longer than a
      triangles += top % bottom == 0;
    }
  }
};

// Odd perimeters have no triangle, so there is a counter for each half perimeter.
std::vector<u16> count_triangles(Range halves) {
  std::vector<u16> counts(halves.size());
  for (u64 m = 2; m * m < halves.end; ++m) {
    stop_if_interrupted();
    for (u64 u = (m + 1) | 1; u < 2 * m && m * u < halves.end; u += 2) {
      const u64 first = max<u64>(ceil_div(halves.begin, m * u), 1) * m * u;
      if (first >= halves.end || gcd(m, u) != 1) continue;
      for (u64 half = first; half < halves.end; half += m * u) ++counts[half - halves.begin];
    }
  }
  return counts;
}

struct Euclid : Unsliced {
  Euclid(Device& /*device*/, u64 /*limit*/) {}

  static Tally search(const Slice& slice) {
    const Range halves{ceil_div(slice.range.begin, 2), ceil_div(slice.range.end, 2)};
    const std::vector<u16> counts = count_triangles(halves);
    Tally tally{.digest = Digest{}};
    for (u64 p = slice.range.begin, most = 0; p < slice.range.end; ++p, ++tally.visited) {
      const u64 count = p % 2 == 0 ? counts[p / 2 - halves.begin] : 0;
      if (slice.watched.contains(p)) *tally.digest += Digest::of(p, count);
      if (count > most || p == slice.range.begin) tally.result.hits = {{p, count}};
      most = max(most, count);
    }
    return tally;
  }
};

Answer answer(const Result& result, u64 /*limit*/) {
  if (result.hits.empty() || result.hits.front().score == 0) return {};
  return {std::to_string(result.hits.front().candidate),
          {{"triangles", result.hits.front().score}}};
}

const Registration registration([](Problem& problem) {
  problem.id = "39";
  problem.title = "Perimeter with the most right triangles";
  problem.limit.means = "perimeters up to";
  problem.explanation = explanation;
  problem.limit.usual = 1000;
  problem.limit.most = 200'000'000;
  problem.limit.most_for_plain = 2'000'000;
  problem.keep = Keep::maximum;
  problem.answer = answer;
  problem.value.name = "how many right triangles with integer sides have the perimeter n";
  problem.value.end = 1'000'001;
  problem.value.exercise = {1001, {{55'440, "whose square passes 2^31", "wrap-32"}}, 1001};
  problem.tuned = tuned<Euclid>();
  problem.reference = each_value(cpu_ref::right_triangles);
  problem.reference.cost = [](u64 /*p*/) { return 1e-6; };
  problem.plain.cost = [](u64 p) { return 2e-9 * static_cast<double>(p); };
  problem.compiled = compile<Triangles>();
});

}  // namespace
}  // namespace euler::p039
