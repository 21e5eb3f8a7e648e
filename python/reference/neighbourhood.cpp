#include "euler/python/reference/neighbourhood.hpp"

#include <cmath>

#include "euler/common/textbook.hpp"
#include "euler/cpu_ref/sieve.hpp"

namespace euler::python::reference {
namespace {

template <int Bits>
const std::vector<u64>& primes_of_bits() {
  static const std::vector<u64> primes = cpu_ref::primes_in({0, u64{1} << Bits});
  return primes;
}

}  // namespace

// Textbook has a table below 2^24. The other limits keep a sieve to a few milliseconds.
void Neighbourhood::surround(i128 first, i128 last) {
  constexpr u64 margin = 256;
  if (first < 1 << 24 || last < first || last >= i64{1} << 45 || last - first > 1 << 21) return;
  window_ = {low_half(first) - margin, low_half(last) + margin};
  root_ = static_cast<u64>(std::sqrt(window_.end)) + 1;
}

// Costs are in nanoseconds.
bool Neighbourhood::pays(u64 questions, u64 cost_of_one, u64 cost_of_place) const {
  const u64 cost = root_ / 3 + window_.size() * cost_of_place;
  return questions % 32 == 0 && questions * left_ / begun_ * cost_of_one > cost;
}

bool Neighbourhood::is_prime(u64 n) {
  if (!holds(n)) return Textbook::is_prime(n);
  if (!chains_.empty()) return chains_[n - window_.begin] == 0;
  // A narrower window would not be sieved to its root.
  if (primality_.empty() && pays(++tests_, 100, 4) && root_ <= 64 * window_.size())
    primality_ = cpu_ref::primality(window_);
  return primality_.empty() ? Textbook::is_prime(n) : primality_[n - window_.begin];
}

void Neighbourhood::sieve_factors() {
  chains_.resize(window_.size());
  links_.reserve(4 * window_.size());
  links_.push_back({});
  for (const u64 prime : root_ >> 21 == 0 ? primes_of_bits<21>() : primes_of_bits<23>()) {
    if (prime > root_) break;
    for (u64 i = prime - 1 - (window_.begin - 1) % prime; i < chains_.size(); i += prime) {
      links_.push_back({static_cast<u32>(prime), chains_[i]});
      chains_[i] = links_.size() - 1;
    }
  }
}

Factors Neighbourhood::factor(u64 n) {
  if (!holds(n) || window_.size() > 1 << 18) return Textbook::factor(n);
  if (chains_.empty() && pays(++factorings_, 1000, 20)) sieve_factors();
  if (chains_.empty()) return Textbook::factor(n);
  Factors factors;
  for (u32 link = chains_[n - window_.begin]; link != 0; link = links_[link].next) {
    PrimePower power{links_[link].prime, 1};
    for (n /= power.prime; n % power.prime == 0; n /= power.prime) ++power.exponent;
    factors.insert(power);
  }
  if (n > 1) factors.insert({n, 1});
  return factors;
}

}  // namespace euler::python::reference
