// Lenstra's elliptic curve method, for 64-bit numbers.
//
// Modulo a prime p, the points of a curve form a group of about p elements. If that order has only
// small primes, a multiple of any point by all of those is the neutral element, and p divides its
// z. Each curve has another order, and so is another try. All numbers take the same steps, which
// suits a warp.
#pragma once

#include "euler/common/factor.hpp"

namespace euler {

// Montgomery's curve B y^2 = x^3 + A x^2 + x. Points are fractions x / z, and need no y.
class Curve {
 public:
  struct Point {
    u64 x;
    u64 z;
  };

  // Suyama's choice, for which 12 divides every order. Domain: sigma is below the modulus.
  EULER_HD Curve(const Montgomery<u64>& ring, u64 sigma) : ring_(ring) {
    const auto cube = [&](u64 a) { return times(times(a, a), a); };
    const auto fourfold = [&](u64 a) { return plus(plus(a, a), plus(a, a)); };
    const u64 u = minus(times(sigma, sigma), plus(fourfold(ring.one()), ring.one()));
    const u64 v = fourfold(sigma);
    start_ = {cube(u), cube(v)};
    numerator_ = times(cube(minus(v, u)), plus(minus(fourfold(u), u), v));
    denominator_ = fourfold(fourfold(times(start_.x, v)));
  }

  // It finds p if the order has only prime powers up to `bound`, but for one prime up to thirty
  // times that. Returns 1 if it finds no proper divisor. Domain: bound <= 300.
  EULER_HD u64 find_divisor(u32 bound) const {
    static constexpr auto odd_primes = first_odd_primes<62>();
    Point point = start_;
    for (u32 power = 2; power <= bound; power *= 2) point = doubled(point);
    for (u32 i = 0; odd_primes[i].prime <= bound; ++i) {
      const u32 prime = odd_primes[i].prime;
      u32 power = prime;
      while (power * prime <= bound) power *= prime;
      const Point next = multiple(point, power);
      if (next.z == 0) break;  // for all primes of the modulus, which would tell none apart
      point = next;
    }
    return with_one_large_prime(point, bound / 2).with(ring_.modulus());
  }

 private:
  EULER_HD u64 plus(u64 a, u64 b) const { return ring_.add(a, b); }
  EULER_HD u64 minus(u64 a, u64 b) const { return ring_.subtract(a, b); }
  EULER_HD u64 times(u64 a, u64 b) const { return ring_.multiply(a, b); }
  EULER_HD u64 square(u64 a) const { return times(a, a); }

  EULER_HD Point doubled(Point p) const {
    const u64 of_sum = square(plus(p.x, p.z));
    const u64 of_difference = square(minus(p.x, p.z));
    const u64 scaled = times(of_difference, denominator_);
    const u64 four_x_z = minus(of_sum, of_difference);
    return {times(of_sum, scaled), times(four_x_z, plus(scaled, times(numerator_, four_x_z)))};
  }

  // Without y, the sum of two points needs their difference.
  EULER_HD Point sum(Point p, Point q, Point difference) const {
    const u64 one_way = times(minus(p.x, p.z), plus(q.x, q.z));
    const u64 other_way = times(plus(p.x, p.z), minus(q.x, q.z));
    return {times(difference.z, square(plus(one_way, other_way))),
            times(difference.x, square(minus(one_way, other_way)))};
  }

  // The ladder keeps j p and (j + 1) p, for j the leading bits of k. Domain: odd k >= 3.
  EULER_HD Point multiple(Point p, u32 k) const {
    Point low = p;
    Point high = doubled(p);
    for (int bit = bit_length(k) - 2; bit > 0; --bit) {
      const bool is_set = (k >> bit & 1) != 0;
      const Point between = sum(low, high, p);
      const Point twice = doubled(is_set ? high : low);
      low = is_set ? between : twice;
      high = is_set ? twice : between;
    }
    return sum(low, high, p);
  }

  // A prime is 60 g ± b for some b below 30 and coprime to it. If it is the point's order, the
  // multiples by 60 g and by b have the same x / z.
  EULER_HD SharedFactor with_one_large_prime(Point point, u32 giant_steps) const {
    Array<Point, 8> babies{point};
    const Point two = doubled(point);
    Point before = point;
    Point odd = point;
    Point fifteen = point;
    for (u32 b = 3, kept = 1; b < 30; b += 2) {
      const Point next = sum(odd, two, before);
      before = odd;
      odd = next;
      if (b == 15) fifteen = odd;
      if (b % 3 != 0 && b % 5 != 0) babies[kept++] = odd;
    }

    SharedFactor shared;
    shared.gather(ring_, point.z);
    const Point sixty = doubled(doubled(fifteen));
    Point giant = sixty;
    Point following = doubled(sixty);
    for (u32 g = 0; g < giant_steps; ++g) {
      for (const Point& baby : babies)
        shared.gather(ring_, minus(times(giant.x, baby.z), times(baby.x, giant.z)));
      const Point next = sum(following, sixty, giant);
      giant = following;
      following = next;
    }
    return shared;
  }

  Montgomery<u64> ring_;
  Point start_{};
  u64 numerator_ = 0;  // of (A + 2) / 4, which as a fraction needs no inverse
  u64 denominator_ = 0;
};

}  // namespace euler
