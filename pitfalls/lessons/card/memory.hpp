// Kernels that stray outside their arrays. A status is the name of a CUDA error.
#pragma once

#include <vector>

#include "euler/pitfalls/lesson.hpp"

namespace euler::pitfalls {

// The periods of 1/d for 1 <= d <= divisors. Readings: the statuses of "launch", "synchronize" and
// "copy", the number of "wrong" periods on the host, and what it holds for the "last" d.
inline constexpr int divisors = 999;
inline constexpr int seen_size = 50;
Readings local_array_trial(Device& device, Version version);

// Fills an array with a guard zone behind it, and returns the indices written in that zone.
inline constexpr unsigned overshoot_elements = 1000;
inline constexpr unsigned overshoot_threads = 1024;
std::vector<u64> stray_writes(Device& device, Version version);

// Sets the diagonal of a square matrix. Readings: the "pitch", the status of "synchronize", and
// how many elements of the "diagonal" arrived.
inline constexpr u64 matrix_side = 1000;
Readings pitch_trial(Device& device, Version version);

// Launches a kernel that writes through a null pointer. Readings: the statuses of the "check"
// after the launch, of the "copy" after that, and of an unrelated "allocation".
Readings late_error_trial(Device& device, Version version);

}  // namespace euler::pitfalls
