// Sets of odd numbers as bits, and their weight up to any point. Include this from .cu files only.
//
// A weight f has f(m n) = f(m) f(n): 1 to count primes, n to add them up. Members are first
// *packed*: a u32 holds what is needed of up to 1023 of them, at the places i < 4096 that stand for
// the numbers first + 2 i. Packed sets add up like their weights.
#pragma once

#include "euler/gpu/launch.hpp"
#include "euler/gpu/scan.hpp"

namespace euler {

struct WeighOne {
  using Sum = u64;
  static constexpr bool needs_places = false;

  EULER_HD static u64 of(u64 /*n*/) { return 1; }
  EULER_HD static u64 of_set(u64 count, u64 /*places*/, u64 /*first*/) { return count; }
  EULER_HD static u32 pack(u32 /*place*/) { return 1; }
  EULER_HD static u32 pack_word(u32 bits, u32 /*first_place*/) { return count_ones(bits); }
  EULER_HD static u64 unpack(u32 packed, u64 /*first*/) { return packed; }
};

// Packs the count above the sum of the places.
struct WeighValue {
  using Sum = u128;
  static constexpr bool needs_places = true;
  static constexpr u32 one_member = 1 << 22;

  EULER_HD static u64 of(u64 n) { return n; }
  EULER_HD static u64 of_set(u64 count, u64 places, u64 first) {
    return count * first + 2 * places;
  }
  EULER_HD static u32 pack(u32 place) { return one_member + place; }
  EULER_HD static u64 unpack(u32 packed, u64 first) {
    return of_set(packed / one_member, packed % one_member, first);
  }

  // Fields of 2, 4, then 8 bits hold how many of their bits are set, and the sum of those bits'
  // places. When two fields merge, each bit of the upper one moves up by the width of the lower.
  EULER_HD static u32 pack_word(u32 bits, u32 first_place) {
    u32 places = bits >> 1 & 0x5555'5555;
    u32 counts = bits - places;
    u32 upper = counts >> 2 & 0x3333'3333;
    places = (places & 0x3333'3333) + (places >> 2 & 0x3333'3333) + 2 * upper;
    counts = (counts & 0x3333'3333) + upper;
    upper = counts >> 4 & 0x0f0f'0f0f;
    places = ((places + (places >> 4)) & 0x0f0f'0f0f) + 4 * upper;
    counts = (counts & 0x0f0f'0f0f) + upper;
    // A product gathers the bytes in its top byte, plainly or times their index. No sum passes 112.
    constexpr u32 plainly = 0x0101'0101;
    constexpr u32 by_index = 0x0001'0203;
    return (counts * plainly >> 24) * pack(first_place) + (places * plainly >> 24) +
           8 * (counts * by_index >> 24);
  }
};

// Bit i of word w stands for 128 w + 2 i + 1.
struct alignas(16) OddWord {
  static constexpr u32 numbers = 128;

  u64 bits;
  u64 before;  // the weight of all earlier words
};

// A set of numbers below 2^39, whose weight fits 64 bits.
template <class Weight>
struct OddSet {
  const OddWord* words;

  EULER_HD static u64 weight_of(u64 bits, u32 word) {
    return Weight::unpack(Weight::pack_word(static_cast<u32>(bits), 0) +
                              Weight::pack_word(static_cast<u32>(bits >> 32), 32),
                          u64{word} * OddWord::numbers + 1);
  }

  // The weight of the members up to v, in one read. Domain: 1 <= v, and the set reaches v.
  EULER_HD u64 operator()(u64 v) const {
    const auto place = static_cast<u32>((v - 1) / OddWord::numbers);
    const OddWord word = words[place];
    const u64 up_to_v = max_u64 >> (63 - static_cast<u32>(v - 1) / 2 % 64);
    return word.before + weight_of(word.bits & up_to_v, place);
  }

  // Calls visit(n) for the members in (above, last].
  template <class Visit>
  EULER_HD void for_each_in(u64 above, u64 last, const Visit& visit) const {
    for (u64 bit = (above + 1) / 2; 2 * bit < last; bit = (bit | 63) + 1) {
      for (u64 rest = words[bit / 64].bits >> bit % 64; rest != 0; rest &= rest - 1) {
        const u64 n = 2 * (bit + trailing_zeros(rest)) + 1;
        if (n > last) return;
        visit(n);
      }
    }
  }

  // Domain: n is odd.
  EULER_HD bool contains(u64 n) const {
    return (words[n / OddWord::numbers].bits >> n / 2 % 64 & 1) != 0;
  }
};

// Fills these words of an OddSet, from a function that gives the bits of each. The earlier ones
// weigh `before`, and it returns the same for the later ones.
template <class Weight, class Bits>
u64 fill_odd_words(Device& device, OddWord* words, Range places, u64 before, const Bits& bits_of) {
  Buffer<u64> sums(device, places.size() + 1);
  u64* weights = sums.data();
  for_each(device, "weigh words", sums.size(), [=] EULER_HD(u64 i) {
    const u64 w = places.begin + i;
    weights[i] = w == places.end ? 0 : OddSet<Weight>::weight_of(bits_of(w), w);
  });
  exclusive_scan(device, sums, sums.size());
  for_each(device, "fill words", places.size(), [=] EULER_HD(u64 i) {
    words[places.begin + i] = {bits_of(places.begin + i), before + weights[i]};
  });
  return before + sums.get(places.size());
}

// All of them, up to the number `last`.
template <class Weight, class Bits>
Buffer<OddWord> odd_words(Device& device, u64 last, const Bits& bits_of) {
  Buffer<OddWord> table(device, ceil_div(last, OddWord::numbers));
  fill_odd_words<Weight>(device, table.data(), {0, table.size()}, 0, bits_of);
  return table;
}

}  // namespace euler
