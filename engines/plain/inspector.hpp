// The audit of a user's search. docs/reference/verification.md says what it compares, and why.
//
// It gathers its evidence batch by batch, while the sieves that the real launch read are still
// there, and in the integers that the real launch used.
#pragma once

#include <future>

#include "euler/common/spot_checks.hpp"
#include "euler/engines/plain/branch_sampler.hpp"
#include "euler/engines/plain/launcher.hpp"
#include "euler/engines/plain/window_check.hpp"
#include "euler/engines/plain/window_planner.hpp"
#include "euler/host/stopwatch.hpp"
#include "euler/model/auditor.hpp"

namespace euler {

class Inspector {
 public:
  Inspector(Device& device, const Function& function, FoldLauncher& launcher,
            const WindowPlanner& planner, const Domain& domain, const Goal& goal);
  Inspector(const Inspector&) = delete;
  Inspector& operator=(const Inspector&) = delete;
  ~Inspector();

  void begin(const Slice& slice);

  // Tells the job of a batch what to watch.
  void prepare(FoldJob& job, Range batch);

  // After the job's launches. It takes what is its own out of `folded`, and returns the seconds
  // that it needed. Throws Disagreement.
  double inspect(const FoldJob& job, u32 first_rung, Range batch, Folded& folded);

  void audit(Auditor& auditor, const Slice& slice, const Tally& tally);

 private:
  double now() const { return steady_seconds() - device_->setup_seconds; }
  void check_window(const FoldJob& job, u32 first_rung, Folded& folded);
  void abandon_background();
  void collect_background();
  void cut_background_short();
  Range draw_window(Range batch);
  void require_facts() const;
  Folded launch(FoldJob job, const Strips& strips, Pass pass, Keep keep = Keep::values) const;
  Folded trace(const FoldJob& job, Range ranks, u32 first_rung) const;
  std::vector<Sample> evaluate(const FoldJob& job, u32 first_rung, const std::vector<u64>& ranks);
  void take_examples(const FoldJob& job, u32 first_rung);
  void compare(const Sample& sample) const;
  void compare_samples(Auditor& auditor);
  void compare_hits(Auditor& auditor, const std::vector<Hit>& hits) const;
  void compare_examples(Auditor& auditor);
  void compare_results(const Slice& slice, const Result& ours) const;

  Device* device_;
  const Function* function_;
  FoldLauncher* launcher_;
  const WindowPlanner* planner_;
  WindowCheck check_;
  Range watched_;
  u64 draws_ = 0;

  // The windows for the quick reference. A card's are checked while it works.
  Range window_;
  std::vector<CheckedWindow> checked_;
  std::atomic<bool> stop_ = false;
  std::future<CheckedWindow> background_;
  std::exception_ptr failure_;
  double rank_seconds_ = 1e-9;    // that the reference took
  u64 widest_ = 16;               // in candidates
  double window_credit_ = 0.002;  // in seconds
  double working_since_ = 0;      // by now()

  // For the definition's last word, which for Python is CPython.
  std::vector<Sample> samples_;
  std::vector<Sample> examples_;
  std::vector<double> next_example_at_;  // by now(), for each branch
  double example_credit_ = 0;

  std::vector<std::string> branches_;
  std::vector<bool> is_compared_;
  BranchSampler sampler_;
  Buffer<u64> listed_;
  double branch_credit_ = 0;
  double example_seconds_ = 1e-6;  // that the quick reference took
  u64 most_examples_ = 16;
  u64 examples_compared_ = 0;

  Buffer<u64> findings_;
  std::array<bool, Ladder::count> is_in_use_{};
};

}  // namespace euler
