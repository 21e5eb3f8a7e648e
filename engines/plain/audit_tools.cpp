#include "euler/engines/plain/audit_tools.hpp"

#include "euler/model/auditor.hpp"

namespace euler {

Folded AuditTools::launch(FoldJob job, const Strips& strips, Pass pass, Keep keep) const {
  job.strips = strips;
  job.keep = keep;
  job.bar = first_bar(keep);
  job.long_scores.bar = nullptr;
  job.wanted = {};
  job.watched = {};
  job.compared = {};
  job.branches = {};
  job.windows.misses = nullptr;
  return launcher->run(job, pass).value();
}

void AuditTools::compare(const WindowSample& sample) const {
  const Candidate candidate = candidate_at(check.domain, sample.rank);
  const char* who = function->is_interpreted() ? "CPython" : "the definition in big integers";
  try {
    if (sample.trace)
      require_same_trace(check.domain, sample.rank, *sample.trace, function->trace(candidate), who);
    if (!sample.score) return;
    require_same_score(check.domain, sample.rank, *sample.score,
                       function->second_opinion(candidate).score);
  } catch (const ArithmeticFault& fault) {
    throw Disagreement(text("the solver has a value for ",
                            candidate_text(check.domain, sample.rank), ", where ", who,
                            " has a fault: ", fault.what()));
  }
}

}  // namespace euler
