#pragma once

#include <bit>

#include "euler/engines/plain/folded.hpp"
#include "euler/gpu/buffer.hpp"

namespace euler {

// The scores that Keep::least has met, on the device.
class KnownScores {
 public:
  void clear() {
    keys_.clear();
    stale_ = true;
  }

  void add(const std::vector<Hit>& hits) {
    for (const Hit& hit : hits) {
      const Score score = to_score(hit.score);
      if (WantedScores::fits_table(score)) stale_ |= keys_.insert(score.limbs[0]).second;
    }
  }

  WantedScores wanted(Device& device, const Goal& goal) {
    if (std::exchange(stale_, false)) {
      std::vector<u64> table(std::bit_ceil(2 * keys_.size() + 2), WantedScores::empty);
      mask_ = table.size() - 1;
      for (const u64 key : keys_) table[WantedScores::place_of(key, table.data(), mask_)] = key;
      table_.reserve(device, table.size());
      table_.write(table);
    }
    WantedScores wanted{.known = table_.data(), .mask = mask_};
    if (goal.values) {
      wanted.lowest = to_score(goal.values->first);
      wanted.highest = to_score((*goal.values)[goal.values->count - 1]);
    }
    return wanted;
  }

 private:
  std::set<u64> keys_;
  bool stale_ = true;
  Buffer<u64> table_;
  u64 mask_ = 0;
};

}  // namespace euler
