// Answers the other ranks from a thread of its own, so that rank 0 can solve slices too without
// keeping them waiting.
#pragma once

#include <set>
#include <thread>

#include "euler/runner/ranks/messages.hpp"
#include "euler/runner/ranks/ranks.hpp"
#include "euler/runner/slice_queue.hpp"

namespace euler {

// If it is destroyed before finish(), the other ranks are left at work and the job must be aborted.
class Dispatcher {
 public:
  Dispatcher(Ranks& ranks, const Job& job, SliceQueue& queue);

  // Passes on the other ranks' notes, each text once, and throws a failure that cannot wait.
  void relay(const Observer& observer);

  // Throws a Disagreement that another rank has reported, if there is one.
  void relay_disagreement();

  // Returns when every rank has been told that there is no more to do.
  void finish(const Observer& observer);

 private:
  void serve(const std::stop_token& stop, const Job& job);
  void accept(int rank, Request request);
  void answer_waiting_ranks();
  void fail(const std::exception_ptr& failure, bool is_disagreement = false);

  // The thread's own.
  Ranks* ranks_;
  SliceQueue* queue_;
  std::map<int, u64> waiting_;  // how many candidates each wants
  std::set<std::string> noted_;
  int at_work_;

  std::mutex mutex_;  // for these three
  std::vector<std::string> notes_;
  std::exception_ptr failure_;
  bool has_disagreement_ = false;

  std::jthread thread_;  // last, so that it ends before the rest goes
};

}  // namespace euler
