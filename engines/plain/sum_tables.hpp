// The running sums of one batch, as kernels write and read them. See running_sums.hpp.
//
// A term is cut into digits of 32 bits, which take its sign. Each digit has a lane of 64-bit cells,
// one for each candidate. So an ordinary scan adds up terms of any width, with no carries.
#pragma once

#include "euler/common/checked.hpp"
#include "euler/engines/plain/fold_job.hpp"

namespace euler {

inline constexpr u32 most_sums = 8;
inline constexpr u32 digit_bits = 32;

struct SumTable {
  u64* cells = nullptr;  // lane after lane; one scan has gone through them all
  u32 lanes = 0;

  // The sum of all earlier batches, in at least as many digits as there are lanes.
  const i64* carry = nullptr;
  u32 carry_digits = 0;
};

struct SumTables {
  Strips candidates;
  Axis numbers;                 // of the ranks
  i32 making = -1;              // the sum whose terms this launch is to enter, if any
  u64* lanes_needed = nullptr;  // set by a thread whose term is too long
  Array<SumTable, most_sums> tables{};

  // Listed candidates are found by an index. For each stretch of 2^index_shift ranks from
  // index_begin on, up to the last candidate, it has the place of the first that is not below it.
  const u32* index = nullptr;
  u64 index_begin = 0;
  u32 index_shift = 0;

  EULER_HD u64 stretch_of(u64 rank) const { return (rank - index_begin) >> index_shift; }

  // Domain: it is one of the candidates.
  EULER_HD u64 place_of_rank(u64 rank) const {
    if (candidates.listed == nullptr) return rank - candidates.first_rank;
    u32 place = index[stretch_of(rank)];
    while (candidates.listed[place] < rank) ++place;
    return place;
  }

  template <class Int>
  EULER_HD u64 place_of(const Int& n) const {
    const u128 distance = n.low_bits() - static_cast<u128>(numbers.first);
    const auto step = static_cast<u128>(numbers.step);
    return place_of_rank(low_half(step == 1 ? distance : detail::divide(distance, step)));
  }

  // A lane has one cell more, for the sum of all.
  EULER_HD u64* lane_of(u32 sum, u32 digit) const {
    return tables[sum].cells + digit * (candidates.count + 1);
  }

  // What that digit of the terms before `place` adds up to.
  EULER_HD i64 column(u32 sum, u32 digit, u64 place) const {
    const u64* lane = lane_of(sum, digit);
    return static_cast<i64>(lane[place] - lane[0]);
  }

  // The columns are added up from the lowest, as on paper, into a number in two's complement.
  template <class Int>
  EULER_HD Int before(u32 sum, u64 place) const {
    using Word = typename Int::Magnitude;
    const SumTable table = tables[sum];
    const u64 lane_size = candidates.count + 1;
    const u64* lane = table.cells;
    u32 digit = 0;
    i64 rest = 0;
    const auto next_digit = [&]() -> u64 {
      if (digit < table.carry_digits) rest += table.carry[digit];
      if (digit < table.lanes) rest += static_cast<i64>(lane[place] - lane[0]);
      lane += digit++ < table.lanes ? lane_size : 0;
      const auto low = static_cast<u32>(rest);
      rest >>= digit_bits;
      return low;
    };
    Wide<8 * sizeof(Word) < 128 ? 128 : 8 * sizeof(Word)> limbs{};
    for (u32 i = 0; i < sizeof(Word) / 8; ++i) {
      const u64 low = next_digit();
      limbs.limbs[i] = next_digit() << digit_bits | low;
    }

    // It fits if all that lies above is its sign.
    u64 any_bits = 0;
    u64 all_bits = ~u32{0};
    EULER_ROLLED
    while (digit < table.carry_digits) {
      const u64 high = next_digit();
      any_bits |= high;
      all_bits &= high;
    }
    const auto low = static_cast<Word>(limbs);
    const bool is_negative = rest == -1 && all_bits == ~u32{0} && low != 0;
    require_fit(is_negative || (rest == 0 && any_bits == 0));
    return Int::of(is_negative ? Word{0} - low : low, is_negative);
  }

  // Domain: its cells hold 0, or this term.
  template <class Int>
  EULER_HD void enter(u64 place, const Int& term) const {
    auto rest = term.magnitude();
    const auto sum = static_cast<u32>(making);
    const u32 digits = (bit_length(rest) + digit_bits - 1) / digit_bits;
    if (digits > tables[sum].lanes) return store_any(lanes_needed, digits);
    EULER_ROLLED
    for (u32 digit = 0; digit < digits; ++digit, rest = rest >> digit_bits) {
      const u64 low = static_cast<u32>(static_cast<u64>(rest));
      lane_of(sum, digit)[place] = term.negative() ? 0 - low : low;
    }
  }
};

}  // namespace euler
