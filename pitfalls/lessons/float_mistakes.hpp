// The formulas that people write in floating point, each beside the same in integers.
// float_formulas.cu says in words what each computes, and for which inputs.
//
// No product is added to anything, unless it is exact. A card would fuse the two and round once,
// and the edge would then depend on the device.
#pragma once

#include <cmath>
#include <limits>

#include "euler/common/decimal_root.hpp"
#include "euler/common/primality.hpp"
#include "euler/pitfalls/lessons/collatz_mistakes.hpp"

namespace euler::pitfalls::floats {

template <class Real>
EULER_HD bool is_whole(Real x) {
  return x == std::floor(x);
}

// A cast would be undefined for a number that does not fit.
template <class Real>
EULER_HD u64 truncated(Real x) {
  return x < Real(0x1p64) ? u64(x) : max_u64;
}

EULER_HD inline bool is_square(u64 n) { return isqrt(n) * isqrt(n) == n; }

template <class Real>
struct SumOfMultiples {
  EULER_HD static u64 rounded(u64 k) { return truncated(3 * Real(k) * Real(k + 1) / 2); }
  EULER_HD static u64 exact(u64 k) { return k * (k + 1) / 2 * 3; }
};

template <class Real>
struct Binet {
  EULER_HD static u64 rounded(u64 n) {
    const Real root = std::sqrt(Real(5));
    return truncated(std::round(std::pow((1 + root) / 2, Real(n)) / root));
  }
  EULER_HD static u64 exact(u64 n) {
    u64 term = 0;
    for (u64 next = 1; n > 0; --n) term = (next += term) - term;
    return term;
  }
};

template <class Real>
struct TrialBound {
  EULER_HD static u64 rounded(u64 d) { return min(truncated(std::sqrt(Real(d * d))), d); }
  EULER_HD static u64 exact(u64 d) { return isqrt(d * d); }
};

template <class Real>
struct ExponentByLogarithm {
  template <class Exponent>
  EULER_HD static u64 over_primes(u64 n, Exponent exponent) {
    u64 sum = 0;
    for (u64 p = 2; p * p <= n; ++p) sum += is_prime(p) ? exponent(p) : 0;
    return sum;
  }
  EULER_HD static u64 rounded(u64 n) {
    return over_primes(n, [n](u64 p) { return u64(std::log(Real(n)) / std::log(Real(p))); });
  }
  EULER_HD static u64 exact(u64 n) {
    return over_primes(n, [n](u64 p) {
      u64 exponent = 0;
      for (u64 power = p; power <= n; power *= p) ++exponent;
      return exponent;
    });
  }
};

template <class Real>
struct SquareOfSum {
  EULER_HD static u64 rounded(u64 n) {
    const Real sum = Real(n) * Real(n + 1) / 2;
    return truncated(sum * sum);
  }
  EULER_HD static u64 exact(u64 n) { return word_power(n * (n + 1) / 2, 2); }
};

// Counts the b up to Reach times a. A Real holds every integer below 2^(digits - 1), and the root
// of such a one is whole only for a square. Leaving those out saves a double 10^15 tests.
template <class Real, u64 Reach>
struct WholeHypotenuse {
  static constexpr u64 safe_below = u64{1} << (std::numeric_limits<Real>::digits - 1);

