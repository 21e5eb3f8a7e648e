// The host's side of branch_watch.hpp.
#pragma once

#include <algorithm>
#include <bit>
#include <vector>

#include "euler/engines/plain/branch_watch.hpp"
#include "euler/gpu/buffer.hpp"

namespace euler {

class BranchSampler {
 public:
  BranchSampler(Device& device, u64 branches)
      : slots_(
            static_cast<u32>(std::bit_floor(clamp<u64>(32'768 / max<u64>(branches, 1), 1, 4096)))),
        rare_(branches / 32 + 1, ~u32{0}),
        rare_on_device_(device, rare_.size()),
        examples_(device, branches * slots_) {}

  WantedBranches start() {
    rare_on_device_.write(rare_);
    examples_.fill_bytes(0);
    return {rare_on_device_.data(), examples_.data(), slots_};
  }

  // The ranks that the launches since start() have kept, for each branch. To look out for a common
  // one would slow every strip down, and the few that make spot checks give enough examples.
  std::vector<std::vector<u64>> collect() {
    const std::vector<u64> slots = examples_.read();
    std::vector<std::vector<u64>> examples(slots.size() / slots_);
    for (u32 branch = 0; branch < examples.size(); ++branch) {
      for (u32 i = 0; i < slots_; ++i) {
        if (const u64 slot = slots[branch * slots_ + i]; slot != 0)
          examples[branch].push_back(slot - 1);
      }
      const u32 bit = u32{1} << branch % 32;
      if (examples[branch].size() > slots_ / 2) rare_[branch / 32] &= ~bit;
      if (examples[branch].size() <= slots_ / 128) rare_[branch / 32] |= bit;
    }
    return examples;
  }

 private:
  u32 slots_;
  std::vector<u32> rare_;
  Buffer<u32> rare_on_device_;
  Buffer<u64> examples_;
};

}  // namespace euler
