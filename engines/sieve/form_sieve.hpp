// Finds the k at which some polynomials may all be prime: twins, chains, constellations, k^2 + 1.
// docs/internals/tuning.md goes through an example.
//
// The smallest primes make a wheel: most classes of k modulo their product are ruled out whole, and
// are never looked at. Each class that is left is sieved by the roots of the other primes.
#pragma once

#include "euler/engines/sieve/prime_field.hpp"
#include "euler/engines/sieve/roots.hpp"
#include "euler/gpu/list.hpp"

namespace euler {

// Those k, in the device's memory and in no order.
struct Sieved {
  const u64* ranks = nullptr;
  u64 count = 0;

  // At each of them, a form's value that is below this and coprime to 30 is prime.
  u64 proved_below = 0;
  bool proves_all = false;
};

class FormSieve {
 public:
  // With `ranks_are_primes`, the first form is k itself, and no composite k is left.
  // Domain: no form is constant.
  FormSieve(Device& device, std::vector<Form> forms, bool ranks_are_primes);

  // The most ranks whose survivors are expected to fit the list.
  u64 largest_batch() const;

  // It lives until the next call. Nothing if they did not fit after all, or if some form has values
  // there that are small enough to be a sieving prime themselves.
  std::optional<Sieved> sieve(Range ranks);

  // Sieves a part of the latest ranks by one prime past the wheel. Many more survive that than the
  // real sieve, and it compares each with the definition. Returns how many; throws Disagreement.
  u64 test(u64 seed);

  // In plain words, with these names for the forms.
  std::string description(const std::string& forms) const;

  // The k = class + modulus * turn that no prime of the modulus rules out.
  struct Wheel {
    u32 modulus = 1;
    u32 next_prime = 0;  // an index into the primes that it may take
    std::vector<u32> classes{0};
  };

  // A root as the turn of the wheel at which the class 0 meets it.
  struct Spoke {
    u32 prime;
    u32 turn;
    u32 inverse;  // of the wheel's modulus
    PrimeField field;
  };

 private:
  u64 closed_classes(u32 prime) const;
  void fit_wheel(u64 ranks, u64 lowest);
  u64 choose_depth(u64 ranks, u64 lowest, const std::vector<BigInt>& highest) const;
  DeviceSpan<Spoke> spokes_up_to(u64 depth);
  u64 strike(Range ranks, DeviceSpan<Spoke> spokes, u64 tested_from);

  Device* device_;
  std::vector<Form> forms_;
  bool ranks_are_primes_;
  std::vector<BigInt> contents_;  // a factor of all values of each form
  Roots roots_;
  u64 segment_;
  u64 capacity_;

  Wheel wheel_;
  Buffer<u32> classes_;
  Buffer<Spoke> spokes_;
  u32 first_root_ = 0;  // past those of the wheel
  u32 spoke_count_ = 0;

  List<u64> list_;
  Range latest_;
  u64 depth_ = 0;
  double density_ = 0.25;
};

}  // namespace euler
