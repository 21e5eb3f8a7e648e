// Problem 94: the sum of the perimeters of the almost equilateral triangles with a whole area.
#include "euler/cpu_ref/p094.hpp"
#include "euler/problems/problem.hpp"

namespace euler::p094 {
namespace {

constexpr auto explanation =
    R"(The triangle with the sides 5, 5 and 6 has the area 12. Take all with whole sides a, a and a +- 1,
and a whole area above 0. What do their perimeters up to and including the limit add up to?

Plain: a perimeter that 3 does not divide has one such triangle, with a base c. Twice its height is
the root of 4a^2 - c^2, and the area is whole just when that is, and 4 divides their product.

Tuned: with h for the height, the perimeter p = 3a +- 1 has x^2 - 3h^2 = 1, where p = 2x +- 2. The
solutions of this Pell equation have x = 2, 7, 26, 97, each 4 times the last less the one before,
and the sign alternates. One CPU core takes 33 steps at most, and beats the GPU.

Integer types: the square of the area passes 2^53 near p = 44000, and soon a double's root is whole
where the true one is not. 4a^2 - c^2 passes 2^64 near p = 7.4e9, where plain widens it.)";

template <class Int>
EULER_HD Int base_of(Int perimeter) {
  return perimeter - (perimeter + 1) / 3 * 2;
}

// 4a^2 - c^2 is (2a + c)(2a - c).
template <class Int>
EULER_HD Int squared_double_height(Int perimeter) {
  return perimeter * (perimeter - 2 * base_of(perimeter));
}

struct DoubleHeight : UpToLimit {
  template <class Int>
  EULER_HD static Int value(Int perimeter) {
    return perimeter % 3 == 0 || perimeter < 5 ? 0 : isqrt(squared_double_height(perimeter));
  }

  template <class Int>
  EULER_HD static Int score(Int perimeter, Int root) {
    const bool is_whole = root > 0 && root * root == squared_double_height(perimeter);
    return is_whole && root * base_of(perimeter) % 4 == 0 ? perimeter : 0;
  }
};

// x = 2 gives the flat triangle 1, 1, 0.
BigInt by_pell_equation(u64 limit) {
  BigInt sum;
  for (BigInt before = 2, x = 7, sign = 1; 2 * (x + sign) <= limit; sign = -sign) {
    sum += 2 * (x + sign);
    before = std::exchange(x, 4 * x - before);
  }
  return sum;
}

const Registration registration([](Problem& problem) {
  problem.id = "94";
  problem.title = "Almost equilateral triangles";
  problem.limit.means = "perimeters up to";
  problem.explanation = explanation;
  problem.limit.usual = 1'000'000'000;
  problem.limit.most_for_plain = 100'000'000'000;
  problem.keep = Keep::all_hits;
  problem.answer = sum_of_scores;
  problem.value.name =
      "twice the height of the triangle with the perimeter n, rounded down; 0 for none";
  problem.tuned = Shortcut{.solve = on_host(by_pell_equation),
                           .audit = recomputed_by(cpu_ref::heronian_perimeter_sum,
                                                  "from the continued fraction of the root of 3"),
                           .zero_is_an_answer = true};
  problem.reference = each_outcome(cpu_ref::almost_equilateral_outcome);
  problem.reference.cost = [](u64 /*perimeter*/) { return 1e-6; };
  problem.compiled = compile<DoubleHeight>();
});

}  // namespace
}  // namespace euler::p094
