// A solver for a sum that is known only as a whole: if F(x) is the total of all candidates up to x,
// the candidates a to b come to F(b) - F(a - 1).
#pragma once

#include "euler/model/problem.hpp"

namespace euler {

// A theorem's promise: F lies within `error` of `value`.
struct Estimate {
  double value;
  double error;
};

struct RunningTotal {
  u128 (*up_to)(Device& device, u64 x, double split);  // in two's complement
  Estimate (*estimate)(double x) = nullptr;            // if a theorem has one; domain: x >= 2
};

// Its audit computes F again a little below the end, from other terms, and has the reference bridge
// the gap. An error that both totals share would cancel, so the total must also meet its estimate,
// and the start of the range is compared in full. All this takes as long as the search.
Sliced by_difference(RunningTotal total);

}  // namespace euler
