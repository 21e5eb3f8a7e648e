#pragma once

#include "euler/model/reference.hpp"

namespace euler::cpu_ref {

// The sum of the first hundred digits of the root of n; 0 for a square.
BigInt root_digit_sum(u64 n);

}  // namespace euler::cpu_ref
