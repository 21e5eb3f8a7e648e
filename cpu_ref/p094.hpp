#pragma once

#include "euler/model/reference.hpp"

namespace euler::cpu_ref {

// Twice the height over the odd side of the triangle a, a, a +- 1 with this perimeter, rounded
// down; 0 if there is none. The perimeter scores if the area is whole.
Outcome almost_equilateral_outcome(u64 perimeter);

// The sum of the scores up to and including the limit.
BigInt heronian_perimeter_sum(u64 limit);

}  // namespace euler::cpu_ref
