// How a per-candidate function is stopped when its arithmetic goes wrong.
#pragma once

#include <exception>

#include "euler/common/integers.hpp"

namespace euler {

enum class Fault : u8 { overflow, zero_divisor, out_of_bounds, out_of_steps, out_of_domain };

struct ArithmeticFault : std::exception {
  explicit ArithmeticFault(Fault cause) : fault(cause) {}
  const char* what() const noexcept override;
  Fault fault;
};

// Abandons the current candidate, so no wrapped value ever exists to be compared or looped over.
// A CPU thread throws. A GPU thread ends on the spot and leaves its output marked as unfinished;
// the candidate is then run again in wider integers, at last on the host, which names the fault.
// Hence checked types belong in per-candidate functions, not in kernels that use barriers.
[[noreturn]] EULER_HD inline void fail([[maybe_unused]] Fault fault) {
#ifdef __CUDA_ARCH__
  asm volatile("exit;" ::: "memory");
  __builtin_unreachable();
#else
  throw ArithmeticFault(fault);
#endif
}

}  // namespace euler
