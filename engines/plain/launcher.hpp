// Runs a batch of candidates up the ladder, until each has an outcome or needs the host.
#pragma once

#include "euler/engines/plain/folded.hpp"
#include "euler/gpu/list.hpp"
#include "euler/model/function.hpp"

namespace euler {

class FoldLauncher {
 public:
  FoldLauncher(Device& device, const Function& function, bool pauses);

  // A batch of at most this many candidates always fits the lists.
  u64 capacity() const { return capacity_; }

  u32 strip_length(u64 count) const;

  // Only some strips count their misses. For how many strips does each of those stand?
  double weight_of_sample(const Strips& strips) const;

  // The job's strips say which candidates. A length of 1 leaves that to the launcher. Nothing if a
  // list overflowed.
  std::optional<Folded> run(FoldJob job, Pass first_pass);

  // Runs the function's screen, and returns how many candidates passed. Nothing if it could not
  // finish them all.
  std::optional<u64> screen(FoldJob job, u32 rung);

  // Sums up the strips of a launch, and lists the candidates of the abandoned ones.
  Summary summarize(const FoldJob& job, Appender<u64> abandoned);

 private:
  // Cuts the job into strips, and returns the room for its lists.
  u64 lay_out(FoldJob& job);

  Device* device_;
  const Function* function_;
  u64 capacity_;
  u32 stride_;
  Buffer<Summary> summaries_;
  List<Entry> entries_;
  Array<List<u64>, 2> abandoned_;  // one is read while the other is filled
};

}  // namespace euler
