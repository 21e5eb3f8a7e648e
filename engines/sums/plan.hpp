// Which terms make up a sum to x, and how they fall into parts of like cost. Nothing here depends
// on the device, so any process can take up any parts. docs/internals/sublinear-sums.md has the
// formulas.
#pragma once

#include <string>
#include <vector>

#include "euler/common/range.hpp"

namespace euler {

// What a number n adds: 1 if it is prime, n if it is prime, phi(n) or mu(n).
enum class Summand : u8 { prime, prime_value, totient, moebius };

// A count of primes needs a table of 40 GB there, and their sum up to the root must fit 64 bits.
// The other two take hours on any card.
constexpr u128 largest_x(Summand summand) {
  return u128{power_of_ten(19)} * Array<u32, 4>{10'000, 50, 1000, 1000}[static_cast<u8>(summand)];
}

enum class Term : u8 {
  // Of the primes. The positions are the m, the p, groups of arguments, and the larger factors.
  ordinary_leaves,
  easy_leaves,
  hard_leaves,
  semiprimes,
  // Of the other two. The positions are the m, and the arguments.
  whole_rows,
  quotients
};

// The multiples of the primes up to this one are left out from the start.
inline constexpr u64 last_wheel_prime = 13;

// Group g of the hard leaves has so many arguments, from g times this plus 1 on.
inline constexpr u64 numbers_per_group = 4096;

struct Piece {
  Term term;
  Range positions;
};

class SumPlan {
 public:
  // `split` scales y and z. Another split gives the same total from other terms.
  // Domain: it leaves z below 2^30, as one up to 1 does; and up_to <= largest_x(of).
  SumPlan(Summand of, u128 up_to, double split = 1);

  bool is_of_primes() const { return summand <= Summand::prime_value; }

  // A part takes one core a few microseconds.
  u64 parts() const { return parts_; }
  std::vector<Piece> pieces(Range parts) const;

  // Equal texts mean equal parts.
  std::string text() const;

  // The sums wrap on purpose, some at 2^64 and some at 2^128. This takes them as signed.
  i128 unwrapped(u128 sum) const;
  int wrapping_bits() const;

  Summand summand;
  u128 x;
  u64 y;  // the primes, or the m, up to here are taken one by one
  u64 z;  // and the products of those primes up to here

  // A row of a double sum turns from one variable to the other near a square root, whatever y is.
  // Any split but the usual one turns later, so that no row has the same sum under both.
  bool turns_late;

  // Each leaf of a sum of primes takes this as part of its count, so that a lost leaf shows by its
  // tag, whatever its value. The caller takes the tags out of the total. Domain: below 2^62.
  u64 tag = 0;

 private:
  // A stretch of positions that all cost about the same.
  struct Stretch {
    Piece piece;
    Range parts;
    bool is_first;
  };

  void plan_primes(double split);
  void plan_factors(double split);

  template <class Cost>
  void add(Term term, Range positions, const Cost& steps_at);

  std::vector<Stretch> stretches_;
  u64 parts_ = 0;
};

}  // namespace euler
