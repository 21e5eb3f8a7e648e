#include "euler/engines/sums/difference_solver.hpp"

#include "euler/model/auditor.hpp"

namespace euler {
namespace {

class DifferenceSolver : public Solver {
 public:
  DifferenceSolver(Device& device, RunningTotal total) : device_(&device), total_(total) {}

  u64 least_slice(u64 /*begin*/) const override { return max_u64; }

  Tally search(const Slice& slice) override {
    const BigInt all = below(slice.range.end, total_.up_to);
    return Tally::uncounted({.total = all - below(slice.range.begin, total_.up_to)}, slice.range);
  }

  void audit(Auditor& auditor, const Slice& slice, const Tally& tally) override {
    const u64 end = slice.range.end;
    const BigInt total = below(slice.range.begin, total_.again) + tally.result.total;
    const Range top = slice.range.last(auditor.window_size());
    const BigInt before = below(top.begin, total_.again);
    require(before + auditor.expected(top).total == total, "the total below ", end, ", ", total,
            ", does not follow from that below ", top.begin, ", ", before,
            ", and the reference's values in between");
    auditor.record("candidates by which the reference joined the total to a second one",
                   top.size());
    auditor.compare_window(Range{2, max<u64>(end, 2)}.first(top.size()));
  }

 private:
  BigInt below(u64 end, u128 (*up_to)(Device&, u64)) const {
    return static_cast<i128>(up_to(*device_, end - 1));
  }

  Device* device_;
  RunningTotal total_;
};

}  // namespace

Sliced by_difference(RunningTotal total) {
  return {[total](Device& device, u64 /*limit*/) {
    return std::make_unique<DifferenceSolver>(device, total);
  }};
}

}  // namespace euler
