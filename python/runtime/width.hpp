// The integers of this compilation.
//
// The folder is compiled once for each rung of the ladder, whose width is EULER_BITS. NVRTC is told
// that every function is device code, so none needs EULER_HD.
#pragma once

#include "euler/engines/plain/kernel.hpp"

namespace euler::python {

using Int = IntAt<rung_for(EULER_BITS), BySpotCheckedSieve>;
inline constexpr bool is_wide = rung_for(EULER_BITS) > 0;

// An audit has each rung compiled a second time, to yield traces in place of values.
inline constexpr bool is_traced = EULER_TRACING != 0;

// Marks a function that is long in wide integers. One copy of it compiles far sooner than many.
#if EULER_BITS > 64
#define EULER_LONG_IF_WIDE __attribute__((noinline))
#else
#define EULER_LONG_IF_WIDE
#endif
static_assert(is_wide == (EULER_BITS > 64), "the preprocessor cannot read the ladder");

}  // namespace euler::python
