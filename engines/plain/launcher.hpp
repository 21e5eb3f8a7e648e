// Runs a batch of candidates up the ladder, until each has an outcome or needs the host.
#pragma once

#include "euler/engines/plain/long_store.hpp"
#include "euler/model/function.hpp"

namespace euler {

class FoldLauncher {
 public:
  FoldLauncher(Device& device, const Function& function, bool pauses);

  // Hears of what each run() has found, while the job's windows still stand.
  std::function<void(const Folded&)> after_run = [](const Folded&) {};

  // A batch of at most this many candidates always fits the lists.
  u64 capacity() const { return capacity_; }

  u32 first_rung() const { return function_->first_rung(); }

  // Has the job look for scores above this one.
  void set_record(FoldJob& job, const BigInt& record);

  u32 strip_length(u64 count) const;

  // Only some strips count their misses. For how many strips does each of those stand?
  double weight_of_sample(const Strips& strips) const;

  // The job's strips say which candidates. A length of 1 leaves that to the launcher. Nothing if a
  // list overflowed; or, with `is_paced`, if far more candidates climb to a rung than ever before,
  // since each may cost a thousand times as much there.
  std::optional<Folded> run(FoldJob job, Pass first_pass, bool is_paced = false);

  // Runs the function's screen, and returns how many candidates passed. Nothing if it could not
  // finish them all.
  std::optional<u64> screen(FoldJob job, u32 rung);

  // Sums up the strips of a launch, and lists the candidates of the abandoned ones.
  Summary summarize(const FoldJob& job, Appender<u64> abandoned);

 private:
  // Cuts the job into strips, and returns the room for its lists.
  u64 lay_out(FoldJob& job);

  // One launch, whose abandoned candidates go to the list. False if another list overflowed.
  bool run_once(FoldJob job, Pass pass, u64 room, List<u64>& abandoned, Folded& folded);

  u32 next_rung(Pass pass, const Domain& domain, const List<u64>& abandoned, u64 count) const;

  Device* device_;
  const Function* function_;
  u64 capacity_;
  u32 stride_;
  std::vector<u64> most_climbing_;  // to each rung, and to the host
  Buffer<Summary> summaries_;
  List<Entry> entries_;
  LongStore long_store_;
  Buffer<u64> probable_primes_;    // not 0 once a launch has met one
  Array<List<u64>, 2> abandoned_;  // one is read while the other is filled
};

}  // namespace euler