  template <class Test>
  EULER_HD static u64 count(u64 a, Test passes) {
    u64 legs = 0;
    for (u64 b = Reach * a; b > 0 && a * a + b * b >= safe_below; --b)
      legs += passes(a * a + b * b) ? 1 : 0;
    return legs;
  }
  EULER_HD static u64 rounded(u64 a) {
    return count(a, [](u64 n) { return is_whole(std::sqrt(Real(n))); });
  }
  EULER_HD static u64 exact(u64 a) {
    return count(a, [](u64 n) { return is_square(n); });
  }
};

template <class Real>
using RightTriangles = WholeHypotenuse<Real, 1>;
template <class Real>
using CuboidPaths = WholeHypotenuse<Real, 2>;

template <class Real>
struct CollatzSteps {
  EULER_HD static u64 rounded(u64 n) {
    u32 steps = 0;
    for (Real x = Real(n); x > 1 && steps < most_steps; ++steps) x = Fused<Real>::next(x);
    return steps;
  }
  EULER_HD static u64 exact(u64 n) {
    u32 steps = 0;
    for (; n > 1 && steps < most_steps; ++steps) n = n % 2 == 0 ? n / 2 : 3 * n + 1;
    return steps;
  }
};

// What a set would hold for a^b. These two are not evaluated an input at a time.
template <class Real>
struct PowerKeys {
  EULER_HD static double rounded(u32 a, u32 b) {
    // faulty: merged-powers
    const Real key = std::pow(Real(a), Real(b));
    // end
    return key;
  }
  EULER_HD static u64 exact(u32 a, u32 b) {
    // fixed: merged-powers
    u32 root = 2, k = 1;  // the least root with root^k = a
    for (u32 power = root; power != a; ++k) {
      power *= root;
      if (power > a) power = ++root, k = 0;
    }
    const u64 key = u64(root) << 32 | k * b;
    // end
    return key;
  }
};

template <class Real>
struct PowerOfNine {
  EULER_HD static u64 rounded(u64 n) { return truncated(std::pow(Real(9), Real(n))); }
  EULER_HD static u64 exact(u64 n) { return word_power(9, n); }
};

// Whether Number::at(n) is pentagonal.
template <class Real, class Number>
struct Pentagonal {
  EULER_HD static u64 rounded(u64 n) {
    return is_whole((1 + std::sqrt(Real(24 * Number::at(n) + 1))) / 6) ? 1 : 0;
  }
  EULER_HD static u64 exact(u64 n) {
    const u64 square = 24 * Number::at(n) + 1;
    return is_square(square) && isqrt(square) % 6 == 5 ? 1 : 0;
  }
};

struct PentagonPlusOne {
  EULER_HD static u64 at(u64 n) { return n * (3 * n - 1) / 2 + 1; }
};
struct Hexagon {
  EULER_HD static u64 at(u64 n) { return n * (2 * n - 1); }
};

template <class Real>
using NearPentagonal = Pentagonal<Real, PentagonPlusOne>;
template <class Real>
using HexagonalPentagonal = Pentagonal<Real, Hexagon>;

template <class Real>
struct NearSquare {
  EULER_HD static u64 rounded(u64 k) { return is_whole(std::sqrt(Real(k * k + 1))) ? 1 : 0; }
  EULER_HD static u64 exact(u64 k) { return is_square(k * k + 1) ? 1 : 0; }
};

template <class Real>
struct SelfPower {
  EULER_HD static u64 rounded(u64 n) {
    return u64(std::fmod(std::pow(Real(n), Real(n)), Real(1e10)));
  }
  EULER_HD static u64 exact(u64 n) { return word_power(n, n) % power_of_ten(10); }
};

template <class Real>
struct PowerDigitSum {
  template <class Power>
  EULER_HD static u64 greatest(u64 limit, Power power) {
    u64 best = 0;
    for (u32 a = 1; a < limit; ++a) {
      for (u32 b = 1; b < limit; ++b) {
        u64 sum = 0;
        for (u128 rest = power(a, b); rest > 0; rest /= 10) sum += low_half(rest % 10);
        best = max(best, sum);
      }
    }
    return best;
  }
  EULER_HD static u64 rounded(u64 limit) {
    return greatest(limit, [](u32 a, u32 b) {
      const double power = std::pow(Real(a), Real(b));
      return u128{u64(power / 0x1p64)} << 64 | u64(std::fmod(power, 0x1p64));
    });
  }
  EULER_HD static u64 exact(u64 limit) {
    return greatest(limit, [](u32 a, u32 b) {
      return power_by(u128{a}, b, u128{1}, [](u128 x, u128 y) { return x * y; });
    });
  }
};

// Of the two counts of primes on either side of a tenth, how many are taken to be under it.
template <class Real>
struct ShareOfPrimes {
  template <class Test>
  EULER_HD static u64 count(u64 ring, Test is_under) {
    const u64 all = 4 * ring + 1;
    return u64{is_under(all / 10, all)} + u64{is_under(all / 10 + 1, all)};
  }
  EULER_HD static u64 rounded(u64 ring) {
    return count(ring, [](u64 primes, u64 all) { return Real(primes) / Real(all) < Real(0.1); });
  }
  EULER_HD static u64 exact(u64 ring) {
    return count(ring, [](u64 primes, u64 all) { return 10 * primes < all; });
  }
};

// One period of the continued fraction of a root, which ends on twice the first term.
struct Period {
  u64 length = 0;
  u64 x = 0;  // of Pell's equation, modulo 2^64

