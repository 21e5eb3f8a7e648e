// Whatever a run found is printed or on disk, even if the run ends early.
#pragma once

#include "euler/runner/checkpoint/saver.hpp"

namespace euler {

// Saves the state where that is due, or where its hits are too many to read. Returns the rest of an
// error's message: what was found, or the command that prints it. Empty if nothing was done.
std::string save_or_tell(const Scope& scope, const RunOptions& options, const SearchState& state,
                         Saver& saver, bool was_interrupted);

}  // namespace euler
