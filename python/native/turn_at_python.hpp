// The GIL may change hands in the middle of a call. But a search's Host, the user's caches and
// sympy's tables are not made for two threads, so one card's call must end before another's begins.
#pragma once

#include <Python.h>

#include <atomic>
#include <chrono>
#include <functional>
#include <memory>
#include <mutex>

namespace euler::python {

// The thread that makes it is the caller's. Only that one can get signals.
class TurnAtPython {
 public:
  bool is_callers() const { return PyThread_get_thread_ident() == caller_; }

  // The turn lasts as long as what this returns. Without the GIL, unless this thread has the turn.
  auto take(const std::function<void()>& while_waiting) {
    while (!mutex_.try_lock_for(std::chrono::milliseconds(20))) while_waiting();
    const auto give_up = [before =
                              holder_.exchange(PyThread_get_thread_ident())](TurnAtPython* turn) {
      turn->holder_ = before;
      turn->mutex_.unlock();
    };
    return std::unique_ptr<TurnAtPython, decltype(give_up)>(this, give_up);
  }

  // Ends a call of another thread, which may be in the user's endless loop. With the GIL.
  void interrupt_other() const {
    if (const unsigned long holder = holder_; holder != 0 && holder != caller_)
      PyThreadState_SetAsyncExc(holder, PyExc_KeyboardInterrupt);
  }

 private:
  unsigned long caller_ = PyThread_get_thread_ident();
  std::atomic<unsigned long> holder_ = 0;
  std::recursive_timed_mutex mutex_;
};

}  // namespace euler::python
