// sympy's functions of primes and factors, where they differ from the library's.
//
// Those that take an Int are templates only so that the compiler skips the ones that are not used.
#pragma once

#include "euler/python/runtime/containers.hpp"

namespace euler::python {

template <class T>
concept AnInt = OneOf<T, Int>;

// The strong Lucas test with Selfridge's parameters: P = 1, and the first D of 5, -7, 9, ... with
// (D/n) = -1. With n + 1 = odd 2^k, a prime has U(odd) = 0, or 0 among the k doublings of V(odd).
// Domain: n is odd, and 1000 < n < 2^128 - 1.
template <class Word>
bool passes_strong_lucas(Word n, const Montgomery<Word>& ring) {
  using Signed = Checked<Word>;
  i32 discriminant = 5;
  for (Signed symbol; (symbol = jacobi(Signed(discriminant), Signed(n))) != -1;) {
    if (symbol == 0) return false;
    discriminant = (discriminant < 0 ? 2 : -2) - discriminant;
    expect(discriminant < 1000);  // a square has no such D
  }
  const auto form_of = [&](i32 x) { return ring.from_integer(x < 0 ? n - Word(-x) : Word(x)); };
  const auto half = [&](Word x) { return x / 2 + (x % 2 == 0 ? 0 : n / 2 + 1); };
  const Word d = form_of(discriminant);
  const Word q = form_of((1 - discriminant) / 4);

  Word u = ring.one();
  Word v = ring.one();
  Word q_power = q;
  const auto double_v = [&] {
    const Word twice = ring.add(q_power, q_power);
    v = ring.add(ring.multiply(v, v), twice == 0 ? 0 : n - twice);
    q_power = ring.multiply(q_power, q_power);
  };
  const int twos = trailing_zeros(n + 1);
  for (int bit = bit_length(n + 1) - 2; bit >= twos; --bit) {
    u = ring.multiply(u, v);
    double_v();
    if (((n + 1) >> bit & 1) == 0) continue;
    const Word next_u = half(ring.add(u, v));
    v = half(ring.add(ring.multiply(d, u), v));
    u = next_u;
    q_power = ring.multiply(q_power, q);
  }
  for (int k = 1; k < twos && u != 0 && v != 0; ++k) double_v();
  return u == 0 || v == 0;
}

// Baillie and Wagstaff's test, for which no composite is known that passes. Domain: n > 1000.
template <class Word>
EULER_LONG bool passes_baillie_psw(Word n) {
  constexpr u64 primes_to_47 = 614'889'782'588'491'410;
  if (gcd(static_cast<u64>(n % primes_to_47), primes_to_47) != 1) return false;
  const Montgomery<Word> ring(n);
  const int twos = trailing_zeros(n - 1);
  Word x = ring.power(2, (n - 1) >> twos);
  if (x != ring.one()) {
    for (int k = 1; k < twos && x != n - ring.one(); ++k) x = ring.multiply(x, x);
    if (x != n - ring.one()) return false;
  }
  return passes_strong_lucas(n, ring);
}

// Where the library has no proof, sympy's answer is that of this test.
template <AnInt T>
bool isprime(const T& n) {
  if constexpr (sizeof(typename T::Magnitude) > sizeof(u64)) {
    if (!n.negative() && n.magnitude() >= first_unproved_prime())
      return passes_baillie_psw(n.magnitude());
  }
  return is_prime(n);
}

template <AnInt T>
T nextprime(const T& n) {
  if (n < 2) return 2;
  T odd = (n + 1) | 1;
  while (!isprime(odd)) odd += 2;
  return odd;
}

template <AnInt T>
T prevprime(const T& n) {
  expect(n >= 3);
  if (n == 3) return 2;
  T odd = (n - 2) | 1;
  while (!isprime(odd)) odd -= 2;
  return odd;
}

// One number for each prime of a 64-bit number.
template <class Word>
struct PerPrime {
  List<Word, 15> words;

  u32 size() const { return words.size(); }
  Int operator[](u32 index) const { return Int(words[index]); }
};

using Factorisation = Dict<PerPrime<u64>, PerPrime<u8>>;

template <AnInt T>
Factorisation factorint(const T& n) {
  Factorisation result;
  for (const PrimePower& part : detail::ascending_factors(n)) {
    result.keys.words.push(part.prime);
    result.values.words.push(static_cast<u8>(part.exponent));
  }
  // sympy lists the primes as it finds them, which is in order only as far as it divides by trial.
  constexpr u64 surely_tried = 1750;
  const u32 count = result.keys.size();
  result.shuffled = count >= 2 && result.keys.words[count - 2] > surely_tried;
  return result;
}

template <AnInt T>
PerPrime<u64> primefactors(const T& n) {
  return factorint(n).keys;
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

template <AnInt T>
Divisors divisors(const T& n, bool proper = false) {
  Divisors result;
  auto& lower = result.lower;
  result.n = detail::factorable(n);
  const u64 root = isqrt(result.n);
  lower.push(u32{1});
  for (const PrimePower& part : detail::ascending_factors(n)) {
    const u64 most = root / part.prime;
    // Each power of the prime multiplies the divisors that the one before it made.
    for (u32 k = 0, next = 0; k < part.exponent; ++k) {
      for (const u32 end = lower.size(); next < end; ++next) {
        if (lower[next] <= most) lower.push(static_cast<u32>(lower[next] * part.prime));
      }
    }
  }
  // Shell's sort, with the gaps 1, 4, 13, ...
  for (u32 gap = 364; gap > 0; gap /= 3) {
    for (u32 i = gap; i < lower.size(); ++i) {
      const u32 divisor = lower[i];
      u32 place = i;
      for (; place >= gap && lower[place - gap] > divisor; place -= gap)
        lower[place] = lower[place - gap];
      lower[place] = divisor;
    }
  }
  result.count = 2 * lower.size() - (result.is_square() ? 1 : 0) - (proper ? 1 : 0);
  return result;
}

template <AnInt T>
Divisors proper_divisors(const T& n) {
  return divisors(n, true);
}

template <AnInt T>
T divisor_sigma(const T& n, const T& k) {
  if (k == 1) return divisor_sum(n);
  if (k == 0) return divisor_count(n);
  expect(k > 0);
  T product = 1;
  for_each_factor(n, [&](const T& prime, T exponent) {
    T sum = 1;
    for (const T ratio = power(prime, k); exponent > 0; --exponent) sum = sum * ratio + 1;
    product *= sum;
  });
  return product;
}

template <AnInt T>
T n_order(const T& a, const T& n) {
  expect(n > 1);
  return multiplicative_order(a, n);
}

// The least one. Only 2, 4, an odd prime's powers and their doubles have any.
template <AnInt T>
Mixed primitive_root(const T& n) {
  expect(n > 1);
  if (n <= 4) return mixed(n - 1);
  if (n % 4 == 0 || omega(n) != (n % 2 == 0 ? T(2) : T(1))) return mixed(None());
  const T order = totient(n);
  const PerPrime<u64> primes = primefactors(order);
  for (T root = 2;; ++root) {
    bool generates = gcd(root, n) == 1;
    for (u32 i = 0; i < primes.size() && generates; ++i)
      generates = pow_mod(root, order / primes[i], n) != 1;
    if (generates) return mixed(root);
  }
}

}  // namespace euler::python
