// Answers the other ranks from a thread of its own, so that rank 0 can solve slices too without
// keeping them waiting.
#pragma once

#include <thread>

#include "euler/runner/mailbox.hpp"
#include "euler/runner/ranks/messages.hpp"
#include "euler/runner/ranks/ranks.hpp"
#include "euler/runner/slice_queue.hpp"

namespace euler {

// If it is destroyed before finish(), the other ranks are left at work and the job must be aborted.
class Dispatcher {
 public:
  Dispatcher(Ranks& ranks, const Job& job, SliceQueue& queue, Mailbox& mailbox);

  // Returns when every rank has been told that there is no more to do.
  void finish();

 private:
  void serve(const std::stop_token& stop, const Job& job);
  void accept(int rank, Request request);
  void answer_waiting_ranks();

  // The thread's own.
  Ranks* ranks_;
  SliceQueue* queue_;
  Mailbox* mailbox_;
  std::map<int, u64> waiting_;  // how many candidates each wants
  int at_work_;

  std::jthread thread_;  // last, so that it ends before the rest goes
};

}  // namespace euler
