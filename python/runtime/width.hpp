// The integers of this compilation.
//
// The folder is compiled once for each width, which EULER_WIDE names. NVRTC is told that every
// function is device code, so none needs EULER_HD.
#pragma once

#include "euler/engines/plain/fold.hpp"

// Marks a function that is long in 128 bits. One copy of it compiles far sooner than many.
#if EULER_WIDE
#define EULER_LONG_IF_WIDE __attribute__((noinline))
#else
#define EULER_LONG_IF_WIDE
#endif

namespace euler::python {

inline constexpr bool is_wide = EULER_WIDE != 0;
using Int = Either<is_wide, WideInt, NarrowInt>;

}  // namespace euler::python
