// The audit of a user's search. docs/reference/verification.md says what it compares, and why.
//
// It gathers its evidence batch by batch, while the sieves that the real launch read are still
// there, and in the integers that the real launch used.
#pragma once

#include "euler/engines/plain/branch_audit.hpp"
#include "euler/engines/plain/pause_audit.hpp"
#include "euler/engines/plain/window_audit.hpp"

namespace euler {

class Inspector {
 public:
  Inspector(Device& device, const Function& function, FoldLauncher& launcher,
            const Shortlist& shortlist, const Domain& domain, const Goal& goal);

  void begin(const Slice& slice);

  // Where the launches report a fact that is broken; see common/spot_checks.hpp.
  u64* findings() { return findings_.data(); }

  // Tells the job of a batch what to watch. `whole` has its ranks, unless it is shortened.
  void prepare(FoldJob& job, Range whole);

  // After the job's launches. It takes what is its own out of `folded`, and returns the seconds
  // that it needed. Throws Disagreement.
  double inspect(const FoldJob& job, u32 first_rung, Range whole, Folded& folded);

  void audit(Auditor& auditor, const Slice& slice, const Tally& tally);

 private:
  void require_facts() const;
  void take_samples(const FoldJob& job, Range ranks, u32 first_rung);
  void compare_samples(Auditor& auditor);
  void compare_hits(Auditor& auditor, const std::vector<Hit>& hits) const;

  AuditTools tools_;
  const Shortlist* shortlist_;
  WindowAudit windows_;
  BranchAudit branches_;
  PauseAudit pauses_;
  double working_since_ = 0;  // by now()

  Range watched_;
  std::vector<WindowSample> samples_;  // of the watched candidates

  Buffer<u64> findings_;
  std::array<bool, Ladder::count> is_in_use_{};
};

}  // namespace euler
