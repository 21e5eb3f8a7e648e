// The experiments on roots, sums, quotients and indices. They run on either kind of device.
#pragma once

#include <vector>

#include "euler/pitfalls/lesson.hpp"
#include "euler/pitfalls/lessons/least.hpp"

namespace euler::pitfalls {

enum class RootMethod : u8 { through_float, through_double, corrected };

// The least n below side^2 whose root the method gets wrong. Domain: side < 2^31.
Least first_wrong_root(Device& device, RootMethod method, u64 side);
u64 root_by(Device& device, RootMethod method, u64 n);

// 1 + 2 + ... + count, each term added by a thread of its own.
u64 atomic_sum(Device& device, Version version, u64 count);

// Thread i divides this by i. The readings are the "quotient" and "remainder" of thread 0.
inline constexpr int dividend = 7;
Readings division_trial(Device& device, Version version);

// The index that the first thread of each block computes for itself.
std::vector<u64> first_indices(Device& device, Version version, unsigned blocks, unsigned threads);

}  // namespace euler::pitfalls
