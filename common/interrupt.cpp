#include "euler/common/interrupt.hpp"

#include <atomic>
#include <csignal>

#include "euler/common/errors.hpp"

namespace euler {
namespace {

std::atomic<bool> interrupted = false;

// A second Ctrl-C ends the program at once, for work that never looks at the flag.
void on_signal(int signal) {
  interrupted = true;
  if (signal == SIGINT) std::signal(SIGINT, SIG_DFL);
}

}  // namespace

void catch_interrupts() {
  std::signal(SIGINT, on_signal);
  std::signal(SIGTERM, on_signal);
}

void stop_if_interrupted() {
  if (interrupted) throw Interrupted();
}

}  // namespace euler
