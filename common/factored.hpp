// A number that is factored once, however many functions ask, and a product that is factored by
// its factors. The functions of primes.hpp that factor an Int take one of these as well:
//
//   const Factored number(n);
//   return n * divisor_count(number) % divisor_sum(number) == 0;
//
//   return divisor_count(Factored(n) * Factored(n + 1) / Factored<Int>(2));
#pragma once

#include "euler/common/factor_wide.hpp"
#include "euler/common/many_factors.hpp"
#include "euler/common/multiplicative.hpp"

namespace euler {

template <class Int>
struct Traced;

namespace detail {

template <class Int>
concept Of64Bits = OneOf<typename Int::Magnitude, u64>;

// Those of a product that these cannot hold overflow, and its candidate goes on to wider integers.
template <class Int>
using PowersIn = Either<Of64Bits<Int>, Factors, ManyFactors<Int>>;

template <class Int>
EULER_HD Int factorable(const Int& n) {
  require_domain(n >= 1, "factoring needs n >= 1");
  return n;
}

template <class Factorer>
EULER_HD Factors found_by(u64 n) {
  Factors factors;
  Factorer::for_each_prime_power(n, [&](PrimePower power) { factors.push(power); });
  return factors;
}

template <class Int>
EULER_HD void check_wide_factors(const Int& n, const ManyFactors<Int>& factors) {
  spot_check(Fact::product_of_factors, n, [&] {
    Int product = 1;
    for (const auto [prime, exponent] : factors) product *= power(prime, Int(exponent));
    return product == n;
  });
  spot_check(Fact::prime_factors, n, [&] {
    bool all_pass = true;
    for (const auto [prime, exponent] : factors)
      all_pass = all_pass && (prime < 5 || pow_mod(Int(3), prime - 1, prime) == 1);
    return all_pass;
  });
}

template <class Int>
EULER_LONG ManyFactors<Int> many_factors_of(Int n) {
  using Factorer = typename Int::Factorer;
  ManyFactors<Int> factors;
  if (n <= max_u64) {
    Factorer::for_each_prime_power(
        to_u64(n), [&](PrimePower power) { factors.insert(power.prime, power.exponent); });
  } else if constexpr (CheckedInteger<Int>) {
    find_wide_factors(n.magnitude(), factors);
    if (factors[factors.size() - 1].prime > max_u64) note_probable_prime<Int>();
    check_wide_factors(n, factors);
  } else {
    while (n > 1) {
      const Int prime = Factorer::some_prime_of(n);
      const Int exponent = valuation(n, prime);
      factors.insert(prime, static_cast<u32>(to_u64(exponent)));
      n /= power(prime, exponent);
    }
  }
  return factors;
}

template <ExactInteger Int>
EULER_HD PowersIn<Int> ascending_factors(const Int& n) {
  if constexpr (Of64Bits<Int>) {
    return found_by<typename Int::Factorer>(to_u64(factorable(n)));
  } else {
    return many_factors_of(factorable(n));
  }
}

// An audit's integers leave the library's work to those within them; see traced.hpp.
template <class Int>
struct Bare {
  using Type = Int;
  EULER_HD static Int of(const Int& n) { return n; }
};

template <class Int>
struct Bare<Traced<Int>> {
  using Type = Int;
  EULER_HD static const Int& of(const Traced<Int>& n) { return n.seen(); }
};

}  // namespace detail

// Domain: each number is at least 1, and it or a product has at most 64 distinct primes.
template <class Int>
class Factored {
  using Bare = typename detail::Bare<Int>::Type;

 public:
  using Powers = detail::PowersIn<Bare>;
  using Power = typename Powers::Power;

  // This neither factors n nor minds its domain, until a function asks.
  EULER_HD explicit Factored(const Int& n) {
    const auto& number = detail::Bare<Int>::of(n);
    if (number >= 1) number_ = abs(number);
  }

  EULER_HD static Factored of(const Bare& prime, u32 exponent) {
    Factored result;
    if constexpr (detail::Of64Bits<Bare>) {
      result.push({to_u64(prime), exponent});
    } else {
      result.push({prime, exponent});
    }
    return result;
  }

  EULER_HD const Powers& powers() const {
    if (!is_factored_) {
      powers_ = detail::ascending_factors(number_);
      is_factored_ = true;
    }
    return powers_;
  }

  // It overflows for a product that does not fit.
  EULER_HD Bare value() const {
    if (number_ != 0) return number_;
    Bare product = 1;
    for (const auto [prime, exponent] : powers()) {
      for (u32 k = 0; k < exponent; ++k) product *= Bare(prime);
    }
    return product;
  }

  // Every function of multiplicative.hpp then fits a u64.
  EULER_SHORT bool is_known_to_be_small() const { return number_ != 0 && number_ >> 61 == 0; }

  EULER_HD friend Factored operator*(const Factored& a, const Factored& b) {
    return merged(a.powers(), b.powers(), [](u32 x, u32 y) { return x + y; });
  }

