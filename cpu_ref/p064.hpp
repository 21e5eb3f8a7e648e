#pragma once

#include "euler/common/integers.hpp"

namespace euler::cpu_ref {

// The period of the continued fraction of the square root of n; 0 for a square. Domain: n < 2^62.
u64 root_period(u64 n);

}  // namespace euler::cpu_ref
