// The names of the files that we keep in the user's state folder.
#pragma once

#include "euler/host/files.hpp"
#include "euler/runner/scope.hpp"

namespace euler {

// An automatic checkpoint is named BUILD + REQUEST. Only the same request finds it again: a run for
// a second opinion, or for a stricter check, must not inherit the work of another.
std::string build_name(const std::string& problem, const std::string& fingerprint);
std::string request_name(const Scope& scope, const RunOptions& options);

// Where a disagreement of this function, or else of this built-in problem, is put on record.
std::string record_name(const std::string& problem, const std::string& fingerprint);

// The files whose names begin and end so, the newest first.
std::vector<files::Path> files_named(const files::Path& folder, const std::string& beginning,
                                     const std::string& ending);

}  // namespace euler