  template <class NextTerm>
  EULER_HD static Period of(u64 n, NextTerm next_term) {
    if (is_square(n)) return {};
    Period period{1, isqrt(n)};
    for (u64 before = 1, term = next_term(); term != 2 * isqrt(n) && period.length < most_steps;
         term = next_term()) {
      const u64 x = term * period.x + before;
      before = period.x;
      period = {period.length + 1, x};
    }
    return {period.length, period.length % 2 == 0 ? period.x : 2 * period.x * period.x + 1};
  }

  template <class Real>
  EULER_HD static Period rounded(u64 n) {
    return of(
        n, [x = std::sqrt(Real(n))]() mutable { return truncated(x = 1 / (x - std::floor(x))); });
  }
  EULER_HD static Period exact(u64 n) {
    return of(n, [n, root = isqrt(n), p = u64{0}, q = u64{1}]() mutable {
      p = (root + p) / q * q - p;
      q = (n - p * p) / q;
      return (root + p) / q;
    });
  }
};

template <class Real>
struct RootPeriod {
  EULER_HD static u64 rounded(u64 n) { return Period::rounded<Real>(n).length; }
  EULER_HD static u64 exact(u64 n) { return Period::exact(n).length; }
};

template <class Real>
struct PellSolution {
  EULER_HD static u64 rounded(u64 n) { return Period::rounded<Real>(n).x; }
  EULER_HD static u64 exact(u64 n) { return Period::exact(n).x; }
};

// A product that is not whole counts as 0.
template <class Real>
struct Totient {
  template <class Number, class Reduce>
  EULER_HD static Number product(u64 n, Reduce without) {
    auto phi = Number(n);
    for (u64 p = 2; p <= n; ++p) {
      if (n % p == 0) phi = without(phi, Number(p));
      while (n % p == 0) n /= p;
    }
    return phi;
  }
  EULER_HD static u64 rounded(u64 n) {
    const Real phi = product<Real>(n, [](Real x, Real p) { return x * (1 - 1 / p); });
    return is_whole(phi) ? u64(phi) : 0;
  }
  EULER_HD static u64 exact(u64 n) {
    return product<u64>(n, [](u64 x, u64 p) { return x / p * (p - 1); });
  }
};

// The numerator that is kept after the denominator d, if the right one was kept before. The winners
// are 2/5, 5/12, 8/19, ...
template <class Real>
struct NearerFraction {
  EULER_HD static bool is_nearer_rounded(u64 n, u64 d, u64 best_n, u64 best_d) {
    // faulty: close-fractions
    const bool is_nearer = Real(n) / Real(d) > Real(best_n) / Real(best_d);
    // end
    return is_nearer;
  }
  EULER_HD static bool is_nearer_exact(u64 n, u64 d, u64 best_n, u64 best_d) {
    // fixed: close-fractions
    const bool is_nearer = u128(n) * best_d > u128(best_n) * d;
    // end
    return is_nearer;
  }

