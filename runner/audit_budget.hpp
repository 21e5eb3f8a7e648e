#pragma once

#include <algorithm>

namespace euler {

// Sizes the windows of a built-in problem so that audits take about 3% of a long search, however
// many windows a solver checks and however wrong the reference's estimated cost is.
class AuditBudget {
 public:
  explicit AuditBudget(int threads) : longest_(usual * threads) {}

  // One core's time for the reference on a window.
  double window_seconds() const { return window_seconds_; }

  void took(double solver_seconds, double audit_seconds) {
    // The short slices with which a search begins say nothing about the long ones.
    if (solver_seconds < 0.2) return;
    const double fitting = window_seconds_ * share * solver_seconds / audit_seconds;
    // An audit's fixed costs must not squeeze its windows to nothing.
    window_seconds_ = std::clamp(fitting, usual / 8, longest_);
  }

 private:
  static constexpr double usual = 0.02;
  static constexpr double share = 0.03;

  double longest_;
  double window_seconds_ = usual;
};

}  // namespace euler
