// For a function that needs sums over all earlier candidates, such as the index of a prime.
//
// Before a batch's real launch, each sum has a launch of its own, in which the function only enters
// its term in a table. A scan adds the terms up. The real launch then reads each sum on both sides
// of its candidate, and checks that the difference is the term. A term may read the earlier sums.
#pragma once

#include <map>

#include "euler/engines/plain/launcher.hpp"
#include "euler/engines/plain/sum_tables.hpp"
#include "euler/model/solver.hpp"

namespace euler {

class RunningSums {
 public:
  RunningSums(Device& device, const Function& function, FoldLauncher& launcher,
              const Domain& domain);

  // Goes back to the last rank before the slice at which the sums are known, and returns it.
  u64 begin(const Slice& slice);

  // Of all candidates below the end of the latest batch that was finished.
  const Sums& carry() const { return carry_; }

  u64 largest_batch(u64 first_rank) const;

  // Makes the tables for the job's strips, and points the job to them. False if the batch has to be
  // done in smaller ones. Throws CandidateFault.
  bool prepare(FoldJob& job, Range ranks);

  // Both put candidates of the prepared batch into the function's ledger.
  void disclose(std::vector<u64> ranks);
  void disclose(const Strips& strips);

  // The prepared batch ends there, and the next will follow it.
  void finish(u64 end);

 private:
  struct Sum {
    Buffer<u64> cells;
    Buffer<i64> carry;
    u32 lanes = 1;
    u32 rung = 0;
  };

  u64 most_candidates() const;
  void make_index(Range ranks);
  void lay_out(u32 sum);
  bool enter_terms(FoldJob job, u32 sum);
  u32 enter_on_host(const std::vector<u64>& ranks, u32 sum);
  Ledger::Page page_for(std::vector<u64> ranks) const;

  Device* device_;
  const Function* function_;
  FoldLauncher* launcher_;
  Domain domain_;
  u64 most_cells_;
  std::vector<Sum> sums_;
  u32 scanned_ = 0;  // so many of them, in this batch
  SumTables tables_{};
  Buffer<SumTables> on_device_;
  Buffer<u32> index_;
  Buffer<u64> lanes_needed_;
  Sums carry_;
  std::map<u64, Sums> known_;  // by the rank that they end before
};

}  // namespace euler
