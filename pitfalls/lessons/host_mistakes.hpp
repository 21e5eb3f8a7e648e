// Mistakes in the host's code that get blamed on the kernel.
#pragma once

#include "euler/pitfalls/lesson.hpp"

namespace euler::pitfalls {

std::string printed(Version version, unsigned long long value);

// Solves problem 14 with two host arrays of this many values. The reading is the "answer".
inline constexpr u64 host_array_size = 1'000'000;
Readings stack_trial(Device& device, Version version);

}  // namespace euler::pitfalls
