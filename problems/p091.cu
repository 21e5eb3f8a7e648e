// Problem 91: how many right triangles have a corner at the origin and the others on a square grid.
#include "euler/cpu_ref/p091.hpp"
#include "euler/problems/problem.hpp"

namespace euler::p091 {
namespace {

constexpr auto explanation =
    R"(One corner of a triangle is at (0, 0), and the other two have whole coordinates from 0 to the
limit L. How many such triangles have a right angle? For L = 1 there are three.

Each is counted at the corner P = (x, y) of its right angle. At the origin there are L^2, with a
point from each axis. Elsewhere the third corner (u, v) has x u + y v = x^2 + y^2.

Plain: for each P, try every u, and see whether v comes out whole and on the grid.

Tuned: the points on that line lie y/g across and x/g up or down from each other, where g is
gcd(x, y). Two divisions for each direction say how many steps fit. It runs on the GPU too, but a gcd
for L divisions gains more than the card does, once L is in the thousands.

Integer types: compare squared lengths as integers, since rounded roots and slopes miss right
angles. The count passes 2^32 near a limit of 20000, and is kept as a big integer.)";

struct Grid {
  Constant side;

  explicit Grid(Setup& setup) : side(setup.limit()) {}

  static auto candidates(const BigInt& limit) {
    return over::product(over::range(0, limit + 1), over::range(0, limit + 1));
  }
};

struct ByTrying : Grid {
  using Grid::Grid;

  template <class Int>
  EULER_HD Int value(Int x, Int y) const {
    if (y == 0) return x == 0 ? Int(side) * side : Int(side);  // all that lie straight above P
    Int corners = 0;
    for (Int u = 0; u <= side; ++u) {
      const Int y_times_v = x * x + y * y - x * u;
      corners += u != x && y_times_v >= 0 && y_times_v <= y * side && y_times_v % y == 0;
    }
    return corners;
  }
};

struct BySteps : Grid {
  using Grid::Grid;

  template <class Int>
  EULER_HD Int value(Int x, Int y) const {
    if (x == 0 || y == 0) return x == y ? Int(side) * side : Int(side);
    const Int g = gcd(x, y);
    return min((side - x) * g / y, y * g / x) + min(x * g / y, (side - y) * g / x);
  }
};

std::unique_ptr<Solver> count_steps(Device& device, u64 limit) {
  return make_plain_solver(device, compile<BySteps>(), Keep::sum, limit);
}

const Registration registration([](Problem& problem) {
  problem.id = "91";
  problem.title = "Right triangles on a grid";
  problem.limit.means = "coordinates up to";
  problem.explanation = explanation;
  problem.limit.usual = 50;
  problem.limit.most = 10'000'000;
  problem.limit.most_for_plain = 10'000;
  problem.limit.why_fixed = "the limit is the size of the grid";
  problem.value.name = "x, y, and how many triangles have their right angle there";
  problem.value.end = 100'000;
  problem.tuned = Sliced{count_steps};
  problem.reference.of_candidate = cpu_ref::right_angle_outcome;
  problem.compiled = compile<ByTrying>();
});

}  // namespace
}  // namespace euler::p091
