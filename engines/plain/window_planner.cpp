#include "euler/engines/plain/window_planner.hpp"

#include <algorithm>

#include "euler/common/roots.hpp"

namespace euler {
namespace {

// How far a window reaches past its batch. No gap between 64-bit primes is as long.
constexpr u64 margin = 2048;

// How many numbers a sieve does in the time of one test. Past the sieving primes' reach, the prime
// sieve itself tests one number in twenty.
constexpr double sieved_per_test = 256;
constexpr double sieved_per_test_far_out = 8;
constexpr double sieved_per_far_test = 32;  // a look-up in a large table is not free either

// A batch of so many candidates repays a table of the small primes, which later ones then share.
constexpr u64 least_for_small_primes = u64{1} << 16;
constexpr u64 small_primes_end = u64{1} << 16;

constexpr u64 numbers_per_word = 64;  // of a PrimeWindow

// See PrimeGaps. The number after the end is a prime.
std::vector<u8> small_gaps(Device& device) {
  std::vector<u8> gaps;
  for (const u64 prime : primes_in(device, {0, small_primes_end + 2})) {
    while (gaps.size() <= prime) gaps.push_back(static_cast<u8>(prime - gaps.size()));
  }
  return gaps;
}

}  // namespace

WindowPlanner::WindowPlanner(Device& device, const Domain& domain, bool lists_primes,
                             const std::vector<Polynomial>& factored, bool can_ask)
    : device_(&device),
      domain_(domain),
      lists_primes_(lists_primes),
      most_numbers_(fitting_window(device, 1, u64{1} << 30, u64{1} << 23)),
      prime_sieve_(device),
      factors_(device, domain, factored, can_ask),
      misses_(device, 1) {}

u64 WindowPlanner::largest_batch() const {
  const bool sieves = (wants_primes_ || lists_primes_) && domain_.is_of_numbers();
  const u64 fitting = sieves ? most_numbers_ / low_half(domain_.axes[0].step) : max_u64;
  return clamp<u64>(fitting, 1, factors_.largest_batch());
}

// A tuple is near its members, and their sums and small multiples.
Range WindowPlanner::numbers_near(Range ranks) const {
  if (domain_.kind == Domain::Kind::permutations) return {};
  const auto within_64_bits = [](i128 n) { return low_half(clamp<i128>(n, 0, max_u64)); };
  if (!domain_.is_of_numbers()) {
    i128 largest = 0;
    for (const Axis& axis : domain_.axes) largest = max(largest, axis[axis.count]);
    return {0, min(within_64_bits(8 * largest + margin), u64{1} << 24)};
  }
  const auto number = [&](u64 rank) {
    return domain_.rank_is_candidate() ? rank : domain_.axes[0][rank];
  };
  return {within_64_bits(number(ranks.begin) - margin),
          within_64_bits(number(ranks.end - 1) + margin)};
}

Windows WindowPlanner::prepare(Range ranks) {
  nearby_ = numbers_near(ranks);
  misses_.fill_bytes(0);
  if ((wants_primes_ || lists_primes_) && primes_.numbers != nearby_) {
    primes_ = prime_sieve_.sieve(nearby_);
    if (lists_primes_) listed_primes_ = prime_sieve_.list().data();
  }
  if (small_gaps_.size() == 0 && ranks.size() >= least_for_small_primes)
    small_gaps_ = Buffer<u8>(*device_, small_gaps(*device_));
  if (wanted_end_ > numbers_per_word * all_primes_.size()) sieve_all_primes();
  Windows windows{.nearby = nearby_,
                  .misses = misses_.data(),
                  .primes = primes_,
                  .small_primes = {small_gaps_.data(), min(small_gaps_.size(), small_primes_end)},
                  .all_primes = {{0, numbers_per_word * all_primes_.size()}, all_primes_.data()}};
  factors_.prepare(ranks, windows);
  return windows;
}

void WindowPlanner::sieve_all_primes() {
  all_primes_ = {};
  all_primes_ = {*device_, wanted_end_ / numbers_per_word};
  PrimeSieve sieve(*device_);
  for (Range rest{0, wanted_end_}; !rest.empty();) {
    const Range part = rest.take(ceil_div(most_numbers_, numbers_per_word) * numbers_per_word);
    device_->copy(all_primes_.data() + part.begin / numbers_per_word, sieve.sieve(part).bits,
                  part.size() / numbers_per_word * sizeof(u32));
  }
}

// Numbers such as n + 2^j or n reversed are near no batch. A table of all primes serves every later
// batch too, so it grows once the tests that it would have spared have cost as much as it does. On
// the CPU it must stay in the cache to beat a test.
void WindowPlanner::learn_of_far_primes(const Misses& misses, double weight) {
  double tests = 0;
  for (u32 bits = 0; bits <= most_bits_of_all_primes; ++bits) {
    tests += far_tests_[bits] += static_cast<double>(misses.of_far_primes[bits]) * weight;
    const u64 end = u64{1} << bits;
    const bool repays = tests * sieved_per_far_test > static_cast<double>(end);
    if (!repays || far_tests_[bits] == 0 || end <= max(wanted_end_, small_primes_end)) continue;
    if (device_->is_gpu() ? end / 16 > device_->free_memory() / 8 : bits > 28) return;
    wanted_end_ = end;
    std::fill_n(far_tests_.begin(), bits + 1, tests = 0);
  }
}

Strips WindowPlanner::candidates_in(Range ranks) const {
  if (!lists_primes_) return {.listed = nullptr, .first_rank = ranks.begin, .count = ranks.size()};
  const u64 before = prime_sieve_.count_below(ranks.begin);
  return {listed_primes_ + before, ranks.begin, prime_sieve_.count_below(ranks.end) - before};
}

void WindowPlanner::learn(double weight) {
  const Misses misses = misses_.get(0);
  misses_.fill_bytes(0);
  const bool far_out = isqrt(nearby_.end) > largest_sieving_bound;
  const double spared = static_cast<double>(misses.of_primes) * weight *
                        (far_out ? sieved_per_test_far_out : sieved_per_test);
  wants_primes_ |= spared > static_cast<double>(nearby_.size());
  const bool has_windows = !primes_.numbers.empty() || !factors_.applied().empty();
  is_complete_ = has_windows && misses.of_primes + misses.far_products == 0 &&
                 std::ranges::count(misses.of_windows, 0) == most_factor_windows;
  factors_.learn(misses, weight);
  learn_of_far_primes(misses, weight);
}

std::vector<std::string> WindowPlanner::applied() const {
  std::vector<std::string> all = factors_.applied();
  if (wants_primes_) all.emplace_back("a sieve finds the primes near each candidate");
  if (wanted_end_ > 0) all.emplace_back("a table holds all primes up to those that it tests");
  return all;
}

}  // namespace euler
