// What the engine hands to a compiled Python function, beside its candidates.
#pragma once

#include "euler/common/integers.hpp"

namespace euler::python {

struct Context {
  const u64* tables;  // the function's constants; see tables.hpp
  const u32* stop;    // becomes 1 when the user interrupts
};

// A hard case for the library; see euler/probes.py.
struct Probe {
  Array<i128, 4> numbers;
  u64 trace;
  u64 is_done;  // 0 until the compiled code has finished it
};

}  // namespace euler::python
