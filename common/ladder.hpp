// The widths in which a device evaluates a definition. A candidate starts on the lowest rung, and
// climbs to the next when it overflows. Past the top, the host takes over.
#pragma once

#include "euler/common/integers.hpp"

namespace euler {

namespace detail {

template <class Lowest, class... Higher>
struct Rungs {
  static constexpr u32 count = 1 + sizeof...(Higher);

  EULER_HD static constexpr u32 bits_at(u32 rung) {
    return Array<u32, count>{8 * sizeof(Lowest), 8 * sizeof(Higher)...}[rung];
  }

  // Never called: only its type is wanted.
  template <u32 Rung>
  EULER_HD static auto word_at() {
    if constexpr (Rung == 0) {
      return Lowest();
    } else {
      return Rungs<Higher...>::template word_at<Rung - 1>();
    }
  }
};

}  // namespace detail

// A word behaves as a built-in unsigned integer does, and is a multiple of 64 bits wide. Checked
// also needs its product_overflows and trailing_zeros.
using Ladder = detail::Rungs<u64, u128>;

inline constexpr u32 top_rung = Ladder::count - 1;

template <u32 Rung>
using WordAt = decltype(Ladder::word_at<Rung>());

using TopWord = WordAt<top_rung>;

// The lowest rung with at least so many bits. Ladder::count if there is none.
EULER_HD constexpr u32 rung_for(u64 bits) {
  u32 rung = 0;
  while (rung < Ladder::count && Ladder::bits_at(rung) < bits) ++rung;
  return rung;
}

}  // namespace euler
