#pragma once

#include "euler/model/reference.hpp"

namespace euler::cpu_ref {

// How many of a^2 to a^limit are no such power of a smaller base.
Outcome new_powers_outcome(const Candidate& a, u64 limit);

// The sum of those over 2 <= a <= limit.
BigInt different_powers(u64 limit);

}  // namespace euler::cpu_ref
