// Runs a batch of candidates up the ladder, until each has an outcome or needs the host.
#pragma once

#include "euler/engines/plain/folded.hpp"
#include "euler/gpu/list.hpp"
#include "euler/model/function.hpp"

namespace euler {

class FoldLauncher {
 public:
  FoldLauncher(Device& device, const Function& function);

  // A batch of at most this many candidates always fits the lists.
  u64 capacity() const { return capacity_; }

  u32 strip_length(u64 count) const;

  // How many of a batch's candidates are in the strips that count their misses.
  u64 sample_size(u64 count) const;

  // The job's strips say which candidates. A length of 1 leaves that to the launcher. Nothing if a
  // list overflowed.
  std::optional<Folded> run(FoldJob job, Pass first_pass);

  // Sums up the strips of a launch, and lists the candidates of the abandoned ones.
  Summary summarize(const FoldJob& job, Appender<u64> abandoned);

 private:
  Device* device_;
  const Function* function_;
  u64 capacity_;
  Buffer<Summary> summaries_;
  List<Entry> entries_;
  Array<List<u64>, 2> abandoned_;  // one is read while the other is filled
};

}  // namespace euler
