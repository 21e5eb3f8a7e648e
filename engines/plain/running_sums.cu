#include <algorithm>
#include <bit>
#include <numeric>

#include "euler/engines/plain/running_sums.hpp"
#include "euler/engines/sieve/sieve.hpp"
#include "euler/gpu/launch.hpp"
#include "euler/gpu/scan.hpp"
#include "euler/model/reference.hpp"

namespace euler {
namespace {

// The lowest first, each with the number's sign.
std::vector<i64> digits_of(const BigInt& number, u64 least) {
  std::vector<i64> digits;
  for (BigInt rest = number < 0 ? -number : number; rest || digits.size() < least;
       rest = rest >> digit_bits) {
    const i64 digit = static_cast<u32>(to_u64(rest & 0xffff'ffffU));
    digits.push_back(number < 0 ? -digit : digit);
  }
  return digits;
}

// Of the sum that is being made. Each rank has as many digits as that has lanes.
void enter_digits(Device& device, const SumTables* tables, const std::vector<u64>& ranks,
                  const std::vector<i64>& digits) {
  const Buffer<u64> given_ranks(device, ranks);
  const Buffer<i64> given_digits(device, digits);
  const u64* rank = given_ranks.data();
  const i64* digit = given_digits.data();
  const u64 lanes = digits.size() / ranks.size();
  for_each(device, "enter the host's terms", digits.size(), [=] EULER_HD(u64 i) {
    tables->lane_of(tables->making, i % lanes)[tables->place_of_rank(rank[i / lanes])] = digit[i];
  });
}

// As a Ledger::Page has them, `each` for a rank.
std::vector<i64> columns_at(Device& device, const SumTables* tables, u32 sum_count, u64 each,
                            const std::vector<u64>& ranks) {
  const Buffer<u64> given_ranks(device, ranks);
  const Buffer<i64> columns(device, each * ranks.size());
  const u64* rank = given_ranks.data();
  i64* all = columns.data();
  for_each(device, "disclose sums", ranks.size(), [=] EULER_HD(u64 i) {
    const u64 place = tables->place_of_rank(rank[i]);
    i64* column = all + i * each;
    for (u32 sum = 0; sum < sum_count; ++sum) {
      for (u32 digit = 0; digit < tables->tables[sum].lanes; ++digit) {
        *column++ = tables->column(sum, digit, place);
        *column++ = tables->column(sum, digit, place + 1);
      }
    }
  });
  return columns.read();
}

}  // namespace

RunningSums::RunningSums(Device& device, const Function& function, FoldLauncher& launcher,
                         const Domain& domain)
    : device_(&device),
      function_(&function),
      launcher_(&launcher),
      domain_(domain),
      most_cells_(fitting_window(device, 2 * sizeof(u64), u64{1} << 28, u64{1} << 20)),
      sums_(function.sum_count()),
      on_device_(device, 1),
      lanes_needed_(device, 1),
      known_{{domain.ranks.begin, Sums(sums_.size())}} {
  if (!domain.rank_is_candidate()) tables_.numbers = domain.axes[0];
  tables_.lanes_needed = lanes_needed_.data();
}

u64 RunningSums::begin(const Slice& slice) {
  if (!slice.before.sums.empty()) {
    known_[slice.frontier] = slice.before.sums;
    std::erase_if(known_, [&](const auto& each) {
      return each.first > domain_.ranks.begin && each.first < slice.frontier;
    });
  }
  const auto& [rank, sums] = *std::prev(known_.upper_bound(slice.range.begin));
  function_->ledger()->restart(carry_ = sums);
  return rank;
}

u64 RunningSums::most_candidates() const {
  u64 lanes = 0;
  for (const Sum& sum : sums_) lanes += sum.lanes;
  return max<u64>(most_cells_ / lanes, 1);
}

// Of the numbers near n, one in 0.69 bit_length(n) is prime.
u64 RunningSums::largest_batch(u64 first_rank) const {
  const bool of_primes = domain_.kind == Domain::Kind::primes;
  return most_candidates() * (of_primes ? max<u64>(bit_length(first_rank) / 2, 1) : 1);
}

bool RunningSums::prepare(FoldJob& job) {
  tables_.candidates = job.strips;
  job.windows.sums = on_device_.data();
  for (scanned_ = 0; scanned_ < sums_.size(); ++scanned_) {
    if (!enter_terms(job, scanned_)) return false;
    Sum& sum = sums_[scanned_];
    exclusive_scan(*device_, sum.cells, sum.lanes * (job.strips.count + 1));
  }
  tables_.making = -1;
  on_device_.set(0, tables_);
  return true;
}

void RunningSums::lay_out(u32 sum) {
  auto& [cells, carry, lanes, rung] = sums_[sum];
  const u64 size = lanes * (tables_.candidates.count + 1);
  cells.reserve(*device_, std::bit_ceil(size));
  device_->fill(cells.data(), 0, size * sizeof(u64));
  const std::vector<i64> digits = digits_of(carry_[sum], lanes);
  carry.reserve(*device_, digits.size());
  carry.write(digits);
  tables_.tables[sum] = {cells.data(), lanes, carry.data(), static_cast<u32>(digits.size())};
  tables_.making = static_cast<i32>(sum);
  on_device_.set(0, tables_);
  lanes_needed_.set(0, 0);
}

bool RunningSums::enter_terms(FoldJob job, u32 sum) {
  const Windows windows = job.windows;
  job = {job.domain, job.strips};
  job.keep = Keep::count;
  job.windows = windows;
  job.windows.misses = nullptr;
  for (Sum& own = sums_[sum]; job.strips.count <= most_candidates();) {
    lay_out(sum);
    const std::optional<Folded> folded = launcher_->run(job, {own.rung}, true);
    if (!folded) return false;
    while (own.rung < top_rung && folded->widened.to_rung[own.rung + 1] > job.strips.count / 32)
      ++own.rung;
    const u64 needed = max<u64>(lanes_needed_.get(0), enter_on_host(folded->left, sum));
    if (needed <= own.lanes) return true;
    own.lanes = static_cast<u32>(needed);
  }
  return false;
}

// Returns how many lanes the longest term needs. One that does not fit is left out.
u32 RunningSums::enter_on_host(const std::vector<u64>& ranks, u32 sum) {
  std::vector<u64> ascending = ranks;
  std::ranges::sort(ascending);
  const u32 lanes = sums_[sum].lanes;
  std::vector<i64> digits;
  u64 needed = 0;
  for (const u64 rank : ascending) {
    stop_if_interrupted();
    try {
      const std::vector<i64> own =
          digits_of(function_->term(candidate_at(domain_, rank), sum), lanes);
      needed = max<u64>(needed, own.size());
      digits.insert(digits.end(), own.begin(), own.begin() + lanes);
    } catch (const ArithmeticFault& fault) {
      blame(domain_, rank, fault);
    }
  }
  if (!ranks.empty()) enter_digits(*device_, on_device_.data(), ascending, digits);
  return static_cast<u32>(needed);
}

// A sum that has not been scanned yet has no digits there.
Ledger::Page RunningSums::page_for(std::vector<u64> ranks) const {
  Ledger::Page page{std::move(ranks), carry_, {}, {}};
  for (u32 sum = 0; sum < scanned_; ++sum) page.digits.push_back(sums_[sum].lanes);
  const u64 each = 2 * std::accumulate(page.digits.begin(), page.digits.end(), u64{0});
  page.columns = columns_at(*device_, on_device_.data(), scanned_, each, page.ranks);
  return page;
}

void RunningSums::disclose(std::vector<u64> ranks) {
  std::ranges::sort(ranks);
  if (!ranks.empty()) function_->ledger()->add(page_for(std::move(ranks)));
}

void RunningSums::disclose(const Strips& strips) {
  std::vector<u64> ranks(strips.count);
  std::iota(ranks.begin(), ranks.end(), strips.first_rank);
  if (strips.listed != nullptr && strips.count > 0)
    device_->copy(ranks.data(), strips.listed, strips.count * sizeof(u64));
  disclose(std::move(ranks));
}

// The sums after the last candidate are those of the batch.
void RunningSums::finish(u64 end) {
  if (const Strips& all = tables_.candidates; all.count > 0) {
    u64 last = all.first_rank + all.count - 1;
    if (all.listed != nullptr) device_->copy(&last, all.listed + all.count - 1, sizeof last);
    disclose({last});
    carry_ = function_->ledger()->at(last, scanned_).after;
  }
  known_[end] = carry_;
}

}  // namespace euler
