// The walk from a counted x to a prime nearby, where no sieve reaches the square root.
#pragma once

#include "euler/gpu/device.hpp"

namespace euler {

// The prime so many places after the last one up to x; or before it, if that is negative.
// Domain: 2^60 < x < 3e24, and it is within 2^50 of x.
u128 prime_near(Device& device, u128 x, i64 places);

}  // namespace euler
