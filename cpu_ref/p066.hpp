#pragma once

#include "euler/model/reference.hpp"

namespace euler::cpu_ref {

// The score is the least x with x^2 - d y^2 = 1 and y > 0, or 0 for a square. The value is that
// modulo 2^64. Domain: 1 <= d < 2^40.
Outcome pell_outcome(u64 d);

}  // namespace euler::cpu_ref
