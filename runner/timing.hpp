// Where a run's time went.
#pragma once

#include "euler/gpu/device.hpp"
#include "euler/host/stopwatch.hpp"

namespace euler {

struct Timing {
  double setup_seconds = 0;   // context creation and module loading
  double kernel_seconds = 0;  // part of `seconds`
  double seconds = 0;         // all else: tables, transfers, kernels, merging

  Timing& add(const Timing& other, double weight = 1) {
    setup_seconds += weight * other.setup_seconds;
    kernel_seconds += weight * other.kernel_seconds;
    seconds += weight * other.seconds;
    return *this;
  }
};

struct Timings {
  Timing solver;
  Timing plain;                  // as a second opinion, at level `full`
  double reference_seconds = 0;  // at level `sampled`, the audits

  void add(const Timings& other, double weight = 1) {
    solver.add(other.solver, weight);
    plain.add(other.plain, weight);
    reference_seconds += weight * other.reference_seconds;
  }
};

// A stopwatch that keeps a device's set-up apart. All of the runner's times are read from one.
class Meter {
 public:
  explicit Meter(const Device& device) : device_(&device), start_(now()) {}

  Timing read() const { return now().add(start_, -1); }
  double seconds() const { return read().seconds; }

 private:
  Timing now() const {
    const double setup = device_->setup_seconds;
    return {setup, device_->kernel_seconds, steady_seconds() - setup};
  }

  const Device* device_;
  Timing start_;
};

}  // namespace euler
