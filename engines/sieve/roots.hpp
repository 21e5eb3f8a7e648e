// Where each prime divides some polynomials. A prime p divides f(n) just when n is a root of f
// modulo p, so these are what a sieve of their values strikes.
#pragma once

#include "euler/common/polynomial.hpp"
#include "euler/engines/sieve/sieve.hpp"

namespace euler {

struct Root {
  u32 prime;
  u32 root;
};

// In a table that grows on demand. The prime 2 is among them.
class Roots {
 public:
  // Domain: the coefficients of each have no common factor.
  Roots(Device& device, const std::vector<Polynomial>& polynomials);

  // Ascending by prime. Valid until a call with a larger bound. Throws Disagreement if one is not a
  // root. Domain: bound < 2^32.
  DeviceSpan<Root> up_to(u64 bound);

  // The largest bound so far, up to which they cost nothing more.
  u64 covered() const { return covered_; }

  // About how many products modulo a prime it takes to find its roots.
  double products_for_a_prime() const { return products_; }

 private:
  void add(Range numbers);

  Device* device_;
  Buffer<u32> coefficients_;
  u32 total_degree_ = 0;
  u32 highest_degree_ = 0;
  double products_ = 0;
  u64 covered_ = 1;
  u64 count_ = 0;
  Buffer<Root> table_;
};

}  // namespace euler
