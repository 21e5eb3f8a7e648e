// Decides which sieves a batch gets, and runs them.
//
// A definition need not say what it needs. A sample of each launch counts how often it tested or
// factored a number close to its candidate, and once that is often enough to repay a sieve, every
// later batch has one. A wrong guess costs time, never the answer.
#pragma once

#include "euler/engines/plain/factor_planner.hpp"
#include "euler/engines/plain/fold_job.hpp"

namespace euler {

class WindowPlanner {
 public:
  // With `lists_primes`, the candidates of a batch are the primes among its ranks. The last two are
  // FactorPlanner's.
  WindowPlanner(Device& device, const Domain& domain, bool lists_primes,
                const std::vector<Polynomial>& factored = {}, bool can_ask = false);

  // The most ranks whose windows fit the memory.
  u64 largest_batch() const;

  // Sieves for a batch. The windows live until the next call.
  Windows prepare(Range ranks);

  // The candidates among some of the prepared ranks.
  Strips candidates_in(Range ranks) const;

  // After the launches on all the prepared ranks. Each miss stands for `weight` in the batch.
  void learn(double weight);

  // Whether its windows held all that the latest sample asked for.
  bool is_complete() const { return is_complete_; }

  FactorPlanner& factors() { return factors_; }

  // What it has found worth doing, for the report.
  std::vector<std::string> applied() const;

 private:
  Range numbers_near(Range ranks) const;
  void learn_of_far_primes(const Misses& misses, double weight);
  void sieve_all_primes();

  Device* device_;
  Domain domain_;
  bool lists_primes_;
  u64 most_numbers_;
  PrimeSieve prime_sieve_;
  FactorPlanner factors_;
  Buffer<Misses> misses_;
  Range nearby_;
  PrimeWindow primes_;
  Buffer<u8> small_gaps_;
  Buffer<u32> all_primes_;
  u64 wanted_end_ = 0;                                      // of those
  Array<double, most_bits_of_all_primes + 1> far_tests_{};  // as in Misses, since it last grew
  const u64* listed_primes_ = nullptr;
  bool wants_primes_ = false;
  bool is_complete_ = false;
};

}  // namespace euler
