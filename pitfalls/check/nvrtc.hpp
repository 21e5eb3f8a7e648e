// Compiles a user's kernel for a card.
#pragma once

#include <optional>
#include <string>

#include "euler/pitfalls/check/source.hpp"

namespace euler::pitfalls {

// Why NVRTC cannot be used and what to do about it, or nothing if it can.
std::optional<std::string> nvrtc_obstacle();

// Machine code, or PTX for a card that is newer than NVRTC. Throws CompileError or CannotRun.
std::string compile_for_card(const Source& source, int compute_capability);

}  // namespace euler::pitfalls
