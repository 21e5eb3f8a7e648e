#include "euler/problems/collatz/segment.hpp"

#include "euler/problems/collatz/jump.hpp"

namespace euler::collatz {
namespace {

bool is_cut_off(u32 stem, const CutOff& cut_off) {
  Path<u32> path{stem};
  bool fell = false;
  for (u32 j = 1; j <= merge_bits; ++j) {
    path.step();
    fell |= path.odd_steps < cut_off.fewest_after(j);
  }
  return fell;
}

}  // namespace

u64 choose_stems(Segment& segment) {
  u64 dropped = 0;
  for (u32 stem = 0; stem < first_ruled_start; ++stem) {
    const u64 starts = members_of(segment.range, stem, merge_bits).count;
    if (starts == 0 || merges_with_smaller(stem) || is_cut_off(stem, segment.cut_off)) {
      dropped += starts;
    } else {
      segment.stems.push_back(stem);
    }
  }
  return dropped;
}

}  // namespace euler::collatz
