// A Python function as the engine's Function: its translation folds, and CPython does the rest.
#pragma once

#include <span>

#include "euler/python/native/interpreter.hpp"

namespace euler::python {

// Each rung of the ladder is compiled when it is first needed.
std::shared_ptr<const Function> compiled_function(Device& device, Interpreter& interpreter,
                                                  std::span<const u64> tables);

}  // namespace euler::python
