#include "euler/problems/collatz/rules.hpp"

#include <bitset>
#include <vector>

#include "euler/problems/collatz/jump.hpp"

namespace euler::collatz {
namespace {

std::bitset<first_ruled_start> find_merging_residues() {
  // For each count c of odd steps, the images seen so far. They are below 3^c.
  std::vector<std::vector<bool>> seen;
  for (u32 odd_steps = 0; odd_steps <= merge_bits; ++odd_steps)
    seen.emplace_back(power_of_3(odd_steps));

  std::bitset<first_ruled_start> merging;
  for (u32 residue = 0; residue < first_ruled_start; ++residue) {
    Path<u32> path{residue};
    for (u32 i = 0; i < merge_bits; ++i) path.step();
    merging[residue] = seen[path.odd_steps][path.value];
    seen[path.odd_steps][path.value] = true;
  }
  return merging;
}

}  // namespace

bool merges_with_smaller(u64 start) {
  static const auto merging = find_merging_residues();
  return merging[start % first_ruled_start];
}

}  // namespace euler::collatz
