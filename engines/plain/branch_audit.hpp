// Compares examples of each branch that the real launches took (see branch_watch.hpp), and of the
// candidates that survived the stages of a tuned search.
#pragma once

#include "euler/engines/plain/audit_tools.hpp"
#include "euler/engines/plain/branch_sampler.hpp"
#include "euler/model/auditor.hpp"

namespace euler {

class BranchAudit {
 public:
  explicit BranchAudit(const AuditTools& tools);

  bool has_branches() const { return !branches_.empty(); }
  void begin(Range watched);

  // Time for the quick reference, and for the definition's last word.
  void earn(double quick_seconds, double last_word_seconds);

  // Before a batch's launches, and after them.
  WantedBranches wanted() { return sampler_.start(); }
  void take_examples(const FoldJob& job, u32 first_rung, bool is_shortened);

  // The last word compares the examples that were kept for it, and these. Throws Disagreement.
  void conclude(Auditor& auditor, const std::vector<WindowSample>& more);

 private:
  std::vector<u64> some_survivors(const Strips& strips, u64 most);
  std::vector<WindowSample> evaluate(const FoldJob& job, u32 first_rung,
                                     const std::vector<u64>& ranks);

  const AuditTools* tools_;
  std::vector<std::string> branches_;
  std::vector<bool> is_compared_;
  BranchSampler sampler_;
  Buffer<u64> listed_;
  u64 draws_ = 0;

  double branch_credit_ = 0;
  double example_seconds_ = 1e-6;  // that the quick reference took
  u64 most_examples_ = 16;
  u64 examples_compared_ = 0;

  std::vector<WindowSample> examples_;
  std::vector<double> next_example_at_;  // by now(), for each branch
  double example_credit_ = 0;
};

}  // namespace euler
