#include "euler/host/stopwatch.hpp"

#include <ctime>

namespace euler {
namespace {

double seconds_on(clockid_t clock) {
  timespec now{};
  clock_gettime(clock, &now);
  return static_cast<double>(now.tv_sec) + 1e-9 * static_cast<double>(now.tv_nsec);
}

}  // namespace

// A signal handler may call this.
double steady_seconds() { return seconds_on(CLOCK_MONOTONIC); }

double thread_seconds() { return seconds_on(CLOCK_THREAD_CPUTIME_ID); }

}  // namespace euler
