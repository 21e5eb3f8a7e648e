// What the runner may spend on the audits of a user's search. Its reference may be an interpreter,
// for which one candidate costs anything from 0.1 microseconds to a second, and the solver's own
// audit does most of the work. So windows and hits each live on a credit: a few milliseconds to
// start with, and then a share of the solver's time.
#pragma once

#include <algorithm>

#include "euler/common/integers.hpp"

namespace euler {

class SampleBudget {
 public:
  // What one audit cost.
  struct Bill {
    u64 ranks = 0;  // of the slice
    double solver_seconds = 0;
    u64 window = 0;
    double window_seconds = 0;  // with all else that the solver's audit computed on this thread
    double hit_seconds = 0;
  };

  bool is_first_audit() const { return solver_cost_ == 0; }
  bool knows_cost() const { return window_cost_ > 0; }
  void assume_cost(double seconds_a_rank) { window_cost_ = seconds_a_rank, latest_window_ = 16; }

  // 0 if the credit is spent and a candidate is costly. The last slice always has a window.
  u64 window_size(u64 ranks, bool is_last) const {
    if (!knows_cost()) return latest_window_;
    const double earned = window_share * solver_cost_ * static_cast<double>(ranks);
    const double seconds = earned + spendable(window_credit_, is_last);
    const double fitting = std::max(seconds, is_last ? 0.002 : 0.0002) / window_cost_;
    // A cache may have made the latest window quick, hence the bound on growth.
    const double most = 16 * static_cast<double>(latest_window_);
    return static_cast<u64>(std::clamp(fitting, seconds > 0 || is_last ? 1.0 : 0.0, most));
  }

  double hit_seconds(double solver_seconds, bool is_last) const {
    const double seconds = hit_share * solver_seconds + spendable(hit_credit_, is_last);
    return is_last ? std::max(seconds, 0.001) : seconds;
  }

  void pay(const Bill& bill) {
    // The first calls import modules and build tables, which says nothing of the later ones.
    const bool is_charged = !is_first_audit();
    solver_cost_ = std::max(bill.solver_seconds, 1e-9) / static_cast<double>(bill.ranks);
    if (!is_charged) return;
    window_credit_ += window_share * bill.solver_seconds - bill.window_seconds;
    hit_credit_ += hit_share * bill.solver_seconds - bill.hit_seconds;
    if (bill.window == 0) return;
    latest_window_ = bill.window;
    window_cost_ = std::max(bill.window_seconds, 1e-9) / static_cast<double>(bill.window);
  }

 private:
  static constexpr double window_share = 0.015;
  static constexpr double hit_share = 0.01;

  // The short slices with which a search begins must leave some for the others.
  static double spendable(double credit, bool is_last) {
    return is_last ? credit : std::min(credit, credit / 4);
  }

  double window_credit_ = 0.005;
  double hit_credit_ = 0.003;
  double solver_cost_ = 0;  // these two are seconds a rank
  double window_cost_ = 0;
  u64 latest_window_ = 4;
};

}  // namespace euler
