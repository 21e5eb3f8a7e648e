// Puts a machine's other cards to work on a search. Each has a thread, which takes slices from the
// queue as a rank of an MPI job does.
#pragma once

#include <atomic>
#include <thread>

#include "euler/runner/mailbox.hpp"
#include "euler/runner/slice_queue.hpp"

namespace euler {

// Its end stops the threads within a launch, and drops the slices that they have under way.
class OtherDevices {
 public:
  // They are the queue's ranks from 1 on.
  OtherDevices(const std::vector<DeviceChoice>& choices, const Scope& scope, const Orders& orders,
               SliceQueue& queue, Mailbox& mailbox);
  OtherDevices(const OtherDevices&) = delete;
  OtherDevices& operator=(const OtherDevices&) = delete;
  ~OtherDevices();

  // One that fails gives its slice back, and leaves the search to the rest.
  bool is_any_at_work() const { return at_work_ > 0; }

 private:
  void take_part(const std::stop_token& stop, int rank, const DeviceChoice& choice);
  void solve_slices(int rank, const DeviceChoice& choice);

  const Scope* scope_;
  Orders orders_;
  SliceQueue* queue_;
  Mailbox* mailbox_;
  std::atomic<u64> at_work_;
  std::vector<std::jthread> threads_;
};

// For a note on a device that has failed.
std::string leaving_text(const std::exception& cause);

}  // namespace euler
