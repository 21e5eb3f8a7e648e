// The Collatz chain of one start: the plain kernel's function.
#pragma once

#include "euler/common/guards.hpp"

namespace euler::collatz {

struct Steps {
  // Counts every 3n + 1 and every halving. 3n + 1 is even, so each turn of the loop ends in a
  // halving, and odd and even lanes of a warp stay together.
  template <class Int>
  EULER_HD static u32 value(Int n) {
    StepBudget halvings(100'000);  // no 64-bit start is known to need 2000
    u32 triplings = 0;
    while (n != 1) {
      if (n % 2 == 1) {
        n = 3 * n + 1;
        ++triplings;
      }
      n /= 2;
      halvings.spend();
    }
    return triplings + halvings.spent();
  }
};

}  // namespace euler::collatz