  // Domain: b divides a.
  EULER_HD friend Factored operator/(const Factored& a, const Factored& b) {
    return merged(a.powers(), b.powers(), [](u32 x, u32 y) {
      require_domain(x >= y, "a Factored can be divided only by one of its divisors");
      return x - y;
    });
  }

  template <u8 Exponent>
  EULER_HD Factored to_the() const {
    return merged(powers(), Powers(), [](u32 x, u32 /*none*/) { return x * Exponent; });
  }

 private:
  EULER_HD Factored() : is_factored_(true) {}

  EULER_SHORT void push(const Power& power) {
    if (power.exponent == 0) return;
    if constexpr (detail::Of64Bits<Bare>) require_fit(powers_.has_room_for(power));
    powers_.push(power);
  }

  // Each prime of either gets the exponent that `combine` makes of the two.
  template <class Combine>
  EULER_HD static Factored merged(const Powers& a, const Powers& b, const Combine& combine) {
    Factored result;
    for (u32 i = 0, j = 0; i < a.size() || j < b.size();) {
      const Power x = i < a.size() ? a[i] : Power{};
      const Power y = j < b.size() ? b[j] : Power{};
      const bool is_of_a = i < a.size() && (j == b.size() || x.prime <= y.prime);
      const bool is_of_b = j < b.size() && (i == a.size() || y.prime <= x.prime);
      result.push({is_of_a ? x.prime : y.prime,
                   combine(is_of_a ? x.exponent : 0, is_of_b ? y.exponent : 0)});
      i += is_of_a ? 1 : 0;
      j += is_of_b ? 1 : 0;
    }
    return result;
  }

  Bare number_{};  // 0 for a product, and outside the domain
  mutable bool is_factored_ = false;
  mutable Powers powers_;
};

// The two kinds of number that can be factored, and how the library asks each.
namespace detail {

template <class T>
struct IntegerOf {};
template <ExactInteger Int>
struct IntegerOf<Int> {
  using Type = Int;
};
template <class Int>
struct IntegerOf<Factored<Int>> {
  using Type = Int;
};

template <class Int>
EULER_HD auto factorable(const Factored<Int>& n) {
  return n.value();
}

template <class Int>
EULER_HD const auto& ascending_factors(const Factored<Int>& n) {
  return n.powers();
}

template <class Function, class Int, class Powers>
EULER_HD Int product_over(const Powers& powers) {
  Int product = 1;
  for (const auto& power : powers) {
    if constexpr (OneOf<Powers, Factors>) {
      product *= of_prime_power<Function, Int>(power);
    } else {
      // Inlined here, its 128-bit products would keep nvcc 12.0 simplifying for ever.
      product *= in_one_copy([&] { return of_prime_power<Function, Int>(power); });
    }
  }
  return product;
}

// A function of multiplicative.hpp. Its value at a 64-bit number fits a T.
template <class Function, class T, ExactInteger Int>
EULER_HD Int value_at(const Int& n) {
  if constexpr (!Of64Bits<Int>) {
    if (n > max_u64) return product_over<Function, Int>(ascending_factors(n));
  }
  return Int(multiplicative<Function, T, typename Int::Factorer>(to_u64(factorable(n))));
}

// It asks no table of one function: for two, a table of factors is quicker.
template <class Function, class /*T*/, class Int>
EULER_HD Int value_at(const Factored<Int>& n) {
  const auto& powers = n.powers();
  if constexpr (OneOf<typename Factored<Int>::Powers, Factors>) {
    if (n.is_known_to_be_small()) {
      u64 product = Function::of_power_of_two(trailing_zeros(n.value().magnitude()));
      powers.for_each_odd([&](PrimePower each) { product *= of_prime_power<Function, u64>(each); });
      return Int(product);
    }
  }
  return product_over<Function, Int>(powers);
}

struct PrimeCounts {
  u32 distinct = 0;
  u32 with_repeats = 0;
};

template <class Int>
EULER_HD PrimeCounts count_primes_of(const Factored<Int>& n) {
  PrimeCounts counts{n.powers().size(), 0};
  for (const auto& power : n.powers()) counts.with_repeats += power.exponent;
  return counts;
}

template <ExactInteger Int>
EULER_HD PrimeCounts count_primes_of(const Int& n) {
  if constexpr (!Of64Bits<Int>) {
    if (n > max_u64) return count_primes_of(Factored<Int>(n));
  }
  const u64 packed =
      multiplicative<PackedPrimeCounts, u64, typename Int::Factorer>(to_u64(factorable(n)));
  return {static_cast<u8>(packed / PackedPrimeCounts::one_distinct),
          static_cast<u8>(packed / PackedPrimeCounts::one_repeat)};
}

}  // namespace detail

// Int, for an Int or a Factored<Int>.
template <class Number>
using IntOf = typename detail::IntegerOf<Number>::Type;

template <class Number>
concept Factorable = requires { typename IntOf<Number>; };

}  // namespace euler
