#pragma once

#include <cuda_runtime_api.h>

#include <string>

#include "euler/host/errors.hpp"

namespace euler::gpu {

// Throws OutOfMemory or CardFailure, naming what was being done and CUDA's error.
inline void check(cudaError_t status, const std::string& doing) {
  if (status == cudaSuccess) return;
  cudaGetLastError();  // or the next launch would be blamed for this error too
  const std::string message =
      doing + " failed: " + cudaGetErrorString(status) + " (" + cudaGetErrorName(status) + ")";
  if (status == cudaErrorMemoryAllocation) throw OutOfMemory(message);
  if (status == cudaErrorLaunchTimeout) {
    throw CardFailure(message +
                      "; this card drives a display, whose watchdog ends a launch after a "
                      "few seconds. Use a card without one, or --device cpu");
  }
  throw CardFailure(message);
}

}  // namespace euler::gpu
