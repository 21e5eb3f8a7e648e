// Compares a solver with the reference, and keeps count of what was compared.
#pragma once

#include <cmath>
#include <string>

#include "euler/host/errors.hpp"
#include "euler/host/text.hpp"
#include "euler/model/solver.hpp"

namespace euler {

// Throws a Disagreement, whose message is the parts joined, unless the check holds.
template <class... Parts>
void require(bool holds, const Parts&... message) {
  if (!holds) throw Disagreement(text(message...));
}

// Every check throws Disagreement when it fails.
class Auditor {
 public:
  // The draws depend on the seed alone. `window_size` candidates cost the reference a few
  // hundredths of a second.
  Auditor(Solver& solver, Solver& reference, const Domain& domain, Goal goal, u64 seed,
          u64 window_size)
      : solver_(&solver),
        reference_(&reference),
        domain_(domain),
        goal_(goal),
        state_(seed),
        window_size_(window_size) {}

  // A number in [0, bound). Domain: bound > 0.
  u64 draw(u64 bound);

  Range draw_window(Range within);
  u64 window_size() const { return window_size_; }

  // What the reference finds in a window.
  Result expected(Range window) const { return reference_->search({.range = window}).result; }

  // Compares what the real launches made of slice.watched: the digest, and the hits there.
  void compare_watched(const Slice& slice, const Tally& tally);

  // What the reference found in that window.
  const Result& expected_in_watched() const { return in_watched_; }

  // Has both sides solve the window on its own, and compares results and digests.
  void compare_window(Range window) { compare_window(*solver_, window); }
  void compare_window(Solver& solver, Range window);

  // A drawn window is unlikely to hold the one hit of a search, so this takes its surroundings.
  void compare_around_hits(Range range, const Result& result);

  // Has the reference recompute the score of each hit, or of the last and a sample of a long list.
  // It begins no further one after so many seconds.
  void recompute_hits(const Result& result, double seconds = HUGE_VAL);

  // Enters a solver's own check in the report.
  void record(const std::string& what, u64 count);

  const Coverage& coverage() const { return coverage_; }

 private:
  void record_window(const Tally& expected);

  Solver* solver_;
  Solver* reference_;
  Domain domain_;
  Goal goal_;
  u64 state_;
  u64 window_size_;
  Result in_watched_;
  Coverage coverage_;
};

}  // namespace euler
