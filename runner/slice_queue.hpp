// Hands out consecutive slices to ranks, and gives their results back in order.
#pragma once

#include <exception>
#include <map>
#include <mutex>

#include "euler/runner/worker.hpp"

namespace euler {

// What became of one slice.
struct Delivery {
  SliceReport report;
  int rank = 0;
  std::string origin{};          // "rank 2 on node7"; empty for rank 0
  std::exception_ptr failure{};  // if set, the report holds only the range
};

// Any thread may use it. A rank has one slice at a time.
class SliceQueue {
 public:
  // With `prunes`, the solver cuts its work short with the result below the frontier, and would be
  // slow far beyond it.
  SliceQueue(u64 frontier, Result merged, u64 end, bool prunes);

  // At first there is rank 0 alone.
  void set_ranks(u64 ranks);

  // The next slice, of at most `wanted` candidates. None if the frontier has to move first, or if
  // the queue is exhausted.
  std::optional<Slice> take(int rank, u64 wanted);
  bool exhausted() const;
  void close();

  // After a delivery that holds a failure or a fault, nothing beyond it is handed out. If another
  // covers less than its slice, the rest is handed out again.
  void deliver(Delivery delivery);

  // All of the rank's slice is handed out again, if it has one.
  void give_back(int rank);

  // The delivery that begins at the frontier, once it has come. Throws its failure, if it has one:
  // so a faulty candidate stops a search just where it would with one rank.
  std::optional<Delivery> collect();
  bool can_collect() const;

  // Moves the frontier, once what was collected has been checked and merged.
  void advance(u64 frontier, Result merged);

 private:
  void take_back(int rank, u64 from);
  u64 fair_size(int rank, u64 wanted);
  u128 size_near_frontier(int rank) const;

  mutable std::mutex mutex_;
  Range untaken_;
  std::map<u64, u64> given_back_;  // the end of each range, by its beginning
  std::vector<Range> under_way_;   // by rank
  bool is_closed_ = false;
  u64 frontier_;
  Result merged_;
  bool prunes_;
  std::vector<u64> wanted_;  // by rank, lately; 0 before its first slice
  std::vector<u128> brief_;  // by rank, the size of a slice that would keep its solver briefly
  std::map<u64, Delivery> delivered_;  // by first candidate
};

}  // namespace euler
