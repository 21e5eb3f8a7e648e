// A run's results, for people and for programs. A list of hits may be far larger than the memory,
// so these write their text piece by piece.
#pragma once

#include <span>
#include <string_view>

#include "euler/runner/run.hpp"

namespace euler::cli {

struct FormatArguments;

using TextSink = std::function<void(std::string_view)>;

void write_report(const Problem& problem, const RunReport& report, const TextSink& write);

// One line.
void write_json(const Problem& problem, const RunReport& report, const TextSink& write);

// The bare answer, or "none".
void write_answer(const RunReport& report, const TextSink& write);

// One of these three, as --json or --quiet asks.
void write_in_format(const FormatArguments& format, const Problem& problem, const RunReport& report,
                     const TextSink& write);

// Whether the answer leaves out hits that the search kept, as it does all records but the last.
bool has_hits_beyond_answer(const Problem& problem, const RunReport& report);

// Several runs as one table.
std::string summary_text(std::span<const Problem> problems, std::span<const RunReport> reports);

// A candidate's numbers, with this mark between them.
std::string numbers_text(const Domain& domain, u64 rank, char separator);

// One line for each: the candidate's numbers, then its score.
std::string table_rows(const Domain& domain, std::span<const Hit> rows, char separator);

}  // namespace euler::cli
