// Runs the searches that a method makes on its way to one number, each on the slice loop.
#pragma once

#include "euler/runner/slice_loop.hpp"

namespace euler {

// Takes the report's state to the end of the scope in one step.
void run_stages(const Run& run, const Scope& scope, const Level& level, const Staged& method);

}  // namespace euler
