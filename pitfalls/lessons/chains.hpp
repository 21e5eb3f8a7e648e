// Runs the steps of collatz_mistakes.hpp on a device.
#pragma once

#include <optional>
#include <vector>

#include "euler/common/range.hpp"
#include "euler/gpu/device.hpp"

namespace euler::pitfalls {

struct Arithmetic {
  // The steps of each start.
  std::vector<u32> (*steps)(Device&, Range starts);
  // The values of one chain, its start included. A long double holds those of every type exactly.
  std::vector<long double> (*chain)(Device&, u64 start);
};

extern const Arithmetic in_float, in_fused_float, in_double, cast_parity, saturated_parity;
extern const Arithmetic in_i32, in_u32, in_u64, in_unchecked_u64, in_checked_u64;

// The least start whose chain passes `bound` before it falls below that start. From 1, this is
// the least whose chain passes it at all. Domain: bound >= 4 * starts.end.
std::optional<u64> first_chain_past(Device& device, Range starts, u64 bound);

// int(x), as the device converts it.
int cast_to_int(Device& device, double x);

}  // namespace euler::pitfalls
