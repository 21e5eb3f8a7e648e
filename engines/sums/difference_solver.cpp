#include "euler/engines/sums/difference_solver.hpp"

#include <cmath>

#include "euler/model/auditor.hpp"

namespace euler {
namespace {

class DifferenceSolver : public Solver {
 public:
  DifferenceSolver(Device& device, RunningTotal total) : device_(&device), total_(total) {}

  u64 least_slice(u64 /*begin*/) const override { return max_u64; }

  Tally search(const Slice& slice) override {
    return Tally::uncounted({.total = below(slice.range.end, 1) - below(slice.range.begin, 1)},
                            slice.range);
  }

  void audit(Auditor& auditor, const Slice& slice, const Tally& tally) override {
    constexpr double other_split = 0.8;
    const u64 end = slice.range.end;
    const BigInt total = below(slice.range.begin, other_split) + tally.result.total;
    if (total_.estimate != nullptr) {
      const Estimate estimate = total_.estimate(std::max(static_cast<double>(end - 1), 2.0));
      constexpr double rounding = 1e-12;
      require(std::abs(static_cast<double>(total.low_bits()) - estimate.value) <=
                  estimate.error + rounding * estimate.value,
              "the total below ", end, ", ", total, ", is outside its proved bounds");
      auditor.record("totals held to proved bounds", 1);
    }

    const Range top = slice.range.last(auditor.window_size());
    const BigInt before = below(top.begin, other_split);
    require(before + auditor.expected(top).total == total, "the total below ", end, ", ", total,
            ", does not follow from that below ", top.begin, ", ", before,
            ", and the reference's values in between");
    auditor.record("candidates by which the reference joined the total to a second one",
                   top.size());
    auditor.compare_window(Range{2, max<u64>(end, 2)}.first(top.size()));
  }

 private:
  BigInt below(u64 end, double split) const {
    return static_cast<i128>(total_.up_to(*device_, end - 1, split));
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
