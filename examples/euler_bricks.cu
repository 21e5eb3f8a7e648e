// Primitive Euler bricks: boxes with coprime integer edges whose three face diagonals are integers
// too. Their longest edges are OEIS A031173.
#include <euler/search.hpp>

using namespace euler;

struct Brick {
  // a < b < c. For a <= b <= c there is over::combinations_with_replacement.
  static auto candidates(BigInt limit) { return over::combinations<3>(over::range(1, limit)); }

  // Where this is false, the value is 0. It leaves out c, so one test skips every c.
  template <class Int>
  EULER_HD static bool must_hold(Int a, Int b) {
    return is_square(a * a + b * b);
  }

  template <class Int>
  EULER_HD static bool value(Int a, Int b, Int c) {
    return is_square(a * a + c * c) && is_square(b * b + c * c) && gcd(gcd(a, b), c) == 1;
  }
};

int main(int argc, char** argv) {
  Search search{.title = "Primitive Euler bricks", .keep = Keep::all_hits};
  search.default_limit = 300;
  return search_main<Brick>(argc, argv, search);
}
