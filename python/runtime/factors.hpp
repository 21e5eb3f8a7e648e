// Factors and divisors, in the forms in which sympy gives them.
//
// Functions that take an Int are templates only so that the compiler skips those that are not used.
#pragma once

#include "euler/python/runtime/containers.hpp"

namespace euler::python {

template <class T>
concept AnInt = OneOf<T, Int>;

// The primes of a number, which are u64, or their exponents, which are u8.
template <class Word>
struct PerPrime {
  Factors factors;

  u32 size() const { return factors.size(); }
  Int operator[](u32 index) const {
    return Int(OneOf<Word, u8> ? factors[index].exponent : factors[index].prime);
  }
};

template <AnInt T>
Dict<PerPrime<u64>, PerPrime<u8>> factorint(const T& n) {
  const Factors factors = detail::ascending_factors(n);
  // sympy lists the primes as it finds them, which is in order only as far as it divides by trial.
  constexpr u64 surely_tried = 1750;
  return {{factors}, {factors}, factors.from_the_top(1).prime > surely_tried};
}

// factorint(n, multiple=True).
template <AnInt T>
List<T> repeated_factors(const T& n) {
  List<T> primes;
  for_each_factor(n, [&](const T& prime, T exponent) {
    for (; exponent > 0; --exponent) primes.push(prime);
  });
  return primes;
}

// The divisors, ascending. Only those up to the root are kept, and they fit 32 bits.
struct Divisors {
  u64 n;
  u32 count;
  List<u32, is_wide ? 2048 : 512> lower;

  u32 size() const { return count; }
  Int operator[](u32 index) const {
    if (index < lower.size()) return Int(lower[index]);
    return Int(n / lower[2 * lower.size() - (is_square() ? 2 : 1) - index]);
  }
  bool is_square() const { return u64{lower[lower.size() - 1]} * lower[lower.size() - 1] == n; }
};

// From divisors(n, generator=True), which has an order of its own.
struct UnsortedDivisors : Divisors {
  static constexpr bool shuffled = true;
};

template <AnInt T>
Divisors divisors(const T& n, bool proper) {
  Divisors result;
  result.n = detail::factorable(n);
  theory::list_lower_divisors(n, result.lower);
  result.count = 2 * result.lower.size() - (result.is_square() ? 1 : 0) - (proper ? 1 : 0);
  return result;
}

// Of those that are multiples of the modulus.
template <AnInt T>
T count_of_divisors(const T& n, const T& modulus, bool proper) {
  expect(n >= 1 && modulus >= 1);
  return n % modulus == 0 ? divisor_count(n / modulus) - T(proper) : T();
}

}  // namespace euler::python
