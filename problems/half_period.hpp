// The continued fraction of a square root, for problems 64 and 66. What is left to expand is always
// (sqrt(n) + P) / Q. The period is symmetric: in its middle Q repeats if it is odd, and else P.
#pragma once

#include "euler/common/roots.hpp"

namespace euler {

// The expansion of a root up to the middle of its period. A square counts as even.
class HalfPeriod {
 public:
  HalfPeriod() = default;

  // Domain: n < 2^62.
  EULER_HD explicit HalfPeriod(u64 n)
      : root_(static_cast<u32>(isqrt(n))),
        p_(root_),
        q_(static_cast<u32>(n - u64{root_} * root_)),
        finished_(q_ <= 1) {}

  EULER_HD bool finished() const { return finished_; }
  EULER_HD bool is_odd() const { return q_ == previous_q_; }

  // Returns the next term. Q follows from the Q two steps back, which saves a division. That sum
  // may wrap on the way; its result fits. Domain: not finished.
  EULER_HD u32 step() {
    const u32 term = (root_ + p_) / q_;
    const u32 p = term * q_ - p_;
    const u32 q = previous_q_ + term * (p_ - p);
    finished_ = p == p_ || q == q_;
    p_ = p;
    previous_q_ = q_;
    q_ = q;
    return term;
  }

 private:
  u32 root_ = 0;
  u32 p_ = 0;
  u32 q_ = 0;
  u32 previous_q_ = 1;
  bool finished_ = true;
};

}  // namespace euler
