#pragma once

#include "euler/model/reference.hpp"

namespace euler::cpu_ref {

// The greatest digit sum of a^b with 1 <= b < limit. Domain: a < 2^60.
Outcome best_digit_sum_outcome(const Candidate& a, u64 limit);

}  // namespace euler::cpu_ref
