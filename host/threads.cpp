#include "euler/host/threads.hpp"

#include <pthread.h>

#include <atomic>
#include <condition_variable>
#include <cstdlib>
#include <list>
#include <mutex>
#include <thread>

#include "euler/host/errors.hpp"
#include "euler/host/host_info.hpp"

namespace euler {
namespace {

// One call of parallel_for.
struct Loop {
  const std::function<void(u64)>* task;
  u64 count;
  int vacancies;  // how many more of the pool's threads may join
  int helpers = 0;
  std::atomic<u64> next = 0;
  std::atomic<u64> first_failed = max_u64;
  std::exception_ptr failure{};
};

// OpenMP would do, but it ends the process with exit code 1 when it cannot start a thread, and that
// code means that a check disagreed.
class Pool {
 public:
  void run(Loop& loop) {
    std::unique_lock lock(mutex_);
    for (; started_ < loop.vacancies; ++started_) start_thread();
    open_.push_back(&loop);
    for (int i = 0; i < loop.vacancies; ++i) opened_.notify_one();
    take_part(loop, lock);
    left_.wait(lock, [&] { return loop.helpers == 0; });
  }

 private:
  void start_thread() {
    try {
      std::thread([this] { serve(); }).detach();
    } catch (const std::system_error& error) {
      throw CannotRun("cannot start more than " + std::to_string(started_ + 1) + " threads (" +
                      error.what() + "); ask for fewer with --threads");
    }
  }

  [[noreturn]] void serve() {
    std::unique_lock lock(mutex_);
    while (true) {
      opened_.wait(lock, [&] { return !open_.empty(); });
      Loop& loop = *open_.front();
      if (--loop.vacancies == 0) open_.pop_front();
      ++loop.helpers;
      take_part(loop, lock);
      if (--loop.helpers == 0) left_.notify_all();
    }
  }

  void take_part(Loop& loop, std::unique_lock<std::mutex>& lock) {
    lock.unlock();
    for (u64 i = loop.next++; i < loop.count && i < loop.first_failed; i = loop.next++) {
      try {
        (*loop.task)(i);
      } catch (...) {
        const std::scoped_lock failing(mutex_);
        if (i > loop.first_failed) continue;
        loop.first_failed = i;
        loop.failure = std::current_exception();
      }
    }
    lock.lock();
    open_.remove(&loop);
  }

  std::mutex mutex_;
  std::condition_variable opened_;
  std::condition_variable left_;
  std::list<Loop*> open_;
  int started_ = 0;
};

// Never destroyed, since its threads outlive main. A forked child has none of them, and would wait
// for ever to wake one, so it gets a pool of its own.
Pool& pool_of_this_process() {
  static Pool* pool = [] {
    pthread_atfork(nullptr, nullptr, [] { pool = new Pool; });
    return new Pool;
  }();
  return *pool;
}

}  // namespace

int available_threads() {
  constexpr long most = 1024;
  const char* chosen = std::getenv("OMP_NUM_THREADS");
  const long count = chosen == nullptr ? 0 : std::strtol(chosen, nullptr, 10);
  return count > 0 ? static_cast<int>(min(count, most)) : usable_cores();
}

void parallel_for(int threads, u64 count, const std::function<void(u64)>& task) {
  if (threads <= 1 || count <= 1) {
    for (u64 i = 0; i < count; ++i) task(i);
    return;
  }
  Loop loop{&task, count, static_cast<int>(min<u64>(threads, count)) - 1};
  pool_of_this_process().run(loop);
  if (loop.failure) std::rethrow_exception(loop.failure);
}

}  // namespace euler
