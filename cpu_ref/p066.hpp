#pragma once

#include "euler/model/reference.hpp"

namespace euler::cpu_ref {

// The score is the least x with x^2 - d y^2 = 1 and y > 0, or 0 for a square. The value is that
// modulo 2^64. Domain: 1 <= d < 2^40.
Outcome pell_outcome(u64 d);

// Throws Disagreement unless each of these D has an x with about as many bits as its score says,
// and none has a greater one than the winner.
void audit_pell_lengths(const std::vector<Hit>& lengths, u64 most_error, const Result& winner);

}  // namespace euler::cpu_ref
