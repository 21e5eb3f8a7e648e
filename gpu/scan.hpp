#pragma once

#include "euler/gpu/buffer.hpp"

namespace euler {

// Replaces each of the first `count` numbers by the sum of those before it.
// Domain: count < 2^31, and the sums fit the type.
void exclusive_scan(Device& device, Buffer<u32>& numbers, u64 count);
void exclusive_scan(Device& device, Buffer<u64>& numbers, u64 count);

}  // namespace euler
