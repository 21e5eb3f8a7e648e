#pragma once

#include "euler/model/reference.hpp"

namespace euler::cpu_ref {

// How many cuboids with this longest side have a whole shortest path. Domain: longest < 2^30.
BigInt whole_path_cuboids(u64 longest);

// The side, if there are more of them up to it than the limit; else 0.
inline BigInt side_if_enough(u64 side, u64 cuboids, u64 limit) {
  return cuboids > limit ? side : 0;
}

// Throws Disagreement unless there are more than `limit` of them up to that side, and not yet up to
// the one before.
void audit_cuboids(int threads, u64 limit, const BigInt& side, Coverage& coverage);

}  // namespace euler::cpu_ref