  template <auto IsNearer>
  EULER_HD static u64 kept(u64 d) {
    const u64 best_d = (d - 6) / 7 * 7 + 5;
    const u64 best_n = 3 * best_d / 7;
    const u64 n = (3 * d - 1) / 7;
    return IsNearer(n, d, best_n, best_d) ? n : best_n;
  }
  EULER_HD static u64 rounded(u64 d) { return kept<is_nearer_rounded>(d); }
  EULER_HD static u64 exact(u64 d) { return kept<is_nearer_exact>(d); }
};

// Of the numerators on either side of a third, how many are taken to be above it.
template <class Real>
struct AboveAThird {
  EULER_HD static u64 rounded(u64 d) {
    const auto is_above = [d](u64 n) { return u64{Real(n) / Real(d) > Real(1) / 3}; };
    return is_above(d / 3) + is_above(d / 3 + 1);
  }
  EULER_HD static u64 exact(u64 d) {
    const auto is_above = [d](u64 n) { return u64{3 * n > d}; };
    return is_above(d / 3) + is_above(d / 3 + 1);
  }
};

// Of the first digits that printf would give. Domain: 2^-7 <= x < 10, so 60 bits hold its fraction.
EULER_HD inline u64 digit_sum_of(double x, u64 digits) {
  constexpr u64 one = u64{1} << 60;
  u64 sum = 0;
  for (u64 rest = u64(x * double(one)); digits > 0; --digits, rest = rest % one * 10)
    sum += rest / one;
  return sum;
}

template <class Real>
struct ReciprocalDigits {
  EULER_HD static u64 rounded(u64 d) { return digit_sum_of(1 / Real(d), d); }
  EULER_HD static u64 exact(u64 d) {
    u64 sum = 0;
    for (u64 digit = 0, rest = 1; digit < d; ++digit, rest = rest % d * 10) sum += rest / d;
    return sum;
  }
};

template <class Real>
struct RootDigits {
  EULER_HD static u64 rounded(u64 n) { return digit_sum_of(std::sqrt(Real(n)), 100); }
  EULER_HD static u64 exact(u64 n) { return DecimalRoot(n).digit_sum(); }
};

// Adds the roots of k^3 - 1 and k^3, which lie on either side of a step.
template <class Real>
struct CubeRoot {
  EULER_HD static u64 root(u64 n) { return u64(std::pow(Real(n), Real(1) / 3)); }
  EULER_HD static u64 rounded(u64 k) { return root(k * k * k - 1) + root(k * k * k); }
  EULER_HD static u64 exact(u64 k) { return icbrt(k * k * k - 1) + icbrt(k * k * k); }
};

// Counts the y up to x at which the lines along (x, y) and (y, -x) are taken to be perpendicular.
template <class Real>
struct Slopes {
  EULER_HD static u64 rounded(u64 x) {
    u64 count = 0;
    for (u64 y = 1; y <= x; ++y) count += Real(y) / Real(x) * (-Real(x) / Real(y)) == -1 ? 1 : 0;
    return count;
  }
  EULER_HD static u64 exact(u64 x) {
    u64 count = 0;
    for (u64 y = 1; y <= x; ++y) count += x * y - y * x == 0 ? 1 : 0;
    return count;
  }
};

// The perimeter, if the triangle a, a, c = a +- 1 that has it has a whole area.
template <class Real>
struct WholeArea {
  EULER_HD static u64 rounded(u64 perimeter) {
    const u64 a = (perimeter + 1) / 3;
    const u64 c = perimeter - 2 * a;
    // faulty: false-square
    const Real s = Real(2 * a + c) / 2;
    const Real area = std::sqrt(s * (s - Real(a)) * (s - Real(a)) * (s - Real(c)));
    const bool counts = area == std::floor(area);
    // end
    return counts && a != c ? perimeter : 0;
  }
  EULER_HD static u64 exact(u64 perimeter) {
    const u64 a = (perimeter + 1) / 3;
    const u64 c = perimeter - 2 * a;
    // fixed: false-square
    const u64 square = 4 * a * a - c * c;  // of twice the height
    const u64 root = isqrt(square);
    const bool counts = root * root == square && c * root % 4 == 0;
    // end
    return counts && a != c ? perimeter : 0;
  }
};

// The blue discs, if the box of n gives two of them half the time.
template <class Real>
struct EvenChance {
  EULER_HD static u64 rounded(u64 n) {
    const Real blue = std::ceil(Real(n) / std::sqrt(Real(2)));
    return blue * (blue - 1) / (Real(n) * Real(n - 1)) == Real(0.5) ? u64(blue) : 0;
  }
  EULER_HD static u64 exact(u64 n) {
    const u64 blue = isqrt(n * n / 2) + 1;
    return 2 * blue * (blue - 1) == n * (n - 1) ? blue : 0;
  }
};

}  // namespace euler::pitfalls::floats
