// The factors of numbers that lie in no progression: a polynomial's values, and those that a launch
// has asked for. A share of them is checked, and a wrong one throws Disagreement.
#pragma once

#include "euler/engines/sieve/factor_table.hpp"
#include "euler/engines/sieve/factor_tally.hpp"
#include "euler/gpu/list.hpp"

namespace euler {

class FarTable {
 public:
  // About how much memory it takes at most.
  static constexpr u64 bytes_per_number = 176;

  explicit FarTable(Device& device) : device_(&device) {}

  // Empties it. Domain: capacity <= 2^30.
  void start(u64 capacity);

  // Factors the table's values: by its sieve up to `depth`, and then one by one.
  // Domain: they fit, none is negative, and nothing has been asked for since the start.
  void add_values(FactorTable& table, Range arguments, u64 depth);

  // Factors what kernels have asked the window for. Returns how many numbers they offered.
  u64 factor_asked();

  const FarWindow& window() const { return window_; }

  // A number between two rounds of its factoring.
  struct Unfinished {
    PrimeTally primes;
    u32 place;
    u64 rest = 0;     // what those primes leave
    u64 piece = 0;    // the divisor of the rest that is being split
    u64 divisor = 1;  // of the piece, once one is found
  };

 private:
  void finish(Range places, bool has_cells);
  void publish(Range places);

  Device* device_;
  FarWindow window_;
  Buffer<u32> index_;
  Buffer<u64> numbers_;
  Buffer<FactorCell> cells_;
  Buffer<u32> count_;
  std::vector<List<Unfinished>> lists_;  // of this round and the next
};

}  // namespace euler
