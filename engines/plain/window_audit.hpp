// Has the quick reference recompute a window of one batch after another. A card's are checked while
// it works.
#pragma once

#include <future>

#include "euler/engines/plain/audit_tools.hpp"
#include "euler/engines/plain/shortlist.hpp"
#include "euler/model/auditor.hpp"

namespace euler {

class WindowAudit {
 public:
  // A window has at most so many candidates, since each sends its trace to the host.
  static constexpr u64 most_traced = u64{1} << 17;

  WindowAudit(const AuditTools& tools, const Shortlist& shortlist)
      : tools_(&tools), shortlist_(&shortlist) {}
  WindowAudit(const WindowAudit&) = delete;
  WindowAudit& operator=(const WindowAudit&) = delete;
  ~WindowAudit() { abandon_background(); }

  // A slice that has no watched ranks gets a window, if only a small one.
  void begin(Range watched);
  void earn(double seconds, double worked_seconds);

  // Before a batch's launches. The window is empty if none is due.
  Range draw(Range batch);

  // After them. If they have watched the window for it, it takes their digest out of `folded`.
  void check(const FoldJob& job, u32 first_rung, bool is_watched, Folded& folded);

  // Throws Disagreement. Returns candidates that the reference could not follow.
  std::vector<WindowSample> conclude(Auditor& auditor, const Slice& slice, const Result& ours);

  // That the reference took, on all its threads.
  double rank_seconds() const { return rank_seconds_; }

 private:
  Folded search_alone(const FoldJob& job, u32 first_rung, Range ranks) const;
  void check_what_is_kept(const FoldJob& job, u32 first_rung, Range window);
  Range draw_from(Range batch, u64 size);
  bool is_due() const;
  void abandon_background();
  void collect_background();
  void cut_background_short();

  const AuditTools* tools_;
  const Shortlist* shortlist_;
  u64 draws_ = 0;
  Range batch_;
  Range window_;
  double batch_seconds_ = 0;
  u32 spare_checks_ = 5;  // of what is kept, for a card's long batches that get no window
  bool is_owed_ = false;
  std::vector<CheckedWindow> checked_;
  std::atomic<bool> stop_ = false;
  std::future<CheckedWindow> background_;
  // It waits for the slice's own window, since a fault there is narrowed down to one candidate.
  std::exception_ptr failure_;
  double rank_seconds_ = 1e-9;
  bool has_timed_reference_ = false;
  u64 widest_ = 16;        // in candidates
  double credit_ = 0.002;  // in seconds
  double owed_candidates_ = 0;
  double rest_seconds_ = 0;
  double rested_seconds_ = 0;
};

}  // namespace euler
