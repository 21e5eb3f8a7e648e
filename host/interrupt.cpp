#include "euler/host/interrupt.hpp"

#include <semaphore.h>
#include <unistd.h>

#include <atomic>
#include <cmath>
#include <csignal>
#include <cstdio>
#include <mutex>
#include <thread>

#include "euler/host/deadline.hpp"
#include "euler/host/errors.hpp"
#include "euler/host/stopwatch.hpp"

namespace euler {
namespace {

constexpr double never = HUGE_VAL;

std::atomic<double> interrupted_at = never;
std::atomic<double> deadline = never;
std::atomic<double> grace_seconds = 0.5;
sem_t signalled;
thread_local std::stop_token stop_of_this_thread;

// Never destroyed, since the guard may need it while the program exits.
struct LastActs {
  std::mutex mutex;
  std::function<std::string()> rescue;
  std::string word = Interrupted().what();
};

LastActs& last_acts() {
  static LastActs& acts = *new LastActs;
  return acts;
}

// A later Ctrl-C ends even a rescue. One that follows on the heels of the first is an echo:
// timeout(1) signals the process and then its whole group.
void on_signal(int signal) {
  const double now = steady_seconds();
  double first = never;
  if (interrupted_at.compare_exchange_strong(first, now)) {
    sem_post(&signalled);
  } else if (signal == SIGINT && now - first > 1) {
    std::signal(SIGINT, SIG_DFL);
    std::raise(SIGINT);
  }
}

void guard() {
  while (sem_wait(&signalled) != 0) continue;
  std::this_thread::sleep_for(std::chrono::duration<double>(grace_seconds));
  LastActs& acts = last_acts();
  const std::scoped_lock lock(acts.mutex);
  const std::string word = acts.rescue ? acts.rescue() : acts.word;
  std::fprintf(stderr, "%sstopped: %s\n", isatty(STDERR_FILENO) != 0 ? "\r\x1b[K" : "",
               word.c_str());
  std::_Exit(Interrupted().exit_code());
}

}  // namespace

void catch_interrupts() {
  sem_init(&signalled, 0, 0);
  std::thread(guard).detach();
  std::signal(SIGINT, on_signal);
  std::signal(SIGTERM, on_signal);
}

void stop_if_interrupted() {
  if (interrupted_at != never || stop_of_this_thread.stop_requested()) throw Interrupted();
  if (const double end = deadline; end != never && steady_seconds() >= end) throw OutOfTime();
}

void interrupt_this_thread_at(std::stop_token stop) { stop_of_this_thread = std::move(stop); }

void allow_for_stopping(double seconds) { grace_seconds = seconds; }

Rescue::Rescue(std::function<std::string()> rescue) {
  const std::scoped_lock lock(last_acts().mutex);
  last_acts().rescue = std::move(rescue);
}

Rescue::~Rescue() {
  const std::scoped_lock lock(last_acts().mutex);
  last_acts().rescue = nullptr;
}

void Rescue::leave_word(const std::string& word) {
  const std::scoped_lock lock(last_acts().mutex);
  last_acts().word = word;
}

Deadline::Deadline(double seconds) { deadline = steady_seconds() + seconds; }

Deadline::~Deadline() { deadline = never; }

}  // namespace euler
