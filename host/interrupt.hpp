// Ctrl-C. The signal only sets a flag, and the work looks at it between launches. Work that does
// not look in time, such as a user's endless loop, is cut short by a thread of its own.
#pragma once

#include <functional>
#include <stop_token>
#include <string>

namespace euler {

// Handles SIGINT and SIGTERM from here on.
void catch_interrupts();

// Throws Interrupted if one has arrived.
void stop_if_interrupted();

// From here on, this thread takes a request to stop as it would Ctrl-C.
void interrupt_this_thread_at(std::stop_token stop);

// How long the work has to stop by itself. By default it is short enough to end within a second.
void allow_for_stopping(double seconds);

// While it lives, a process that is cut short first calls `rescue`, from another thread, and prints
// what that returns. One at a time.
class Rescue {
 public:
  explicit Rescue(std::function<std::string()> rescue);
  Rescue(const Rescue&) = delete;
  Rescue& operator=(const Rescue&) = delete;
  ~Rescue();

  // What to print if the process is cut short after the rescue has been done, and is gone.
  static void leave_word(const std::string& word);
};

}  // namespace euler
