// A finished run, for people and for programs.
#pragma once

#include <span>
#include <string>

#include "euler/runner/run.hpp"

namespace euler::cli {

std::string report_text(const Problem& problem, const RunReport& report);

// One line.
std::string report_json(const Problem& problem, const RunReport& report);

// Several runs as one table.
std::string summary_text(std::span<const Problem> problems, std::span<const RunReport> reports);

}  // namespace euler::cli
