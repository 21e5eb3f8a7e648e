// Primality and factors. The numbers around a run of candidates are sieved, once the questions so
// far show that this will pay. Any other number goes to common/textbook.hpp.
#pragma once

#include <vector>

#include "euler/common/range.hpp"
#include "euler/common/textbook_factors.hpp"

namespace euler::python::reference {

class Neighbourhood {
 public:
  // Of a run whose candidates lie from `first` to `last`.
  void surround(i128 first, i128 last);
  void set_progress(u64 begun, u64 left) { begun_ = begun, left_ = left; }

  bool is_prime(u64 n);
  FactorList factor(u64 n);  // Domain: n >= 1.

 private:
  struct Link {
    u32 prime;
    u32 exponent;
    u32 next;  // 0 ends the chain
  };

  bool holds(u64 n) const { return window_.begin <= n && n < window_.end; }
  bool pays(u64 questions, u64 cost_of_one, u64 cost_of_place) const;
  void sieve_factors();
  void sieve_powers_of(u64 prime);

  Range window_{0, 0};
  u64 root_ = 0;  // at least that of the window's end
  u64 begun_ = 1, left_ = 0;
  u64 tests_ = 0, factorings_ = 0;
  std::vector<bool> primality_;
  std::vector<u32> chains_;  // for each number, the first link of its primes up to the root
  std::vector<Link> links_;
  std::vector<u64> products_;  // of each chain
};

}  // namespace euler::python::reference
