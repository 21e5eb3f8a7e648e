#pragma once

#include "euler/pitfalls/check/diagnosis.hpp"

namespace euler::pitfalls {

// The known mistake, if any, that would have produced just these wrong values.
std::optional<Cause> pattern_in_values(const Evidence& evidence);

}  // namespace euler::pitfalls
