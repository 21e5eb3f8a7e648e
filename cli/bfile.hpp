// A search's results as an OEIS b-file: lines "n a(n)" with n consecutive, and comments after "#".
#pragma once

#include "euler/cli/report.hpp"

namespace euler::cli {

class BFile {
 public:
  // Throws BadInput for a search whose answer is no sequence.
  BFile(const Problem& problem, std::optional<BigInt> offset);

  // For Observer::found. It passes over a list whose order is known only at the end.
  void write_found(const Domain& domain, std::span<const Hit> hits, const TextSink& write);

  // What write_found has not written. Throws BadInput if the report has an answer and no terms.
  void write_rest(const RunReport& report, const TextSink& write);

 private:
  void write_term(const BigInt& term, const TextSink& write);
  void write_candidate(const Domain& domain, u64 rank, const TextSink& write);
  void write_value(const Domain& domain, const Hit& hit, const TextSink& write);
  void write_least(const Domain& domain, std::vector<Hit> hits, const TextSink& write);

  Goal goal_;
  bool has_own_answer_;  // which need not be the winning candidate
  bool has_offset_;
  BigInt index_;  // of the next term
  bool has_terms_ = false;
};

}  // namespace euler::cli
