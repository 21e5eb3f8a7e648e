#pragma once

#include "euler/model/reference.hpp"

namespace euler::cpu_ref {

// How many of the four corners of the n-th ring are prime.
BigInt prime_corners(u64 ring);

// The ring's side, if so many primes are under 1/limit of the diagonals up to it; else 0.
BigInt side_if_sparse(u64 ring, u64 primes, u64 limit);

// Throws Disagreement unless that side is the answer. The reference goes through the outermost
// rings itself. `count` gives it the primes further in, and is tried on stretches of those.
void audit_spiral(u64 limit, const BigInt& side, const std::function<u64(Range rings)>& count,
                  int threads, Coverage& coverage);

}  // namespace euler::cpu_ref
