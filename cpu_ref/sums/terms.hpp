// The terms of the sublinear sums, one at a time from their definitions, in arithmetic modulo
// 2^128. docs/internals/sublinear-sums.md states them.
#pragma once

#include "euler/cpu_ref/sums/prime_table.hpp"

namespace euler::cpu_ref {

// A share of the total, and a digest of what went into it.
struct Terms {
  u128 share = 0;
  u64 digest = 0;
};

// Domain: the table reaches sqrt(x) and y, and has the factors up to z.
struct PrimeTerms {
  u128 x;
  u64 y;
  u64 z;
  const PrimeTable* table;
  int threads;
  u64 tag = 0;  // added to the count of each leaf

  // What the solver's tables must hash to: the primes with their weights, the primes up to y with
  // their reciprocals, the numbers up to z that have no factor up to 13, and the weights of those.
  u64 digest_of_tables() const;

  u128 ordinary_leaves(Range cofactors) const;
  u128 easy_leaves(u64 p) const;

  // Of p and of the first and last prime in the range, each once.
  u128 easy_leaves(u64 p, Range among) const;

  // Counting only the numbers of the segment. The digest is of each prime's account there.
  Terms hard_leaves(Range segment, u64 last_prime) const;

  u128 semiprimes(Range larger_factors) const;

  // What the tags of all leaves add to the total. It does not ask which leaves are easy or hard.
  u128 tags_of_leaves() const;

  // mu(m) if all primes of m are in (p, y], and else 0. Domain: m is odd.
  int mu_beyond(u64 p, u64 m) const;
};

// For the sum of phi, or else of mu.
struct FactorTerms {
  bool of_totients;
  u128 x;
  u64 y;
  bool turns_late;  // the small divisors end at 3/2 of the square root, and else at 5/4
  int threads;

  // Of mu(m) for the odd m up to y.
  u64 digest_of_tables() const;

  u128 whole_rows(Range rows) const;

  // The terms of row m with these arguments. The digest is of the summand there, and `before` is
  // its sum below them.
  Terms small_divisors(u64 m, Range arguments, u128 before) const;
  Terms large_divisors(u64 m, Range arguments) const;
};

}  // namespace euler::cpu_ref
