#pragma once

namespace euler {

// Seconds on a clock that never goes back.
double steady_seconds();

// The processor time that the calling thread has had.
double thread_seconds();

class Stopwatch {
 public:
  Stopwatch() : start_(steady_seconds()) {}
  double seconds() const { return steady_seconds() - start_; }

 private:
  double start_;
};

}  // namespace euler
