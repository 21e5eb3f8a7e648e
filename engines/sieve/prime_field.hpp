// Arithmetic modulo a prime below 2^32, and the roots of a polynomial there.
#pragma once

#include "euler/common/integers.hpp"

namespace euler {

class PrimeField {
 public:
  PrimeField() = default;
  EULER_HD explicit PrimeField(u32 prime) : reciprocal_(max_u64 / prime), prime_(prime) {}

  EULER_HD u32 prime() const { return prime_; }

  // The estimated quotient is at most 1 too small.
  EULER_HD u32 reduce(u64 n) const {
    const u64 rest = n - mul_high(n, reciprocal_) * prime_;
    return static_cast<u32>(rest >= prime_ ? rest - prime_ : rest);
  }

  EULER_HD u32 times(u32 a, u32 b, u32 plus = 0) const { return reduce(u64{a} * b + plus); }
  EULER_HD u32 minus(u32 a, u32 b) const { return a - b + (a < b ? prime_ : 0); }
  EULER_HD u32 power(u32 base, u32 exponent) const {
    return power_by(base, exponent, 1U, [this](u32 a, u32 b) { return times(a, b); });
  }
  EULER_HD u32 inverse(u32 a) const { return a == 1 ? 1 : power(a, prime_ - 2); }

  // Tonelli and Shanks. `root`^2 = a * `error` throughout, and each turn lowers the error's order,
  // which is a power of two. 0 if there is no root. Domain: an odd prime.
  EULER_HD u32 square_root(u32 a) const {
    const int twos = trailing_zeros(prime_ - 1);
    const u32 odd = (prime_ - 1) >> twos;
    const u32 half_way = power(a, odd / 2);
    u32 root = times(half_way, a);
    u32 error = times(half_way, root);
    if (error <= 1) return root;
    if (order_bits(error) == twos) return 0;
    u32 generator = 1;
    for (u32 base = 2; order_bits(generator) < twos; ++base) generator = power(base, odd);
    while (error != 1) {
      const u32 step = power(generator, 1U << (twos - order_bits(error) - 1));
      root = times(root, step);
      error = times(error, times(step, step));
    }
    return root;
  }

 private:
  EULER_HD int order_bits(u32 a) const {
    int bits = 0;
    for (; a != 1; ++bits) a = times(a, a);
    return bits;
  }

  u64 reciprocal_ = 0;
  u32 prime_ = 0;
};

// A polynomial over that field, with fewer than `Room` coefficients.
template <u32 Room>
struct FieldPolynomial {
  Array<u32, Room> terms;  // the constant first
  u32 size;                // 0 for the polynomial 0; else the last term is not 0

  EULER_HD void trim() {
    while (size > 0 && terms[size - 1] == 0) --size;
  }

  EULER_HD u32 at(u32 x, const PrimeField& field) const {
    u32 value = 0;
    for (u32 i = size; i-- > 0;) value = field.times(value, x, terms[i]);
    return value;
  }

  EULER_HD void make_monic(const PrimeField& field) {
    const u32 scale = field.inverse(terms[size - 1]);
    for (u32 i = 0; i < size; ++i) terms[i] = field.times(terms[i], scale);
  }

  // Leaves the remainder. The quotient's terms stay in the places above it. Domain: a monic
  // divisor.
  EULER_HD void divide(const FieldPolynomial& divisor, const PrimeField& field) {
    for (; size >= divisor.size; --size) {
      const u32 negated = field.minus(0, terms[size - 1]);
      u32* lowest = terms.data() + size - divisor.size;
      for (u32 i = 0; i + 1 < divisor.size; ++i)
        lowest[i] = field.times(negated, divisor.terms[i], lowest[i]);
    }
    trim();
  }
};

namespace detail {

// The monic factor of f whose roots r have (r + shift)^exponent = 1. Domain: a monic f.
template <u32 Room>
EULER_HD FieldPolynomial<Room> part_with_power_one(FieldPolynomial<Room> f, u32 shift, u32 exponent,
                                                   const PrimeField& field) {
  FieldPolynomial<Room> power{{1}, 1};
  for (int bit = bit_length(exponent) - 1; bit >= 0 && power.size > 0; --bit) {
    FieldPolynomial<Room> next;
    next.size = 2 * power.size;
    for (u32 i = 0; i < next.size; ++i) next.terms[i] = 0;
    for (u32 i = 0; i < power.size; ++i) {
      for (u32 j = 0; j < power.size; ++j)
        next.terms[i + j] = field.times(power.terms[i], power.terms[j], next.terms[i + j]);
    }
    for (u32 i = next.size; (exponent >> bit & 1) != 0 && i-- > 0;)
      next.terms[i] = field.times(next.terms[i], shift, i == 0 ? 0 : next.terms[i - 1]);
    next.divide(f, field);
    for (power.size = 0; power.size < next.size; ++power.size)
      power.terms[power.size] = next.terms[power.size];
  }
  if (power.size == 0) return {{1}, 1};
  power.terms[0] = field.minus(power.terms[0], 1);

  // Euclid's algorithm.
  for (power.trim(); power.size > 0;) {
    power.make_monic(field);
    FieldPolynomial<Room> rest = f;
    rest.divide(power, field);
    f = power;
    power = rest;
  }
  return f;
}

// By the school formulas. Domain: a monic f of degree 1 or 2, and an odd prime.
template <u32 Room, class Visit>
EULER_HD void for_each_root_by_formula(const FieldPolynomial<Room>& f, const PrimeField& field,
                                       const Visit& visit) {
  if (f.size == 2) return visit(field.minus(0, f.terms[0]));
  const u32 middle = field.times(f.terms[1], field.prime() / 2);  // that is -1/2
  const u32 square = field.minus(field.times(middle, middle), f.terms[0]);
  const u32 distance = field.square_root(square);
  if (distance != 0 || square == 0) visit(field.minus(middle, distance));
  if (distance != 0) visit(field.times(middle, 1, distance));
}

}  // namespace detail

// Calls visit(root) once for each root. Domain: f is not 0, and Room is twice its degree or more.
//
// Cantor and Zassenhaus: the roots other than 0 have r^(p - 1) = 1. Of those, r + shift is a square
// for about half, so each shift is likely to split them.
template <u32 Room, class Visit>
EULER_HD void for_each_root(FieldPolynomial<Room> f, const PrimeField& field, const Visit& visit) {
  if (field.prime() < 64) {
    for (u32 x = 0; x < field.prime(); ++x) {
      if (f.at(x, field) == 0) visit(x);
    }
    return;
  }
  f.make_monic(field);
  if (f.size > 3) {
    if (f.terms[0] == 0) visit(0U);
    f = detail::part_with_power_one(f, 0, field.prime() - 1, field);
  }
  for (u32 shift = 0; f.size > 3;) {
    FieldPolynomial<Room> small = f;
    while (small.size > 3) {
      shift = field.reduce(shift + 1);
      const auto part = detail::part_with_power_one(small, shift, field.prime() / 2, field);
      if (part.size > 1) small = part;
    }
    detail::for_each_root_by_formula(small, field, visit);
    const u32 left = f.size - small.size + 1;
    f.divide(small, field);
    for (f.size = 0; f.size < left; ++f.size) f.terms[f.size] = f.terms[f.size + small.size - 1];
  }
  if (f.size > 1) detail::for_each_root_by_formula(f, field, visit);
}

}  // namespace euler
