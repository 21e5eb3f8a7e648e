// A number that is factored once, however many functions ask, and a product that is factored by
// its factors. The functions of primes.hpp that factor an Int take one of these as well:
//
//   const Factored number(n);
//   return n * divisor_count(number) % divisor_sum(number) == 0;
//
//   return divisor_count(Factored(n) * Factored(n + 1) / Factored<Int>(2));
#pragma once

#include "euler/common/checked.hpp"
#include "euler/common/multiplicative.hpp"

namespace euler {

template <class Int>
struct Traced;

namespace detail {

template <class Int>
EULER_HD u64 factorable(const Int& n) {
  require_domain(n >= 1 && n <= max_u64, "factoring needs 1 <= n < 2^64");
  return to_u64(n);
}

template <class Powers, class Factorer>
EULER_HD Powers found_by(u64 n) {
  Factors factors;
  Factorer::for_each_prime_power(n, [&](PrimePower power) { factors.push(power); });
  return Powers(factors);
}

// As Factors, with room for the primes of a product that is far past 2^64.
class ManyFactors {
 public:
  EULER_HD ManyFactors() {}  // NOLINT(modernize-use-equals-default): the room stays unwritten
  EULER_HD explicit ManyFactors(const Factors& factors) { copy(factors); }
  EULER_HD ManyFactors(const ManyFactors& other) { copy(other); }
  EULER_HD ManyFactors& operator=(const ManyFactors& other) {
    if (this != &other) copy(other);
    return *this;
  }

  EULER_HD const PrimePower* begin() const { return powers_.data(); }
  EULER_HD const PrimePower* end() const { return powers_.data() + count_; }
  EULER_HD u32 size() const { return count_; }
  EULER_HD PrimePower operator[](u32 index) const { return powers_[index]; }

  EULER_HD bool has_room_for(PrimePower power) const {
    return count_ < powers_.size() && power.exponent >> 24 == 0;
  }
  EULER_HD void push(PrimePower power) { powers_[count_++] = power; }

 private:
  template <class Powers>
  EULER_HD void copy(const Powers& other) {
    count_ = 0;
    for (const PrimePower& power : other) push(power);
  }

  Array<PrimePower, 32> powers_;
  u32 count_ = 0;
};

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

template <class Int>
concept Of64Bits = OneOf<typename Int::Magnitude, u64>;

}  // namespace detail

// Domain: each number is at least 1 and below 2^64, and a product has at most 32 distinct primes.
template <class Int>
class Factored {
  using Bare = detail::Bare<Int>;
  using Factorer = typename Bare::Type::Factorer;

 public:
  // A product that these cannot hold overflows, and its candidate goes on to wider integers.
  using Powers = Either<detail::Of64Bits<typename Bare::Type>, Factors, detail::ManyFactors>;

  // This neither factors n nor minds its domain, until a function asks.
  EULER_HD explicit Factored(const Int& n) {
    const auto& number = Bare::of(n);
    if (number >= 1 && number <= max_u64) number_ = to_u64(number);
  }

  EULER_HD static Factored of(PrimePower power) {
    Factored result;
    result.push(power);
    return result;
  }

  EULER_HD const Powers& powers() const {
    if (!is_factored_) {
      powers_ = detail::found_by<Powers, Factorer>(detail::factorable(Checked64(number_)));
      is_factored_ = true;
    }
    return powers_;
  }

  // It overflows for a product past 2^64.
  EULER_HD u64 value() const {
    if (number_ != 0) return number_;
    Checked64 product = 1;
    for (const auto [prime, exponent] : powers()) {
      for (u32 k = 0; k < exponent; ++k) product *= Checked64(prime);
    }
    return product.magnitude();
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

  EULER_SHORT void push(PrimePower power) {
    if (power.exponent == 0) return;
    require_fit(powers_.has_room_for(power));
    powers_.push(power);
  }

  // Each prime of either gets the exponent that `combine` makes of the two.
  template <class Combine>
  EULER_HD static Factored merged(const Powers& a, const Powers& b, const Combine& combine) {
    constexpr PrimePower past_the_end{max_u64, 0};
    Factored result;
    for (u32 i = 0, j = 0; i < a.size() || j < b.size();) {
      const PrimePower x = i < a.size() ? a[i] : past_the_end;
      const PrimePower y = j < b.size() ? b[j] : past_the_end;
      const u64 prime = min(x.prime, y.prime);
      result.push(
          {prime, combine(x.prime == prime ? x.exponent : 0, y.prime == prime ? y.exponent : 0)});
      i += x.prime == prime ? 1 : 0;
      j += y.prime == prime ? 1 : 0;
    }
    return result;
  }

  u64 number_ = 0;  // 0 for a product, and outside the domain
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
EULER_HD u64 factorable(const Factored<Int>& n) {
  return n.value();
}

template <ExactInteger Int>
EULER_HD Factors ascending_factors(const Int& n) {
  return found_by<Factors, typename Int::Factorer>(factorable(n));
}

template <class Int>
EULER_HD const auto& ascending_factors(const Factored<Int>& n) {
  return n.powers();
}

// A function of multiplicative.hpp. Its value at a 64-bit number fits a T.
template <class Function, class T, ExactInteger Int>
EULER_HD T value_at(const Int& n) {
  return multiplicative<Function, T, typename Int::Factorer>(factorable(n));
}

// It asks no table of one function: for two, a table of factors is quicker.
template <class Function, class /*T*/, class Int>
EULER_HD Int value_at(const Factored<Int>& n) {
  const auto& powers = n.powers();
  if (n.is_known_to_be_small()) {
    const int twos = trailing_zeros(n.value());
    u64 product = Function::of_power_of_two(twos);
    for (u32 i = twos > 0 ? 1 : 0; i < powers.size(); ++i)
      product *= of_prime_power<Function, u64>(powers[i]);
    return Int(product);
  }
  Int product = 1;
  for (const PrimePower& power : powers) product *= of_prime_power<Function, Int>(power);
  return product;
}

struct PrimeCounts {
  u32 distinct = 0;
  u32 with_repeats = 0;
};

template <ExactInteger Int>
EULER_HD PrimeCounts count_primes_of(const Int& n) {
  const u64 packed = value_at<PackedPrimeCounts, u64>(n);
  return {static_cast<u8>(packed / PackedPrimeCounts::one_distinct),
          static_cast<u8>(packed / PackedPrimeCounts::one_repeat)};
}

template <class Int>
EULER_HD PrimeCounts count_primes_of(const Factored<Int>& n) {
  PrimeCounts counts{n.powers().size(), 0};
  for (const PrimePower& power : n.powers()) counts.with_repeats += power.exponent;
  return counts;
}

}  // namespace detail

// Int, for an Int or a Factored<Int>.
template <class Number>
using IntOf = typename detail::IntegerOf<Number>::Type;

template <class Number>
concept Factorable = requires { typename IntOf<Number>; };

}  // namespace euler
