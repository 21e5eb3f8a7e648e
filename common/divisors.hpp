// The divisors of a number one after another, with no list, no division and no branch.
//
// The exponents count up like an odometer, with a wheel for each prime. When one wheel moves on,
// all the faster ones fall back from their highest power to 1. That is one multiplication modulo
// 2^64: by the wheel's prime, and by the inverse of those powers. An even number has no inverse, so
// the least prime has the slowest wheel. The divisor 1 comes first and the number itself last.
#pragma once

#include "euler/common/factored.hpp"
#include "euler/common/modular.hpp"

namespace euler::detail {

// The wheels are fields of bits in one counter. Each starts at a bias, so that it carries just when
// its exponent passes the highest. A 64-bit number needs fewer than 31 bits for them all.
class DivisorWheels {
 public:
  // Domain: 1 <= n < 2^64, also for a product.
  template <Factorable Number>
  EULER_HD explicit DivisorWheels(const Number& n) : number_(factorable(n)) {
    const auto& powers = ascending_factors(n);
    u32 wheel = powers.size();
    multipliers_[wheel] = 0;  // for the step past the last divisor
    // The slowest wheel comes first. This is the inverse of the highest powers of those after it.
    u64 inverse = inverse_mod_2_64(number_ >> trailing_zeros(number_));
    for (const auto [prime, exponent] : powers) {
      for (u32 k = prime == 2 ? 0 : exponent; k > 0; --k) inverse *= prime;
      multipliers_[--wheel] = prime * inverse;
      const u32 width = bit_length(exponent);
      biases_ = biases_ << width | ((1U << width) - 1 - exponent);
      starts_ = starts_ << width | 1;
      count_ *= exponent + 1;
    }
  }

  EULER_HD u64 number() const { return number_; }
  EULER_HD u32 count() const { return count_; }

  // Apart from the wheels, so that a kernel keeps it in registers.
  struct Cursor {
    const u64* multipliers;
    u32 starts;
    u32 biases;
    u32 counter;
    u64 divisor;

    // Domain: at most count() calls.
    EULER_SHORT u64 take() {
      const u64 taken = divisor;
      const u32 moved = (counter ^ (counter + 1)) & starts;  // a bit for each wheel that moves
      const u32 fallen_back = (1U << (bit_length(moved) - 1)) - 1;
      counter = (counter + 1) | (biases & fallen_back);
      divisor *= multipliers[count_ones(moved) - 1];
      return taken;
    }
  };

  EULER_HD Cursor cursor() const { return {multipliers_.data(), starts_, biases_, biases_, 1}; }

 private:
  u64 number_;
  u32 count_ = 1;
  u32 starts_ = 1;  // the lowest bit of each wheel, and the bit above the last
  u32 biases_ = 0;
  Array<u64, 16> multipliers_;
};

}  // namespace euler::detail
