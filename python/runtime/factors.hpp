// Factors and divisors, in the forms in which sympy gives them.
//
// Functions that take an Int are templates only so that the compiler skips those that are not used.
#pragma once

#include "euler/common/few_primes.hpp"
#include "euler/python/runtime/sequences.hpp"

namespace euler::python {

template <class T>
concept AnInt = OneOf<T, Int>;

using Powers = Factored<Int>::Powers;

// With u64 the primes of a number, and with u8 their exponents.
template <class Word>
struct PerPrime {
  Powers powers;

  u32 size() const { return powers.size(); }
  Int operator[](u32 index) const {
    return OneOf<Word, u8> ? Int(powers[index].exponent) : Int(powers[index].prime);
  }
};

template <Factorable Number>
Dict<PerPrime<u64>, PerPrime<u8>> factorint(const Number& n) {
  const Powers powers(detail::ascending_factors(n));
  // sympy lists the primes as it finds them, which is in order only as far as it divides by trial.
  constexpr u64 surely_tried = 1750;
  const u32 count = powers.size();
  return {{powers}, {powers}, count >= 2 && powers[count - 2].prime > surely_tried};
}

// factorint(n, multiple=True).
struct RepeatedPrimes {
  Powers powers;

  u32 size() const {
    u32 count = 0;
    for (const auto& power : powers) count += power.exponent;
    return count;
  }

  Int operator[](u32 index) const {
    u32 place = 0;
    for (; index >= powers[place].exponent; ++place) index -= powers[place].exponent;
    return Int(powers[place].prime);
  }
};

template <Factorable Number>
RepeatedPrimes repeated_primes(const Number& n) {
  return {Powers(detail::ascending_factors(n))};
}

// An iterator, as those of walks.hpp.
struct RepeatedPrimeWalk {
  const Powers* powers;
  u32 place = 0;
  u32 taken = 0;  // of the prime at that place

  bool has_more() const { return place < powers->size(); }
  static bool is_shuffled() { return false; }

  Int take() {
    const auto power = (*powers)[place];
    taken = taken + 1 < power.exponent ? taken + 1 : 0;
    place += taken == 0 ? 1 : 0;
    return Int(power.prime);
  }
};

inline RepeatedPrimeWalk forwards(const RepeatedPrimes& primes) { return {&primes.powers}; }

using DivisorWord = detail::DivisorWord<Int>;
using Wheels = detail::DivisorWheels<DivisorWord>;

// The divisors, ascending. Only those up to the root are kept, which fit half a word.
class Divisors {
  using Half = Either<is_wide, u64, u32>;

 public:
  template <Factorable Number>
  Divisors(const Number& n, bool proper)
      : number_(detail::as_divisor_word<DivisorWord>(detail::factorable(n))) {
    const DivisorWord root = isqrt(Checked<DivisorWord>(number_)).magnitude();
    lower_.push(Half{1});
    for (const auto [of_any_type, exponent] : detail::ascending_factors(n)) {
      const auto prime = detail::as_divisor_word<DivisorWord>(of_any_type);
      count_ *= exponent + 1;
      DivisorWord power = 1;
      for (u32 k = 0; k < exponent && power * prime <= root; ++k, power *= prime)
        merge_multiples(static_cast<Half>(power), static_cast<Half>(prime), root);
    }
    size_ = count_ - (proper ? 1 : 0);
  }

  u32 size() const { return size_; }
  Int operator[](u32 index) const {
    return index < lower_.size() ? Int(lower_[index]) : Int(number_ / lower_[count_ - 1 - index]);
  }

