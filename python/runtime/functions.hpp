// Where a function of sympy has another domain or another result than the library's in common/.
#pragma once

#include "euler/python/runtime/factors.hpp"
#include "euler/python/runtime/saturated.hpp"
#include "euler/python/runtime/sequences.hpp"

namespace euler::python {

template <AnInt T>
T multiplicity(const T& p, const T& n) {
  return valuation(at_least<1>(n), p);
}

template <AnInt T>
T n_order(const T& a, const T& n) {
  return multiplicative_order(a, at_least<2>(n));
}

template <AnInt T>
Mixed primitive_root(const T& n) {
  const T root = theory::primitive_root(n);
  return root == 0 ? mixed(None()) : mixed(root);
}

template <AnInt T>
T legendre_symbol(const T& a, const T& p) {
  expect(theory::is_probable_prime(p));
  return jacobi(a, p);
}

template <AnInt T>
Two<T, bool> integer_nthroot(const T& n, const T& k) {
  expect(k.magnitude() >> 31 == 0);
  const T root = k == 2 ? isqrt(n) : k == 3 ? icbrt(n) : iroot(n, k);
  return {root, {power(root, k) == n, {}}};
}

// The base, with the sign of n, and then the digits from the highest.
template <AnInt T>
List<T> digits(const T& n, const T& base, const T& length, bool has_length) {
  List<T> result;
  for_each_digit(abs(n), base, [&](const T& digit) { result.push(digit); });
  expect(!has_length || T(result.size()) <= length);
  while (T(result.size()) < length) result.push(T());
  result.push(n.negative() ? -base : base);
  reverse(result);
  return result;
}

}  // namespace euler::python
