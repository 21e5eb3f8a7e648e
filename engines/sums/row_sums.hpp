// Single and double sums that give an account of themselves. Include this from .cu files only.
#pragma once

#include "euler/common/sorted.hpp"
#include "euler/gpu/reduce.hpp"
#include "euler/gpu/scan.hpp"
#include "euler/model/auditor.hpp"

namespace euler {

// A sum, and the share in it of the terms that an audit will recompute.
template <class Sum>
struct Watched {
  Sum sum = 0;
  Sum share = 0;
  u64 visited = 0;

  EULER_HD static Watched of(Sum term, bool is_watched) { return {term, is_watched ? term : 0}; }

  EULER_HD friend Watched operator+(const Watched& a, const Watched& b) {
    return {a.sum + b.sum, a.share + b.share, a.visited + b.visited};
  }
};

// Adds up term(i) over the indices. A launch that lost the same ones in two totals would not show
// in their difference, so they are counted.
template <class Sum, class Function>
Watched<Sum> counted_sum(Device& device, const char* name, Range indices, const Function& term) {
  const auto all = reduce<Watched<Sum>>(device, name, indices.size(), [=] EULER_HD(u64 i) {
    return term(indices.begin + i) + Watched<Sum>{0, 0, 1};
  });
  require(all.visited == indices.size(), "the launch '", name, "' did ", all.visited, " of its ",
          indices.size(), " indices");
  return all;
}

// Adds up a double sum whose rows differ wildly in length.
//
// A thread or a block for each row would leave the device waiting for the longest. Instead each row
// gets as many workers as its length calls for, and a scan of these counts tells a worker its row.
// A row is a small struct:
//
//   Range indices;                       // fewer than 2^40
//   Sum factor;                          // multiplies the whole row
//   EULER_HD Sum term(u64 index) const;  // or terms(Range indices, u64 step), to add up many
template <class Row>
class RowSums {
 public:
  using Sum = decltype(Row::factor);

  explicit RowSums(Device& device) : device_(&device) {}

  // The sum of the rows make_row(n), for the n in `numbers`. The share is that of the indices
  // watched_in(n) of each.
  template <class MakeRow, class WatchedIn>
  Watched<Sum> add_up(const char* name, Range numbers, const MakeRow& make_row,
                      const WatchedIn& watched_in) {
    Watched<Sum> all;
    while (!numbers.empty()) {
      const Range batch = numbers.take(u64{1} << 20);
      rows_.reserve(*device_, batch.size());
      workers_.reserve(*device_, batch.size() + 1);  // the scan leaves the total in the last place
      Row* rows = rows_.data();
      u64* workers = workers_.data();
      counted_sum<u64>(*device_, "prepare rows", {0, batch.size() + 1}, [=] EULER_HD(u64 i) {
        const Row row = i < batch.size() ? make_row(batch.begin + i) : Row{};
        if (!row.indices.empty()) rows[i] = row;
        workers[i] = ceil_div(row.indices.size(), terms_per_worker);
        return Watched<u64>{};
      });
      exclusive_scan(*device_, workers_, batch.size() + 1);

      // Neighbours on a GPU should read neighbouring memory; CPU threads should not.
      const bool interleaved = device_->is_gpu();
      for (Range rest{0, workers_.get(batch.size())}; !rest.empty();) {
        all = all + counted_sum<Sum>(*device_, name, rest.take(u64{1} << 23), [=] EULER_HD(u64 i) {
                const u64 place = count_below(workers, batch.size(), i + 1) - 1;
                const u64 rank = i - workers[place];
                return work_on(rows[place], interleaved ? rank : rank * terms_per_worker,
                               interleaved ? workers[place + 1] - workers[place] : 1,
                               watched_in(batch.begin + place));
              });
      }
    }
    return all;
  }

  // Enough to repay the search for the row.
  static constexpr u64 terms_per_worker = 256;

  // One loop takes the terms before, among and after the watched ones, which so cost nothing more.
  EULER_HD static Watched<Sum> work_on(const Row row, u64 offset, u64 step, Range watched) {
    const Range own =
        Range{row.indices.begin + offset, row.indices.end}.first(step * terms_per_worker);
    Watched<Sum> all;
    u64 index = own.begin;
    for (int run = 0; run < 3; ++run) {
      const u64 end = min(run == 0 ? watched.begin : run == 1 ? watched.end : max_u64, own.end);
      Sum sum = 0;
      if constexpr (requires { row.terms(own, step); }) {
        if (index >= end) continue;
        sum = row.terms({index, end}, step);
        index += (end - index + step - 1) / step * step;
      } else {
        for (; index < end; index += step) sum += row.term(index);
      }
      all = all + Watched<Sum>::of(sum, run == 1);
    }
    return {all.sum * row.factor, all.share * row.factor};
  }

 private:
  Device* device_;
  Buffer<Row> rows_;
  Buffer<u64> workers_;
};

}  // namespace euler
