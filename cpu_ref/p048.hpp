#pragma once

#include "euler/common/integers.hpp"

namespace euler::cpu_ref {

// The last ten digits of n^n. Domain: n >= 1.
u64 self_power(u64 n);

}  // namespace euler::cpu_ref
