// Factoring of 64-bit numbers, and the functions that follow from it.
#pragma once

#include <array>

#include "euler/common/primality.hpp"

namespace euler {

struct PrimePower {
  u64 prime;
  u32 exponent;
};

// Distinct primes, ascending.
class Factors {
 public:
  EULER_HD const PrimePower* begin() const { return powers_.data(); }
  EULER_HD const PrimePower* end() const { return powers_.data() + count_; }
  EULER_HD u32 size() const { return count_; }

  // Moves every factor `prime` out of n and into the list. Domain: prime divides n.
  EULER_HD void extract(u64& n, u64 prime) {
    u32 exponent = 0;
    for (; n % prime == 0; n /= prime) ++exponent;
    u32 place = count_++;
    for (; place > 0 && powers_[place - 1].prime > prime; --place)
      powers_[place] = powers_[place - 1];
    powers_[place] = {prime, exponent};
  }

 private:
  std::array<PrimePower, 15> powers_;  // the product of the first 16 primes passes 2^64
  u32 count_ = 0;
};

namespace detail {

// Pollard's rho with Brent's cycle search: x -> x^2 + c repeats modulo a prime factor p after about
// sqrt(p) steps, and then p divides a difference. Domain: odd composite n.
EULER_HD inline u64 find_divisor(u64 n) {
  const Montgomery ring(n);
  // One gcd serves the product of a run of differences. If a run catches every factor at once,
  // the next try takes shorter ones.
  u64 run = n >> 32 == 0 ? 8 : 64;
  for (u64 c = 1;; ++c, run = ceil_div(run, 8)) {
    u64 hare = c;
    u64 divisor = 1;
    for (u64 lap = run; divisor == 1; lap *= 2) {
      const u64 tortoise = hare;
      for (u64 step = 0; step < lap && divisor == 1; step += run) {
        u64 product = ring.one();
        for (u64 i = 0; i < run; ++i) {
          hare = ring.add(ring.multiply(hare, hare), c);
          product = ring.multiply(product, hare > tortoise ? hare - tortoise : tortoise - hare);
        }
        divisor = gcd(product, n);
      }
    }
    if (divisor != n) return divisor;
  }
}

}  // namespace detail

// Domain: n >= 1.
EULER_HD inline Factors factor(u64 n) {
  if (n == 0) fail(Fault::out_of_domain);
  Factors factors;
  if (n % 2 == 0) factors.extract(n, 2);
  if (n % 3 == 0) factors.extract(n, 3);
  // Trial division by 6k - 1 and 6k + 1 is quicker than rho up to about here.
  constexpr u64 trial_end = 256;
  u64 trial = 5;
  for (u64 gap = 2; trial < trial_end && trial * trial <= n; trial += gap, gap = 6 - gap) {
    if (n % trial == 0) factors.extract(n, trial);
  }
  while (n > 1) {
    u64 prime = n;
    while (prime >= trial * trial && !is_prime(prime)) prime = detail::find_divisor(prime);
    factors.extract(n, prime);
  }
  return factors;
}

// Euler's phi: how many of 1..n are coprime to n. Domain: n >= 1.
EULER_HD inline u64 totient(u64 n) {
  u64 phi = n;
  for (const PrimePower& power : factor(n)) phi -= phi / power.prime;
  return phi;
}

// The least k >= 1 with base^k = 1 modulo m. It divides phi(m), so take primes out of phi(m) for as
// long as the power stays 1. Domain: m >= 1, coprime to base.
EULER_HD inline u64 multiplicative_order(u64 base, u64 modulus) {
  if (gcd(base, modulus) != 1) fail(Fault::out_of_domain);
  u64 order = totient(modulus);
  for (const PrimePower& power : factor(order)) {
    while (order % power.prime == 0 && pow_mod(base, order / power.prime, modulus) == 1) {
      order /= power.prime;
    }
  }
  return order;
}

}  // namespace euler
