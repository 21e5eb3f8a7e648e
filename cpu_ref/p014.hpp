#pragma once

#include "euler/common/integers.hpp"

namespace euler::cpu_ref {

// The steps from `start` to 1. Domain: start >= 1.
u64 collatz_steps(u64 start);

// The same in big integers from the first step on; slower.
u64 collatz_steps_in_big_ints(u64 start);

}  // namespace euler::cpu_ref
