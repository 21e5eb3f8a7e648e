// The divisors of a number one after another, with no list, no division and no branch.
//
// The exponents count up like an odometer, with a wheel for each prime. When one wheel moves on,
// all the faster ones fall back from their highest power to 1. That is one multiplication modulo
// 2^64: by the wheel's prime, and by the inverse of those powers. An even number has no inverse, so
// the least prime has the slowest wheel. The divisor 1 comes first and the number itself last.
#pragma once

#include "euler/common/checked.hpp"
#include "euler/common/factors.hpp"
#include "euler/common/modular.hpp"

namespace euler::detail {

// The wheels are fields of bits in one counter. Each starts at a bias, so that it carries just when
// its exponent passes the highest. A 64-bit number needs fewer than 31 bits for them all.
class DivisorWheels {
 public:
  // Takes ascending prime powers. It overflows if their product passes 2^64.
  template <class Powers>
  EULER_HD explicit DivisorWheels(const Powers& powers) {
    u64 inverse = 1;
    u32 start = 0;
    for (u32 wheel = 0; wheel < powers.size(); ++wheel) {
      const PrimePower power = powers[powers.size() - 1 - wheel];
      const Checked64 highest = power_by(Checked64(power.prime), power.exponent, Checked64(1),
                                         [](Checked64 a, Checked64 b) { return a * b; });
      number_ *= highest;
      count_ *= power.exponent + 1;
      multipliers_[wheel] = power.prime * inverse;
      inverse *= inverse_mod_2_64(highest.magnitude() | 1);
      const u32 width = bit_length(power.exponent);
      biases_ |= ((1U << width) - 1 - power.exponent) << start;
      start += width;
      starts_ |= 1U << start;
    }
    multipliers_[powers.size()] = 0;  // for the step past the last divisor
  }

  EULER_HD u64 number() const { return number_.magnitude(); }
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
  Checked64 number_ = 1;
  u32 count_ = 1;
  u32 starts_ = 1;  // the lowest bit of each wheel, and the bit above the last
  u32 biases_ = 0;
  Array<u64, 16> multipliers_;
};

}  // namespace euler::detail
