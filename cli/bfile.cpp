#include "euler/cli/bfile.hpp"

#include <algorithm>

#include "euler/cli/output.hpp"
#include "euler/host/text.hpp"

namespace euler::cli {

std::string numbers_text(const Domain& domain, u64 rank, char separator) {
  if (domain.rank_is_candidate()) return std::to_string(rank);
  const Candidate candidate = candidate_at(domain, rank);
  std::string numbers;
  for (u32 i = 0; i < candidate.size; ++i) {
    if (i > 0) numbers += separator;
    numbers += to_string(candidate[i]);
  }
  return numbers;
}

std::string table_rows(const Domain& domain, std::span<const Hit> rows, char separator) {
  std::string lines;
  for (const Hit& row : rows) {
    lines.append(numbers_text(domain, row.candidate, separator)).append(1, separator);
    lines.append(to_string(row.score)).append(1, '\n');
  }
  return lines;
}

BFile::BFile(const Problem& problem, std::optional<BigInt> offset)
    : goal_(problem.keep),
      has_own_answer_(problem.answer != nullptr),
      has_offset_(offset.has_value()),
      index_(offset.value_or(1)) {
  if (!goal_.is_total() && problem.has_candidates()) return;
  std::string advice = "--quiet prints it";
  if (problem.reference.is_interpreted()) advice += ", and 'hits' or 'values' lists its terms";
  if (!problem.value.name.empty()) advice += ", and 'table --bfile' the value of each candidate";
  throw BadInput(text("a b-file holds a sequence, and the answer of ", problem.id,
                      " is one number; ", advice));
}

void BFile::write_found(const Domain& domain, std::span<const Hit> hits, const TextSink& write) {
  if (goal_ == Keep::least) return;
  for (const Hit& hit : hits) {
    if (goal_ == Keep::values) {
      write_value(domain, hit, write);
    } else {
      write_candidate(domain, hit.candidate, write);
    }
  }
}

void BFile::write_rest(const RunReport& report, const TextSink& write) {
  const std::vector<Hit>& hits = report.state.result.hits;
  if (goal_.is_list() && report.by_shortcut) {
    throw BadInput(
        "the tuned method kept only the answer, which --quiet prints; for the terms, run with "
        "--algorithm plain --bfile");
  }
  if (goal_ == Keep::least) return write_least(report.domain, hits, write);
  if (goal_.is_list() || !report.answer.text) return;
  if (has_own_answer_ || report.by_shortcut)
    return write_term(BigInt::parse(*report.answer.text).value(), write);
  write_found(report.domain, hits, write);
}

void BFile::write_term(const BigInt& term, const TextSink& write) {
  write(text(index_++, " ", term, "\n"));
  has_terms_ = true;
}

// A list of tuples is what the OEIS calls a table, read by rows.
void BFile::write_candidate(const Domain& domain, u64 rank, const TextSink& write) {
  if (domain.rank_is_candidate()) return write_term(rank, write);
  if (!has_terms_ && domain.size > 1)
    write(text("# Read by rows: each candidate gives ", domain.size, " terms in turn.\n"));
  const Candidate candidate = candidate_at(domain, rank);
  for (u32 i = 0; i < candidate.size; ++i) write_term(candidate[i], write);
}

// Consecutive candidates are their own indices. Any others are counted.
void BFile::write_value(const Domain& domain, const Hit& hit, const TextSink& write) {
  if (!has_terms_) {
    const bool are_consecutive =
        domain.kind == Domain::Kind::naturals ||
        (domain.kind == Domain::Kind::progression && domain.axes[0].step == 1);
    if (are_consecutive && !has_offset_) {
      index_ = candidate_at(domain, hit.candidate)[0];
    } else {
      write(text("# The values in the order of their candidates; a(", index_, ") is that of ",
                 candidate_text(domain, hit.candidate), ".\n"));
    }
  }
  write_term(hit.score, write);
}

// A b-file has no gaps, so its terms end at the first value that is missing.
void BFile::write_least(const Domain& domain, std::vector<Hit> hits, const TextSink& write) {
  if (hits.empty()) return;
  std::ranges::sort(hits, std::less(), &Hit::score);
  const BigInt step = goal_.values ? goal_.values->step : 1;
  BigInt value = hits.front().score;
  if (step == 1 && domain.size == 1 && !has_offset_) {
    index_ = value;
  } else {
    // A term keeps its index when a longer search finds a value before it.
    if (goal_.values) index_ += (value - goal_.values->first) / step * domain.size;
    write(text("# The least candidates for the values ", value, ", ", value + step, ", ...\n"));
  }
  auto hit = hits.begin();
  for (; hit != hits.end() && hit->score == value; ++hit, value += step)
    write_candidate(domain, hit->candidate, write);
  if (hit == hits.end()) return;

  const std::string gap = text("the terms end before the value ", value, ", which was not found");
  print_message("note", gap + "; the later values follow as comments");
  write("# Here " + gap + ". Later values, and their least candidates:\n");
  for (; hit != hits.end(); ++hit)
    write(text("# ", hit->score, " ", numbers_text(domain, hit->candidate, ' '), "\n"));
}

}  // namespace euler::cli
