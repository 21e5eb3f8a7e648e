// The kernels' way from a rank to a candidate, for each kind of domain.
//
// A cursor is made at one rank and then moved to later ones. It holds the candidate's `numbers`.
// `size` is how many arguments the definition takes; 0 stands for one Permutation.
#pragma once

#include "euler/common/guards.hpp"
#include "euler/model/domain.hpp"

namespace euler {

// Naturals and primes. It may move to any rank.
struct NaturalCursor {
  static constexpr u32 size = 1;
  Array<u64, 1> numbers;

  EULER_HD NaturalCursor(const Domain& domain, u64 rank) { move_to(domain, rank); }
  EULER_HD void move_to(const Domain& /*domain*/, u64 rank) { numbers[0] = rank; }
  EULER_HD static u32 numbers_in_key(const Domain& /*domain*/) { return 0; }
};

// So may this one.
struct ProgressionCursor {
  static constexpr u32 size = 1;
  Array<i128, 1> numbers;

  EULER_HD ProgressionCursor(const Domain& domain, u64 rank) { move_to(domain, rank); }
  EULER_HD void move_to(const Domain& domain, u64 rank) { numbers[0] = domain.axes[0][rank]; }
  EULER_HD static u32 numbers_in_key(const Domain& /*domain*/) { return 1; }
};

// C(n, k). Domain: it is below 2^64, and so then is each step on the way.
EULER_LONG u64 binomial(u64 n, u32 k) {
  if (n < k) return 0;
  u64 ways = 1;
  for (u32 i = 1; i <= k; ++i) ways = low_half(detail::divide(u128{ways} * (n - k + i), u128{i}));
  return ways;
}

// Products and combinations. It moves to the next rank only, like an odometer.
template <u32 Size>
struct TupleCursor {
  static constexpr u32 size = Size;
  Array<i64, Size> numbers;

  EULER_HD TupleCursor(const Domain& domain, u64 rank) {
    if (domain.kind == Domain::Kind::product) {
      for (u32 i = Size; i-- > 0; rank /= domain.axes[i].count)
        numbers[i] = static_cast<i64>(domain.axes[i][rank % domain.axes[i].count]);
      return;
    }
    // Counted from the end, the combination with distances d > e > ... to the last number has the
    // rank C(d, Size) + C(e, Size - 1) + ... Repeats are made distinct by spreading the numbers
    // out.
    const u64 spread = domain.kind == Domain::Kind::multisets ? 1 : 0;
    u64 after = domain.ranks.end - 1 - rank;
    u64 bound = domain.axes[0].count + spread * (Size - 1);
    for (u32 i = 0; i < Size; ++i) {
      u64 distance = 0;
      for (u64 bit = u64{1} << (bit_length(bound) - 1); bit != 0; bit /= 2) {
        if (distance + bit < bound && binomial(distance + bit, Size - i) <= after) distance += bit;
      }
      after -= binomial(distance, Size - i);
      bound = distance;
      const u64 place = domain.axes[0].count - 1 + spread * (Size - 1 - i) - distance;
      numbers[i] = static_cast<i64>(domain.axes[0][place]);
    }
  }

  EULER_HD void move_to(const Domain& domain, u64 /*the next rank*/) { carry<Size - 1>(domain); }
  EULER_HD static u32 numbers_in_key(const Domain& /*domain*/) { return Size; }

  // A block is the tuples that differ only in the last number. This moves to the end of its own,
  // and returns how many it has passed.
  EULER_HD u64 finish_block(const Domain& domain) {
    const Axis& axis = domain.axes[Size - 1];
    const auto last = static_cast<i64>(axis[axis.count - 1]);
    const u64 distance = static_cast<u64>(last) - static_cast<u64>(numbers[Size - 1]);
    numbers[Size - 1] = last;
    return axis.step == 1 ? distance : distance / static_cast<u64>(axis.step);
  }

