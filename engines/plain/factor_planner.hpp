// Decides which tables of factors a batch gets, and fills them. See window_planner.hpp.
#pragma once

#include <memory>

#include "euler/engines/sieve/factor_far.hpp"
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
  bool wants_asks() const { return wants_asks_; }
  void expect_asks(u64 candidates, Windows& windows);
  void factor_asked(Windows& windows);

  // After the real launch. Each miss of its sample stands for `weight` in the batch.
  void learn(const Misses& misses, double weight);

  // What it has found worth doing, for the report, as in "the factors of n come from a sieve".
  std::vector<std::string> applied() const;

 private:
  // Numbers that a sieve could factor: the values of a polynomial.
  struct Source {
    enum class Kind : u8 { nearby, linear, curved };

    Kind kind;
    Polynomial sieved;                     // of the first two kinds it is a x + b, with 0 <= b < a
    Polynomial of_rank{};                  // as the function has it, unless it is nearby
    Range arguments{};                     // of `sieved`, in this batch
    u32 window = 0;                        // its place among the batch's windows
    std::unique_ptr<FactorTable> table{};  // once it is wanted
    Buffer<FactorCell> cells{};
    Range finished{};  // the arguments that the cells hold, if they need no more work
  };

  double numbers_for_a_rank(const Source& source) const;
  FactorWindow locate(Source& source, Range ranks) const;
  u64 depth_for(const Source& source) const;
  const FactorCell* sieve(Source& source);
  void sieve_curved(Windows& windows);
  bool choose_source(const Misses& misses, double weight);
  bool choose_function(const Misses& misses, u64 nearby_misses);

  Device* device_;
  Domain domain_;
  bool can_ask_;
  u64 memory_;  // that was free at the start
  u64 most_cells_;
  u64 most_far_;
  std::vector<Source> sources_;
  FunctionTables function_tables_;
  FarTable far_table_;
  Range nearby_;
  u64 batch_size_ = 0;
  u64 ranks_seen_ = 0;
  double asks_for_a_rank_ = 1;
  bool has_far_values_ = false;  // in this batch
  bool has_chosen_ = false;      // a source, from the misses of this batch
  bool wants_asks_ = false;
  Array<bool, function_tables> wants_values_{};
};

}  // namespace euler
