#pragma once

#include "euler/common/integers.hpp"

namespace euler::pitfalls {

// Lets reduce() find the least input with some property.
struct Least {
  u64 input = max_u64;

  bool found() const { return input != max_u64; }
  EULER_HD friend Least operator+(Least a, Least b) { return a.input < b.input ? a : b; }
};

}  // namespace euler::pitfalls
