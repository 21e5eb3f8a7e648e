// Only the Python package can translate an expression, so the program hands such a search to it.
#pragma once

#include <span>
#include <string>

namespace euler::cli {

// Replaces this process by Python, with the same command line. Throws CannotRun.
[[noreturn]] void hand_over_to_python(std::span<char*> command_line);

}  // namespace euler::cli
