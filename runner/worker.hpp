// Solves and audits one slice at a time on this machine, and knows how large a slice it wants next.
#pragma once

#include "euler/host/pacer.hpp"
#include "euler/model/auditor.hpp"
#include "euler/runner/audit_budget.hpp"
#include "euler/runner/machine.hpp"
#include "euler/runner/sample_budget.hpp"
#include "euler/runner/scope.hpp"
#include "euler/runner/timing.hpp"

namespace euler {

// What one rank ran on, and how much it did.
struct RankShare {
  bool on_gpu = false;
  std::string device_name{};
  int threads = 1;
  u64 candidates = 0;
  int ordinal = 0;  // of a card
};

struct SliceReport {
  Range range;
  Tally solver{};
  // At level `full`. They are compared only once all earlier slices are merged, since which hits
  // count depends on those.
  std::optional<Tally> plain{};
  std::optional<Tally> reference{};
  Coverage audited{};  // at level `sampled`
  Timings timings{};
  double seconds = 0;  // in all
  RankShare share{};

  // Set if the range was cut short, since the candidate that follows it has this fault.
  std::string fault{};

  Verify level() const {
    return reference ? Verify::full : audited.empty() ? Verify::off : Verify::sampled;
  }
};

// How slices are to be solved and checked. Rank 0 decides it for all.
struct Orders {
  Algorithm algorithm = Algorithm::tuned;
  Verify verify = Verify::off;   // not `automatic`
  double most_full_seconds = 0;  // see Level
  u64 seed = 0;
  double save_interval = 0;  // slices are sized by it
};

class Worker {
 public:
  Worker(const Scope& scope, Orders orders, Machine& machine, Observer observer);

  u64 wanted() const;
  bool sliceable() const { return least_slice(0) != max_u64; }

  // Chooses the slice's watched window itself, and may do only its beginning. Throws Disagreement
  // if an audit fails.
  SliceReport solve(Slice slice);

  // Throws Disagreement unless the report's tallies cover its range and agree with each other.
  // `before` is the merged result of all that precedes it.
  void check(const SliceReport& report, const Result& before);

 private:
  bool is_interpreted() const { return scope_->problem->reference.is_interpreted(); }
  bool verifies_in_full() const {
    return orders_.verify == Verify::full && full_seconds_ < orders_.most_full_seconds;
  }

  u64 least_slice(u64 begin) const;
  void build_solvers();
  SliceReport solve_up_to_fault(Slice slice);
  bool is_last(Range slice) const { return slice.end == scope_->ranks.end; }
  u64 choose_window_size(Range slice);
  Range choose_window(Auditor& auditor, Range slice) const;
  void audit(Auditor& auditor, const Slice& slice, const SliceReport& report);
  SliceReport solve_on_device(Slice slice);
  void solve_in_full(Slice& slice, SliceReport& report);
  void solve_and_audit(Slice& slice, SliceReport& report);
  Tally search(Solver& solver, const Slice& slice, Timing& timing);

  const Scope* scope_;
  Orders orders_;
  Machine* machine_;
  Observer observer_;
  const Device* device_ = nullptr;  // for which the solvers were built
  std::unique_ptr<Solver> solver_;
  std::unique_ptr<Solver> plain_;
  std::unique_ptr<Solver> reference_;
  std::unique_ptr<Solver> reference_on_one_thread_;  // to time it
  double slice_seconds_;                             // aimed at
  Pacer pacer_;
  u64 latest_end_;              // about where the next slice will begin
  AuditBudget audit_budget_;    // for a built-in problem
  SampleBudget sample_budget_;  // for a user's search
  double full_seconds_ = 0;

  Timings unreported_;  // building the solvers counts towards the next slice
};

}  // namespace euler
