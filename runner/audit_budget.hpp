#pragma once

#include <algorithm>

namespace euler {

// Sizes audit windows so that audits take about 3% of a long search, however many windows a solver
// checks and however wrong the reference's estimated cost is.
class AuditBudget {
 public:
  // An interpreter has no other threads to hide a window's time, and a quick reference does most of
  // its work. So its windows are short, but for the last.
  explicit AuditBudget(int threads, bool is_interpreted = false)
      : share_(is_interpreted ? 0.015 : 0.03),
        shortest_(usual / (is_interpreted ? 16 : 8)),
        longest_(usual * (is_interpreted ? 2 : threads)),
        last_(is_interpreted ? usual / 2 : 0),
        window_seconds_(is_interpreted ? shortest_ : usual) {}

  // One core's time for the reference on a window.
  double window_seconds(bool is_last = false) const {
    return is_last ? std::max(window_seconds_, last_) : window_seconds_;
  }

  void took(double solver_seconds, double audit_seconds) {
    // The short slices with which a search begins say nothing about the long ones.
    if (solver_seconds < 0.2) return;
    const double fitting = window_seconds_ * share_ * solver_seconds / audit_seconds;
    // An audit's fixed costs must not squeeze its windows to nothing.
    window_seconds_ = std::clamp(fitting, shortest_, longest_);
  }

 private:
  static constexpr double usual = 0.02;

  double share_;
  double shortest_;
  double longest_;
  double last_;
  double window_seconds_;
};

}  // namespace euler
