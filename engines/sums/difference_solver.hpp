// A solver for a sum that is known only as a whole: if F(x) is the total of all candidates up to x,
// the candidates a to b come to F(b) - F(a - 1).
#pragma once

#include "euler/model/problem.hpp"

namespace euler {

struct RunningTotal {
  u128 (*up_to)(Device& device, u64 x);  // in two's complement
  u128 (*again)(Device& device, u64 x);  // by other means, which should share no mistake with it
};

// Its audit finds F `again` a little below the end, and has the reference bridge the gap one
// candidate at a time. The start of the range is compared in full.
Sliced by_difference(RunningTotal total);

}  // namespace euler
