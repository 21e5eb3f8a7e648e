#pragma once

#include "euler/model/reference.hpp"

namespace euler::cpu_ref {

// How many reduced fractions strictly between 1/3 and 1/2 have the denominator d. Domain: d >= 1.
u64 fractions_from_third_to_half(u64 d);

// The sum of that over the d up to x, in about x^(2/3) steps. Domain: x <= 10^12.
u128 fractions_up_to(u64 x);

}  // namespace euler::cpu_ref
