#pragma once

#include "euler/common/integers.hpp"

namespace euler::cpu_ref {

// How many right triangles with integer sides have this perimeter. Domain: perimeter >= 1.
u64 right_triangles(u64 perimeter);

}  // namespace euler::cpu_ref
