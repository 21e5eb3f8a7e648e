// Lets the real launches keep a candidate for each branch of a function that they reach.
//
// A branch sets its bit as a candidate passes. One test after the candidate then shows whether it
// has been through any branch for which the host still wants an example.
#pragma once

#include "euler/gpu/atomics.hpp"

namespace euler {

struct WantedBranches {
  const u32* bits = nullptr;  // null for none
  u64* examples = nullptr;    // for each branch, 1 + the rank of any candidate that took it
};

template <u32 Count>
class BranchWatch {
 public:
  EULER_SHORT void start(const WantedBranches& wanted) {
    for (u32 i = 0; i < words; ++i) wanted_[i] = wanted.bits == nullptr ? 0 : wanted.bits[i];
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
    for (u32 i = 0; i < words; ++i) {
      for (u32 rest = taken_[i] & wanted_[i]; rest != 0; rest &= rest - 1)
        store_any(&wanted.examples[32 * i + trailing_zeros(rest)], rank + 1);
      wanted_[i] &= ~taken_[i];
    }
  }

 private:
  static constexpr u32 words = Count / 32 + 1;

  Array<u32, words> taken_{};
  Array<u32, words> wanted_{};
};

}  // namespace euler