 private:
  // By recursion, so that every index is a constant and the numbers stay in registers.
  template <u32 Place>
  EULER_HD void carry(const Domain& domain) {
    const Axis& axis = domain.axes[Place];
    const bool distinct = domain.kind == Domain::Kind::combinations;
    const auto step = static_cast<u64>(axis.step);
    if constexpr (Place > 0) {
      if (numbers[Place] == static_cast<i64>(axis[axis.count - (distinct ? Size - Place : 1)])) {
        carry<Place - 1>(domain);
        numbers[Place] = domain.kind == Domain::Kind::product
                             ? static_cast<i64>(axis.first)
                             : static_cast<i64>(numbers[Place - 1] + (distinct ? step : 0));
        return;
      }
    }
    numbers[Place] = static_cast<i64>(numbers[Place] + step);
  }
};

// It moves to the next rank only.
struct PermutationCursor {
  static constexpr u32 size = 0;
  Array<i64, most_items> numbers;

  // The rank's digits in the factorial base say which of the unused items comes next.
  EULER_HD PermutationCursor(const Domain& domain, u64 rank) {
    for (u32 i = domain.size; i-- > 0; rank /= domain.size - i) {
      places_[i] = static_cast<u8>(rank % (domain.size - i));
      for (u32 later = i + 1; later < domain.size; ++later)
        places_[later] += places_[later] >= places_[i] ? 1 : 0;
    }
    for (u32 i = 0; i < domain.size; ++i) numbers[i] = domain.items[places_[i]];
  }

  // The item before the falling tail changes places with the next larger one, and the tail turns.
  EULER_HD void move_to(const Domain& domain, u64 /*the next rank*/) {
    u32 tail = domain.size - 1;
    while (places_[tail - 1] > places_[tail]) --tail;
    u32 larger = domain.size - 1;
    while (places_[larger] < places_[tail - 1]) --larger;
    exchange(tail - 1, larger);
    for (u32 last = domain.size - 1; tail < last; ++tail, --last) exchange(tail, last);
  }

  EULER_HD static u32 numbers_in_key(const Domain& domain) { return domain.size; }

 private:
  EULER_HD void exchange(u32 i, u32 j) {
    const u8 place = places_[i];
    const i64 number = numbers[i];
    places_[i] = places_[j];
    numbers[i] = numbers[j];
    places_[j] = place;
    numbers[j] = number;
  }

  Array<u8, most_items> places_;
};

// The argument of a definition over permutations: p[i], p.size() and `for (Int item : p)`.
template <class Int>
class Permutation {
 public:
  struct Iterator {
    const i64* item;
    EULER_HD Int operator*() const { return Int(*item); }
    EULER_HD void operator++() { ++item; }
    EULER_HD bool operator==(const Iterator& other) const { return item == other.item; }
  };

  EULER_HD Permutation(const i64* items, u32 size) : items_(items), size_(size) {}

  template <class Index>
  EULER_HD Int operator[](Index index) const {
    return Int(items_[place_among(size_, index)]);
  }

  EULER_HD Int size() const { return Int(size_); }
  EULER_HD Iterator begin() const { return {items_}; }
  EULER_HD Iterator end() const { return {items_ + size_}; }

 private:
  const i64* items_;
  u32 size_;
};

// Calls function(arguments...), with a candidate's `count` numbers as the definition takes them.
// The function may be host code, where the caller is.
#ifdef __NVCC__
#pragma nv_exec_check_disable
#endif
template <class Int, u32 Size, class Number, class Function, class... Done>
EULER_HD auto with_arguments(const Number* numbers, u32 count, const Function& function,
                             const Done&... done) {
  if constexpr (Size == 0) {
    return function(Permutation<Int>(numbers, count));
  } else if constexpr (sizeof...(Done) == Size) {
    return function(done...);
  } else {
    return with_arguments<Int, Size>(numbers, count, function, done...,
                                     Int(numbers[sizeof...(Done)]));
  }
}

}  // namespace euler
