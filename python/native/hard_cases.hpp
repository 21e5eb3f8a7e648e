// Compares the compiled library with the quick reference at the cases of euler/probes.py.
#pragma once

#include "euler/engines/sieve/windows.hpp"
#include "euler/gpu/device.hpp"
#include "euler/python/native/interpreter.hpp"
#include "euler/python/runtime/context.hpp"

namespace euler::python {

// Runs the compiled probes, which are in the device's memory, with these sieves.
using ProbeLaunch = std::function<void(const Windows& windows, Probe* probes, u64 count)>;

// Returns how many cases agree. `bits` is the width of the build. Throws Disagreement.
u64 try_hard_cases(Device& device, Interpreter& interpreter, u32 bits, const ProbeLaunch& launch);

}  // namespace euler::python
