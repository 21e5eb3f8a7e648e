#include "euler/common/interrupt.hpp"

#include <atomic>
#include <chrono>
#include <csignal>

#include "euler/common/deadline.hpp"
#include "euler/common/errors.hpp"

namespace euler {
namespace {

using Clock = std::chrono::steady_clock;
constexpr Clock::time_point never = Clock::time_point::max();

std::atomic<bool> interrupted = false;
std::atomic<Clock::time_point> deadline = never;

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
  if (const Clock::time_point end = deadline; end != never && Clock::now() >= end)
    throw OutOfTime();
}

Deadline::Deadline(double seconds) {
  deadline =
      Clock::now() + std::chrono::round<Clock::duration>(std::chrono::duration<double>(seconds));
}

Deadline::~Deadline() { deadline = never; }

}  // namespace euler
