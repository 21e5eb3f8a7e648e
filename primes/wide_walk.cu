#include <cmath>

#include "euler/engines/plain/definition.hpp"
#include "euler/engines/plain/plain_solver.hpp"
#include "euler/primes/wide_walk.hpp"

namespace euler {
namespace definitions {

// The candidates count from a base, which is a multiple of the unit.
struct PrimeAboveBase {
  static constexpr i64 unit = i64{1} << 50;

  Constant units;

  explicit PrimeAboveBase(Setup& setup) : units(setup.parameter("units", 0)) {}

  template <class Int>
  EULER_HD Int must_be_prime(Int n) const {
    return Int(units) * unit + n;
  }

  // That only asks for a probable prime.
  template <class Int>
  EULER_HD bool value(Int n) const {
    return is_prime(must_be_prime(n));
  }
};

}  // namespace definitions

u128 prime_near(Device& device, u128 x, i64 places) {
  using Definition = definitions::PrimeAboveBase;
  const u128 units = x / Definition::unit - 1;
  const u128 base = units * Definition::unit;
  const auto solver = make_plain_solver(device, compile<Definition>(), Keep::count,
                                        Question(max_u64, {{"units", units}}), true);
  const auto count = [&](u64 above, u64 last) {
    return static_cast<i64>(to_u64(solver->search({{above + 1, last + 1}}).result.total));
  };

  // Each jump, by the mean gap, misses by about the root of its length.
  const double gap = std::log(static_cast<double>(x));
  u64 n = low_half(x - base);
  while (places < 1 || places > 32) {
    const u64 next = n + static_cast<i64>(gap * static_cast<double>(places - 16));
    places -= next < n ? -count(next, n) : count(n, next);
    n = next;
  }
  for (u64 width = 1024; width > 0;) {
    if (const i64 found = count(n, n + width); found < places) {
      places -= found;
      n += width;
    } else {
      width /= 2;
    }
  }
  return base + n + 1;
}

}  // namespace euler
