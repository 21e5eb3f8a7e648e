// The odd numbers of a segment that no prime has struck yet, and their weight up to any point.
// Include this from .cu files only.
//
// Eight words make a chunk, and eight chunks a group. Every strike keeps its chunk's packed weight
// up to date; the running sums over the groups are formed only when a leaf needs them, and those
// over the words only when many do.
#pragma once

#include "euler/engines/sums/prime_tables.hpp"
#include "euler/gpu/team.hpp"

namespace euler {

// What a prime has struck. It takes at most a seventeenth of the wheel's members, so in a segment
// of up to 256 groups their places add up to less than 2^32.
struct Loss {
  u32 count;
  u32 places;
};

// Domain: the segment is whole groups. Its weight fits 63 bits, as it does if it ends below 2^44.
template <class Weight>
class Unstruck {
 public:
  static constexpr u32 chunk_bits = 256;
  static constexpr u32 group_bits = numbers_per_group / 2;
  static constexpr u64 bytes_per_group = group_bits / 8 + sizeof(u32) * 8 + sizeof(u64);
  static constexpr u64 more_bytes_by_words = group_bits / 8;

  // The team must sync after this, as after each change below.
  EULER_HD Unstruck(Team team, void* memory, const Wheel<Weight>& wheel, Range numbers)
      : team_(team),
        first_(numbers.begin),
        groups_(static_cast<u32>(numbers.size() / numbers_per_group)),
        struck_(static_cast<u32*>(memory)),
        chunks_(struck_ + groups_ * group_bits / 32),
        before_(reinterpret_cast<u64*>(chunks_ + groups_ * 8)),
        before_word_(reinterpret_cast<u32*>(before_ + groups_)) {
    for (u32 chunk = team.rank(); chunk < groups_ * 8; chunk += team.size()) {
      u32 packed = 0;
      for (u32 word = 8 * chunk; word < 8 * chunk + 8; ++word) {
        const u32 bits = wheel.bits_from(first_ + u64{64} * word);
        struck_[word] = ~bits;
        packed += Weight::pack_word(bits, 32 * word % group_bits);
      }
      chunks_[chunk] = packed;
    }
  }

  EULER_HD u32 places() const { return groups_ * group_bits; }
  EULER_HD u32 place_of(u64 v) const { return static_cast<u32>(v - first_) / 2; }
  EULER_HD bool has(u32 place) const { return (struck_[place / 32] >> place % 32 & 1) == 0; }

  // Returns 1 if it was not yet struck, else 0.
  EULER_HD u32 strike(u32 i) const {
    const u32 is_new = ~Team::set_bits(struck_ + i / 32, u32{1} << i % 32) >> i % 32 & 1;
#ifdef __CUDA_ARCH__
    if (is_new == 0) return 0;  // a card spares an atomic here, where a CPU would guess wrong
#endif
    Team::add(chunks_ + i / chunk_bits, -is_new & -Weight::pack(i % group_bits));
    return is_new;
  }

  // Strikes every p-th place from `start` on, and adds what was not yet struck to the loss.
  EULER_HD void strike(u32 p, u32 start, Loss& loss) const {
    Loss own{};
    for (u32 i = start + team_.rank() * p, end = places(), step = team_.size() * p; i < end;
         i += step) {
      const u32 is_new = strike(i);
      own.count += is_new;
      own.places += -is_new & i;
    }
    if (own.count == 0) return;
    Team::add(&loss.count, own.count);
    if (Weight::needs_places) Team::add(&loss.places, own.places);
  }

  // Prepares weight_up_to().
  EULER_HD void accumulate() const {
    const u32 share = (groups_ + team_.size() - 1) / team_.size();
    const u32 begin = share * team_.rank();
    const u32 end = min(groups_, begin + share);
    u64 weight = 0;
    for (u32 group = begin; group < end; ++group) {
      before_[group] = weight;
      u32 packed = 0;
      for (u32 chunk = 0; chunk < 8; ++chunk) packed += chunks_[8 * group + chunk];
      weight += Weight::unpack(packed, first_ + group * numbers_per_group);
    }
    const u64 lower = team_.sum_of_lower_ranks(weight);
    for (u32 group = begin; group < end; ++group) before_[group] += lower;
  }

  // With accumulate(), this prepares weight_up_to<true>(). Domain: it has more_bytes_by_words.
  EULER_HD void accumulate_words() const {
    const u32 share = (8 * groups_ + team_.size() - 1) / team_.size();
    const u32 begin = share * team_.rank();
    const u32 end = min(8 * groups_, begin + share);
    u32 packed = 0;
    for (u32 chunk = begin / 8 * 8; chunk < begin && begin < end; ++chunk) packed += chunks_[chunk];
    for (u32 chunk = begin; chunk < end; ++chunk) {
      if (chunk % 8 == 0) packed = 0;
      for (u32 k = 0; k < 8; ++k) {
        const u32 word = 8 * chunk + k;
        before_word_[word] = packed;
        packed += Weight::pack_word(~struck_[word], 32 * word % group_bits);
      }
    }
  }

  template <bool ByWords = false>
  EULER_HD u64 weight_up_to(u32 i) const {
    const u32 group = i / group_bits;
    u32 packed =
        Weight::pack_word(~struck_[i / 32] & ~u32{0} >> (31 - i % 32), i % group_bits / 32 * 32);
    if constexpr (ByWords) {
      packed += before_word_[i / 32];
    } else {
      for (u32 chunk = 8 * group; chunk < i / chunk_bits; ++chunk) packed += chunks_[chunk];
      for (u32 word = i / chunk_bits * 8; word < i / 32; ++word)
        packed += Weight::pack_word(~struck_[word], 32 * word % group_bits);
    }
    return before_[group] + Weight::unpack(packed, first_ + group * numbers_per_group);
  }

  EULER_HD u64 weight_of(Loss loss) const {
    return Weight::of_set(loss.count, loss.places, first_);
  }

 private:
  Team team_;
  u64 first_;
  u32 groups_;
  u32* struck_;
  u32* chunks_;       // packed, with places counted from the start of the group
  u64* before_;       // for each group
  u32* before_word_;  // packed, within its group
};

}  // namespace euler
