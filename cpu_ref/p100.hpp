#pragma once

#include "euler/model/reference.hpp"

namespace euler::cpu_ref {

// The most blue discs among these for which at most half of all pairs are blue. They score if it is
// exactly half. Domain: discs >= 1.
Outcome blue_disc_outcome(u64 discs);

// The score of the first box with more discs than the limit that has one.
BigInt next_even_chance(u64 limit);

}  // namespace euler::cpu_ref
