#include "euler/cpu_ref/sums/values.hpp"

#include <cmath>

#include "euler/common/primes.hpp"
#include "euler/cpu_ref/sieve.hpp"
#include "euler/host/interrupt.hpp"
#include "euler/host/threads.hpp"

namespace euler::cpu_ref {
namespace {

// By Rosser's theorem, from k = 6 on the k-th prime is below k (ln k + ln ln k).
u64 upper_bound(u64 k) {
  const double x = std::fmax(static_cast<double>(k), 6);
  return static_cast<u64>(std::fmin(x * (std::log(x) + std::log(std::log(x))), 1.8e19)) + 1;
}

// Cuts the numbers into parts, counts the primes of each, and goes on in the part that has the
// k-th.
u64 nth_prime_among(Range numbers, u64 k, int threads) {
  constexpr u64 widest = 1 << 16;
  if (numbers.size() <= widest) return primes_in(numbers).at(k - 1);
  const u64 size = max(widest, numbers.size() / 4096);
  std::vector<u64> counts(ceil_div(numbers.size(), size));
  parallel_for(threads, counts.size(), [&](u64 i) {
    for (Range rest = numbers.piece(i, size); !rest.empty(); stop_if_interrupted())
      counts[i] += primes_in(rest.take(widest)).size();
  });
  u64 part = 0;
  for (; k > counts.at(part); ++part) k -= counts[part];
  return nth_prime_among(numbers.piece(part, size), k, threads);
}

}  // namespace

std::vector<Outcome> prime_marks(Range window, u64 /*limit*/) {
  std::vector<Outcome> outcomes(window.size());
  for (const u64 prime : primes_in(window)) outcomes[prime - window.begin] = {1, 1};
  return outcomes;
}

std::vector<Outcome> prime_outcomes(Range window, u64 /*limit*/) {
  std::vector<Outcome> outcomes(window.size());
  for (const u64 prime : primes_in(window)) outcomes[prime - window.begin] = {1, prime};
  return outcomes;
}

std::vector<Outcome> totient_outcomes(Range window, u64 /*limit*/) {
  std::vector<Outcome> outcomes;
  for (const u64 phi : totients(window)) outcomes.push_back({phi, phi});
  return outcomes;
}

std::vector<Outcome> moebius_outcomes(Range window, u64 /*limit*/) {
  std::vector<Outcome> outcomes;
  for (const i64 mu : moebius_values(window)) outcomes.push_back({mu, mu});
  return outcomes;
}

BigInt wide_primes(u128 first, u64 count, bool by_value) {
  static const std::vector<u64> small = primes_in({2, 1 << 16});
  std::vector<bool> has_factor(count);
  for (const u64 p : small) {
    for (auto i = static_cast<u64>((p - first % p) % p); i < count; i += p) has_factor[i] = true;
  }
  BigInt total;
  for (u64 i = 0; i < count; ++i) {
    if (const BigInt n = first + i; !has_factor[i] && is_prime(n)) total += by_value ? n : 1;
  }
  return total;
}

BigInt wide_totients(u128 first, u64 count) {
  BigInt total;
  for (u64 i = 0; i < count; ++i) total += totient(BigInt(first + i));
  return total;
}

BigInt wide_moebius(u128 first, u64 count) {
  BigInt total;
  for (u64 i = 0; i < count; ++i) total += moebius(BigInt(first + i));
  return total;
}

double prime_outcome_cost(u64 n) { return n < u64{1} << 40 ? 5e-8 : 2e-6; }
double factored_outcome_cost(u64 n) { return n < u64{1} << 40 ? 2e-7 : 5e-5; }

BigInt nth_prime(u64 k, int threads) {
  return k == 0 ? 0 : nth_prime_among({0, upper_bound(k)}, k, threads);
}

double nth_prime_seconds(u64 k) {
  return static_cast<double>(upper_bound(k)) * prime_outcome_cost(upper_bound(k));
}

}  // namespace euler::cpu_ref
