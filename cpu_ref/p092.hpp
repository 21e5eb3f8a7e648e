#pragma once

#include "euler/common/integers.hpp"

namespace euler::cpu_ref {

// Whether summing the squares of the digits, again and again, leads from n to 89.
bool reaches_89(u64 n);

// How many n < end do, without visiting each.
u64 count_reaching_89_below(u64 end);

}  // namespace euler::cpu_ref
