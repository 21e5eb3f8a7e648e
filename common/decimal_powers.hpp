// Raises a number that is kept in decimal, so that its digits can be read without long divisions.
#pragma once

#include "euler/common/integers.hpp"

namespace euler {

// Four digits a limb, the lowest first, in memory that the caller owns.
struct DecimalPower {
  static constexpr u32 base = 10'000;
  static constexpr u32 most_steps = 16;

  u16* limbs;
  u64 stride;  // a card reads fastest if neighbouring threads have neighbouring limbs
  u32 length;  // the limbs past these count as zeros

  // Multiplies by `factor` most_steps times, and returns the digit sums of those products. Each
  // limb goes through all the steps at once, and so is loaded and stored only once. Domain: factor
  // <= 2^32 / base, and `new_length` limbs hold the last product.
  EULER_HD Array<u32, most_steps> raise(u32 factor, u32 new_length) const {
    Array<u32, most_steps> carries{};
    Array<u32, most_steps> sums{};
    for (u32 i = 0; i < new_length; ++i) {
      u32 limb = i < length ? limbs[i * stride] : 0;
      EULER_UNROLLED
      for (u32 step = 0; step < most_steps; ++step) {
        const u32 product = limb * factor + carries[step];
        carries[step] = product / base;
        limb = product % base;
        sums[step] += limb - 9 * (limb / 10 + limb / 100 + limb / 1000);
      }
      limbs[i * stride] = static_cast<u16>(limb);
    }
    return sums;
  }
};

}  // namespace euler
