#include "euler/python/reference/neighbourhood.hpp"

#include <algorithm>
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

// Textbook has a table below 2^21. The other limits keep a sieve to a few milliseconds.
void Neighbourhood::surround(i128 first, i128 last) {
  constexpr u64 margin = 256;
  if (first < 1 << 21 || last < first || last >= i64{1} << 45 || last - first > 1 << 21) return;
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

void Neighbourhood::sieve_powers_of(u64 prime) {
  for (u64 power = prime;; power *= prime) {
    const u64 first = power - 1 - (window_.begin - 1) % power;
    for (u64 i = first; i < chains_.size(); i += power) {
      if (power == prime) {
        links_.push_back({static_cast<u32>(prime), 0, chains_[i]});
        chains_[i] = links_.size() - 1;
      }
      ++links_[chains_[i]].exponent;
      products_[i] *= prime;
    }
    if (first >= chains_.size() || power > window_.end / prime) return;
  }
}

// From the largest prime down, so that each chain ascends.
void Neighbourhood::sieve_factors() {
  chains_.resize(window_.size());
  products_.assign(window_.size(), 1);
  links_.reserve(4 * window_.size());
  links_.push_back({});
  const std::vector<u64>& primes = root_ >> 18 == 0   ? primes_of_bits<18>()
                                   : root_ >> 21 == 0 ? primes_of_bits<21>()
                                                      : primes_of_bits<23>();
  for (auto prime = std::ranges::upper_bound(primes, root_); prime != primes.begin();)
    sieve_powers_of(*--prime);
}

FactorList Neighbourhood::factor(u64 n) {
  if (!holds(n) || window_.size() > 1 << 18) return list_factors(n);
  if (chains_.empty() && pays(++factorings_, 1000, 20)) sieve_factors();
  if (chains_.empty()) return list_factors(n);
  FactorList factors;
  const u64 i = n - window_.begin;
  for (u32 link = chains_[i]; link != 0; link = links_[link].next)
    factors.insert({links_[link].prime, links_[link].exponent});
  if (products_[i] != n) factors.insert({n / products_[i], 1});
  return factors;
}

}  // namespace euler::python::reference
