// The factorisation of a 64-bit number, as a value that a GPU thread keeps in its registers.
#pragma once

#include "euler/common/integers.hpp"

namespace euler {

template <class Prime>
struct PowerOf {
  Prime prime;
  u32 exponent;
};

using PrimePower = PowerOf<u64>;

// The distinct primes of a 64-bit number, ascending. Without any, it stands for 1.
//
// An array that is indexed at run time would lie in memory. So the primes are packed by their rank,
// counted from the largest: that of rank r has r larger ones, and is below 2^(64 / (r + 1)). There
// are 15 at most, since the product of the first 16 primes passes 2^64.
class Factors {
 public:
  using Power = PrimePower;

  struct Iterator {
    const Factors* factors;
    u32 index;

    EULER_SHORT PrimePower operator*() const { return (*factors)[index]; }
    EULER_SHORT Iterator& operator++() { return ++index, *this; }
    EULER_SHORT bool operator==(const Iterator& other) const { return index == other.index; }
  };

  EULER_SHORT Iterator begin() const { return {this, 0}; }
  EULER_SHORT Iterator end() const { return {this, count_}; }
  EULER_SHORT u32 size() const { return count_; }

  // Domain: index < size().
  EULER_SHORT PrimePower operator[](u32 index) const { return from_the_top(count_ - 1 - index); }

  // Rank 0 is the largest prime. Past the smallest come zeros. Domain: rank < 15.
  EULER_SHORT PrimePower from_the_top(u32 rank) const {
    // The words begin at the ranks 1, 3 and 7, where (rank + 1) * bits is 64.
    const u64 word = rank < 3 ? ranks_1_and_2_ : rank < 7 ? ranks_3_to_6_ : ranks_7_to_14_;
    const u32 bits = rank < 3 ? 32 : rank < 7 ? 16 : 8;
    const u32 lower = static_cast<u32>(word >> (rank + 1) * bits % 64) & ~u32{0} >> (32 - bits);
    const u64 exponents = rank < 8 ? low_half(exponents_) : high_half(exponents_);
    return {rank == 0 ? largest_ : lower, static_cast<u8>(exponents >> rank * 8 % 64)};
  }

  // From the largest down. Nearly all numbers end within the ranks that are written out, where
  // from_the_top() comes to a shift.
  template <class Visit>
  EULER_SHORT void for_each_odd(const Visit& visit) const {
    constexpr u32 written_out = 7;
    EULER_UNROLLED
    for (u32 rank = 0; rank < written_out; ++rank) {
      if (from_the_top(rank).prime < 3) return;
      visit(from_the_top(rank));
    }
    for (u32 rank = written_out; rank < 15 && from_the_top(rank).prime >= 3; ++rank)
      visit(from_the_top(rank));
  }

  // 0 if there is none.
  EULER_SHORT u64 largest_prime() const { return largest_; }

  // Always, as long as the product stays below 2^64, and often beyond.
  EULER_SHORT bool has_room_for(PrimePower power) const {
    return (largest_ >> 32 | ranks_1_and_2_ >> 48 | ranks_3_to_6_ >> 56 | power.exponent >> 8) ==
               0 &&
           count_ < 15;
  }

  // Domain: the prime is larger than all that are here, and there is room for it.
  EULER_SHORT void push(PrimePower power) {
    ranks_7_to_14_ = ranks_7_to_14_ << 8 | ranks_3_to_6_ >> 48;
    ranks_3_to_6_ = ranks_3_to_6_ << 16 | ranks_1_and_2_ >> 32;
    ranks_1_and_2_ = ranks_1_and_2_ << 32 | static_cast<u32>(largest_);
    largest_ = power.prime;
    exponents_ = exponents_ << 8 | static_cast<u8>(power.exponent);
    ++count_;
  }

  // As push, in any order. A prime that is already here has its exponent raised.
  EULER_HD void insert(PrimePower power) {
    if (power.prime > largest_) return push(power);
    Factors merged;
    for (u32 i = 0; i < count_;) {
      PrimePower next = (*this)[i];
      if (next.prime == power.prime) next.exponent += power.exponent;
      const bool comes_first = power.prime < next.prime && power.prime > merged.largest_;
      merged.push(comes_first ? power : next);
      i += comes_first ? 0 : 1;
    }
    *this = merged;
  }

 private:
  u64 largest_ = 0;
  u64 ranks_1_and_2_ = 0;
  u64 ranks_3_to_6_ = 0;
  u64 ranks_7_to_14_ = 0;
  u128 exponents_ = 0;  // a byte for each rank
  u32 count_ = 0;
};

}  // namespace euler
