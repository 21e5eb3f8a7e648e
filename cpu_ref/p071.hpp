#pragma once

#include "euler/model/reference.hpp"

namespace euler::cpu_ref {

// The largest n with n/d < 3/7. The score is 60 divided by the gap between the two. Domain: d >= 1.
Outcome left_fraction_outcome(u64 d);

}  // namespace euler::cpu_ref
