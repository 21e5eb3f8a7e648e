// The GIL may change hands in the middle of a call. But a search's Host, the user's caches and
// sympy's tables are not made for two threads, so one card's call must end before another's begins.
#pragma once

#include <Python.h>

#include <chrono>
#include <functional>
#include <mutex>

namespace euler::python {

// The thread that makes it is the caller's. Only that one can get signals.
class TurnAtPython {
 public:
  bool is_callers() const { return PyThread_get_thread_ident() == caller_; }

  // The turn lasts as long as the lock. Without the GIL, unless this thread has the turn.
  std::unique_lock<std::recursive_timed_mutex> take(const std::function<void()>& while_waiting) {
    std::unique_lock lock(mutex_, std::defer_lock);
    while (!lock.try_lock_for(std::chrono::milliseconds(20))) while_waiting();
    return lock;
  }

 private:
  unsigned long caller_ = PyThread_get_thread_ident();
  std::recursive_timed_mutex mutex_;
};

}  // namespace euler::python