 private:
  // Each divisor that has the highest power so far gets the prime once more. The new ones ascend as
  // the old do, so the two runs are merged, from the top and in place.
  void merge_multiples(Half power, Half prime, DivisorWord root) {
    const auto has_power = [&](u32 place) { return power == 1 || lower_[place] % power == 0; };
    u32 old = lower_.size();
    u32 source = 0;
    for (; source < old && DivisorWord{lower_[source]} * prime <= root; ++source) {
      if (has_power(source)) lower_.push(Half{0});
    }
    for (u32 free = lower_.size(); free > old;) {
      const Half multiple = lower_[source - 1] * prime;
      if (multiple < lower_[old - 1]) {
        lower_[--free] = lower_[--old];
      } else if (has_power(--source)) {
        lower_[--free] = multiple;
      }
    }
  }

  DivisorWord number_;
  u32 count_ = 1;  // with the number itself
  u32 size_;
  List<Half, is_wide ? 2048 : 512> lower_;
};

// From divisors(n, generator=True), which has an order of its own.
struct UnsortedDivisors : Divisors {
  using Divisors::Divisors;
  static constexpr bool shuffled = true;
};

// The divisors in the order of their wheels, for a function that cannot tell the difference; see
// euler/passes/factoring/divisors.py. It may cut off the first and the last, which are 1 and n.
struct UnlistedDivisors {
  Wheels wheels;
  bool is_proper;

  template <Factorable Number>
  UnlistedDivisors(const Number& n, bool proper) : wheels(n), is_proper(proper) {}

  u32 size() const { return wheels.count() - (is_proper ? 1 : 0); }
  [[noreturn]] Int operator[](u32 /*index*/) const { give_up(); }
};

struct DivisorWalk {
  Wheels::Cursor cursor;
  u32 left;

  bool has_more() const { return left > 0; }
  static bool is_shuffled() { return false; }
  Int take() { return --left, Int(cursor.take()); }
};

inline DivisorWalk forwards(const UnlistedDivisors& all) {
  return {all.wheels.cursor(), all.size()};
}

inline DivisorWalk forwards(const Part<UnlistedDivisors>& part) {
  DivisorWalk walk{part.whole->wheels.cursor(), part.count};
  if (part.first > 0) walk.cursor.take();
  return walk;
}

// A trace needs CPython's order. It is spoilt unless the wheels give the same divisors.
struct TracedDivisors : Divisors {
  template <Factorable Number>
  TracedDivisors(const Number& n, bool proper) : Divisors(n, proper) {
    const UnlistedDivisors unlisted(n, proper);
    u64 difference = 0;
    for (u32 i = 0; i < size(); ++i) difference += scramble(low_half((*this)[i].magnitude()));
    for (DivisorWalk walk = forwards(unlisted); walk.has_more();)
      difference -= scramble(low_half(walk.take().magnitude()));
    if (difference != 0) trace(difference);
  }
};

using DivisorStream = Either<is_traced, TracedDivisors, UnlistedDivisors>;

inline bool has_item(const UnlistedDivisors& divisors, const Int& item) {
  const Int n(divisors.wheels.number());
  return item > 0 && n % item == 0 && (item != n || !divisors.is_proper);
}

// See euler/passes/factoring/few_primes.py. A trace needs the number itself. It is spoilt if the
// number is said to have fewer primes than it has.
template <Repeats Counting, AnInt T>
T unless_fewer_primes(const T& n, const T& wanted) {
  if (n < 1 || wanted < 1 || wanted > 1 << 16) return n;
  const auto has_fewer = [&](const T& count) {
    return shows_fewer_primes<Counting>(n.magnitude(), static_cast<int>(to_u64(count)));
  };
  if constexpr (!is_traced) return has_fewer(wanted) ? T(1) : n;
  if (has_fewer(Counting == Repeats::count_each ? big_omega(n) : omega(n))) trace(1);
  return n;
}

// Of those that are multiples of the modulus.
template <AnInt T>
T count_of_divisors(const T& n, const T& modulus, bool proper) {
  expect(n >= 1 && modulus >= 1);
  return n % modulus == 0 ? divisor_count(n / modulus) - T(proper) : T();
}

}  // namespace euler::python
