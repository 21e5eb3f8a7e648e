// Lets the real launches keep candidates for each branch of a function that they reach.
//
// A branch sets its bit as a candidate passes. One test after the candidate then shows whether it
// has been through any branch of which the host wants examples.
#pragma once

#include "euler/gpu/atomics.hpp"

namespace euler {

struct WantedBranches {
  // The rare ones, which every strip looks out for; null if the launch is not watched.
  const u32* rare = nullptr;

  // So many for each branch, a power of two. Each is 0, or 1 + the rank of a candidate that took
  // it.
  u64* examples = nullptr;
  u32 slots = 1;
};

template <u32 Count>
class BranchWatch {
 public:
  EULER_SHORT void start(const WantedBranches& wanted, bool wants_all) {
    for (u32 i = 0; i < words; ++i)
      wanted_[i] = wanted.rare == nullptr ? 0 : wants_all ? ~u32{0} : wanted.rare[i];
  }

  template <u32 Branch>
  EULER_SHORT void take() {
    taken_[Branch / 32] |= 1U << Branch % 32;
  }

  EULER_SHORT void next_candidate() { taken_ = {}; }

  // Not 0 if the candidate has taken a wanted branch.
  EULER_SHORT u32 news() const {
    u32 any = 0;
    for (u32 i = 0; i < words; ++i) any |= taken_[i] & wanted_[i];
    return any;
  }

  // A thread offers one example of each branch at most.
  EULER_SHORT void offer(const WantedBranches& wanted, u64 rank) {
    const u32 slot = static_cast<u32>(rank * 0x9e3779b97f4a7c15 >> 40) & (wanted.slots - 1);
    for (u32 i = 0; i < words; ++i) {
      for (u32 rest = taken_[i] & wanted_[i]; rest != 0; rest &= rest - 1)
        store_any(&wanted.examples[(32 * i + trailing_zeros(rest)) * wanted.slots + slot],
                  rank + 1);
      wanted_[i] &= ~taken_[i];
    }
  }

 private:
  static constexpr u32 words = Count / 32 + 1;

  Array<u32, words> taken_{};
  Array<u32, words> wanted_{};
};

}  // namespace euler
