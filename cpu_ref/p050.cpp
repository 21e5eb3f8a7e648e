#include "euler/cpu_ref/p050.hpp"

#include <cmath>

#include "euler/cpu_ref/sieve.hpp"
#include "euler/host/interrupt.hpp"

namespace euler::cpu_ref {
namespace {

// The primes from some number on, sieved as they are asked for.
class PrimeStream {
 public:
  explicit PrimeStream(u64 from) : unsieved_{from, max_u64} {}

  u64 operator[](u64 i) {
    while (i >= primes_.size()) {
      for (const u64 p : primes_in(unsieved_.take(1 << 16))) primes_.push_back(p);
    }
    return primes_[i];
  }

 private:
  Range unsieved_;
  std::vector<u64> primes_;
};

// Legendre's sieve, on the sums of 2 to v for each quotient v of x. Each prime p takes away the
// numbers whose least prime it is. Domain: x >= 1.
u128 sum_of_primes_up_to(u64 x) {
  std::vector<u64> quotients;
  for (u64 v = x; v > 0; v = x / (x / v + 1)) quotients.push_back(v);
  std::vector<u128> sums;
  sums.reserve(quotients.size());
  for (const u64 v : quotients) sums.push_back(u128{v} * (v + 1) / 2 - 1);
  const auto up_to = [&](u64 v) { return sums[v <= x / v ? sums.size() - v : x / v - 1]; };
  for (u64 p = 2; p * p <= x; ++p) {
    stop_if_interrupted();
    const u128 smaller = up_to(p - 1);
    if (up_to(p) == smaller) continue;
    for (u64 i = 0; quotients[i] >= p * p; ++i) sums[i] -= p * (up_to(quotients[i] / p) - smaller);
  }
  return sums.front();
}

// The least prime below the limit among the sums of a run that starts at 2, as the run moves up.
// `joining` gives the primes after it. 0 if there is none.
template <class Joining>
u64 first_prime_sum(u128 sum, u64 limit, PrimeStream& from_two, const Joining& joining) {
  for (u64 moved = 0; sum < limit; ++moved) {
    if (Textbook::is_prime(low_half(sum))) return low_half(sum);
    sum += joining(moved) - from_two[moved];
    if (sum % 2 == 0) break;  // the 2 has left, so all later sums are even too
  }
  return 0;
}

}  // namespace

std::vector<Outcome> prime_sum_outcomes(Range lengths, u64 limit) {
  PrimeStream primes(2);
  std::vector<Outcome> outcomes;
  u128 sum = 0;
  for (u64 length = 1; length < lengths.end; ++length) {
    sum += primes[length - 1];
    if (length < lengths.begin) continue;
    const u64 prime =
        first_prime_sum(sum, max_u64, primes, [&](u64 i) { return primes[length + i]; });
    outcomes.push_back({prime, prime != 0 && prime < limit ? BigInt(length) * limit + prime : 0});
  }
  return outcomes;
}

// It draws near the end of the longest run from below, and then tries every length from there on.
BigInt longest_prime_sum(u64 limit) {
  constexpr double margin = 200'000;  // thousands of primes; the answer is a few dozen from the end
  u64 x = 1;
  u128 sum = 0;
  for (;;) {
    // The primes from x to y add up to about (y^2 - x^2) / (2 ln y), and y is above this.
    const auto missing = static_cast<double>(limit - sum);
    const auto from = static_cast<double>(x);
    const double y = std::sqrt(from * from + 1.99 * missing * std::log(from + std::sqrt(missing)));
    if (!(y > from + 2 * margin)) break;
    x = static_cast<u64>(y - margin);
    sum = sum_of_primes_up_to(x);
  }
  PrimeStream from_two(2);
  PrimeStream later(x + 1);
  std::vector<u128> sums{sum};
  while (sums.back() < limit) sums.push_back(sums.back() + later[sums.size() - 1]);
  for (u64 taken = sums.size() - 1; taken > 0; --taken) {
    const auto joining = [&](u64 i) { return later[taken + i]; };
    if (const u64 prime = first_prime_sum(sums[taken], limit, from_two, joining)) return prime;
  }
  return 0;
}

}  // namespace euler::cpu_ref
