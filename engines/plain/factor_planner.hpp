// Decides which tables of factors a batch gets, and fills them. See window_planner.hpp.
#pragma once

#include "euler/common/polynomial.hpp"
#include "euler/engines/sieve/sieve.hpp"
#include "euler/model/domain.hpp"

namespace euler {

class FactorPlanner {
 public:
  // `factored` has the polynomials in the rank whose values the function may factor. With
  // `can_ask`, a launch before the real one can say which other numbers it will.
  FactorPlanner(Device& device, const Domain& domain, const std::vector<Polynomial>& factored,
                bool can_ask);

  // The most ranks whose tables fit the memory.
  u64 largest_batch() const;

  // Adds tables to `windows`, which has its primes and `nearby`. They live until the next call.
  void prepare(Range ranks, Windows& windows);

  // Whether the batch is to have that first launch, between these two calls.
  bool wants_asks() const { return false; }
  void expect_asks(u64 /*candidates*/, Windows& /*windows*/) {}
  void factor_asked(Windows& /*windows*/) {}

  // After the real launch. Each miss of its sample stands for `weight` in the batch.
  void learn(const Misses& misses, double weight);

  // What it has found worth doing, for the report, as in "the factors of n come from a sieve".
  std::vector<std::string> applied() const;

 private:
  bool wants_any() const;

  Device* device_;
  Domain domain_;
  u64 most_numbers_;
  FactorTable factor_table_;
  FunctionTables function_tables_;
  Range nearby_;
  bool wants_factors_ = false;
  Array<bool, function_tables> wants_values_{};
};

}  // namespace euler
