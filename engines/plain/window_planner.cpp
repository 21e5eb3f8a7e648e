#include "euler/engines/plain/window_planner.hpp"

#include <algorithm>

#include "euler/common/roots.hpp"

namespace euler {
namespace {

// How far a window reaches past its batch. No gap between 64-bit primes is as long.
constexpr u64 margin = 2048;

// How many numbers a sieve does in the time of one test, or one factoring. Past the sieving primes'
// reach, the prime sieve itself tests one number in twenty.
constexpr double sieved_per_test = 256;
constexpr double sieved_per_test_far_out = 8;
constexpr double sieved_per_factoring = 64;

// A quarter of the free memory at most. A card wants large windows, to hide its launches; CPU
// threads want theirs to stay in the cache.
u64 fitting(const Device& device, u64 bytes_per_number, u64 on_gpu, u64 per_thread) {
  const u64 useful = device.is_gpu() ? on_gpu : per_thread * device.threads();
  return min(clamp<u64>(device.free_memory() / 4 / bytes_per_number, 4 * margin, useful),
             device.handicap.window);
}

}  // namespace

WindowPlanner::WindowPlanner(Device& device, const Domain& domain)
    : device_(&device),
      domain_(domain),
      most_prime_numbers_(fitting(device, 1, u64{1} << 30, u64{1} << 23)),
      most_factored_numbers_(fitting(device, sizeof(FactorCell) + function_tables * sizeof(u64),
                                     u64{1} << 25, u64{1} << 19)),
      prime_sieve_(device),
      factor_table_(device),
      function_tables_(device),
      misses_(device, 1),
      wants_primes_(domain.kind == Domain::Kind::primes) {}

u64 WindowPlanner::largest_batch() const {
  const bool factors = wants_factors_ || std::ranges::count(wants_values_, true) > 0;
  if (!wants_primes_ && !factors) return max_u64;
  const u64 numbers = factors ? most_factored_numbers_ : most_prime_numbers_;
  return max<u64>(numbers / low_half(domain_.axes[0].step), 1);
}

Range WindowPlanner::numbers_near(Range ranks) const {
  if (!domain_.is_of_numbers()) return {};
  const auto number = [&](u64 rank) {
    return domain_.rank_is_candidate() ? rank : domain_.axes[0][rank];
  };
  const auto within_64_bits = [](i128 n) { return low_half(clamp<i128>(n, 0, max_u64)); };
  return {within_64_bits(number(ranks.begin) - margin),
          within_64_bits(number(ranks.end - 1) + margin)};
}

Windows WindowPlanner::prepare(Range ranks) {
  nearby_ = numbers_near(ranks);
  misses_.fill_bytes(0);
  Windows windows{.nearby = nearby_, .misses = misses_.data()};
  if (wants_primes_) windows.primes = prime_sieve_.sieve(nearby_);
  if (domain_.kind == Domain::Kind::primes) listed_primes_ = prime_sieve_.list().data();

  // Every prime up to the root has to be asked, which a few numbers would not repay.
  const Range factorable = nearby_.intersect({1, factor_window_end});
  if (factorable.empty() || factorable.size() < isqrt(factorable.end) / 4096) return windows;
  if (wants_factors_) windows.factors = factor_table_.sieve(factorable);
  for (u32 table = 0; table < function_tables && factorable.end <= factor_sieve_end; ++table) {
    if (wants_values_[table]) windows.functions[table] = function_tables_.sieve(table, factorable);
  }
  return windows;
}

Strips WindowPlanner::candidates_in(Range ranks) const {
  if (domain_.kind != Domain::Kind::primes)
    return {.first_rank = ranks.begin, .count = ranks.size()};
  const u64 before = prime_sieve_.count_below(ranks.begin);
  return {listed_primes_ + before, ranks.begin, prime_sieve_.count_below(ranks.end) - before};
}

void WindowPlanner::learn(u64 candidates, u64 sampled) {
  if (nearby_.empty() || sampled == 0) return;
  const Misses misses = misses_.get(0);
  const auto repays = [&](u64 missed, double sieved_per_miss) {
    const double in_batch = static_cast<double>(missed * candidates) / static_cast<double>(sampled);
    return in_batch * sieved_per_miss >= static_cast<double>(nearby_.size());
  };
  const bool far_out = isqrt(nearby_.end) > largest_sieving_bound;
  wants_primes_ |= repays(misses.of_primes, far_out ? sieved_per_test_far_out : sieved_per_test);

  // A function that is in no table goes on to factor, which its own table would spare.
  u64 other_factorings = misses.of_factors;
  for (u32 table = 0; table < function_tables && nearby_.end <= factor_sieve_end; ++table) {
    if (!repays(misses.of_values[table], sieved_per_factoring)) continue;
    wants_values_[table] = true;
    other_factorings -= min(other_factorings, misses.of_values[table]);
  }
  wants_factors_ |=
      nearby_.begin < factor_window_end && repays(other_factorings, sieved_per_factoring);
}

}  // namespace euler
