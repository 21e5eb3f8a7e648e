// Powers that are kept in decimal, so that their digits can be read without long divisions. Include
// this from .cu files only.
#pragma once

#include "euler/gpu/buffer.hpp"
#include "euler/gpu/launch.hpp"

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

// For each base a, the greatest digit sum of a^b with 1 <= b < limit. It takes under 3 (limit + 17)
// bytes for each. Domain: the bases are below 2^18.
inline std::vector<u32> best_digit_sums(Device& device, Range bases, u64 limit) {
  constexpr u32 steps = DecimalPower::most_steps;
  // Enough for a^b, since four digits hold over 13 bits.
  const auto limbs_for = [bits = bit_length(bases.end)](u64 b) {
    return static_cast<u32>(b * bits / 13 + 1);
  };
  const u64 room = limbs_for(limit + steps);
  const Buffer<u16> memory(device, bases.size() * room);
  Buffer<u32> sums(device, bases.size());
  sums.fill_bytes(0);
  u16* const limbs = memory.data();
  u32* const best = sums.data();
  const u64 apart = device.is_gpu() ? 1 : room;
  const u64 stride = device.is_gpu() ? bases.size() : 1;
  for (u64 b = 0; b + 1 < limit; b += steps) {
    const u32 length = limbs_for(b);
    const u32 new_length = limbs_for(b + steps);
    for_each(device, "raise in decimal", bases.size(), [=] EULER_HD(u64 i) {
      const DecimalPower power{limbs + i * apart, stride, length};
      if (b == 0) power.limbs[0] = 1;
      const auto found = power.raise(static_cast<u32>(bases.begin + i), new_length);
      for (u32 step = 0; step < steps; ++step)
        best[i] = max(best[i], b + step + 1 < limit ? found[step] : 0);
    });
  }
  return sums.read();
}

}  // namespace euler
