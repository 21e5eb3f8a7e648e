// Turns the definition of a problem into a Solver that runs it on all cores.
#pragma once

#include <functional>
#include <memory>

#include "euler/model/candidates.hpp"
#include "euler/model/solver.hpp"

namespace euler {

// One of the first three is set. Several threads call it at once.
struct Reference {
  std::function<Outcome(const Candidate&, u64 limit)> of_candidate{};

  // For a reference that sieves: the outcome of each rank in a window of at most 2^16, in order.
  std::function<std::vector<Outcome>(Range window, u64 limit)> of_window{};

  // For a problem without candidates: the answer at a limit, or 0 for none.
  std::function<BigInt(u64 limit, int threads)> of_limit{};

  // Rough seconds that one core needs for this rank, or for of_limit at this limit. If empty, it is
  // measured.
  std::function<double(u64 rank)> cost{};

  // For a reference in an interpreter, which is slow and has one thread: runs the tasks, which call
  // the reference, one after another.
  std::function<void(u64 count, const std::function<void(u64)>& task)> in_turn{};

  // Gives the score in place of the above, from the total of the values of all candidates up to and
  // including n. Domain: the candidates are the numbers from 1 on, and the total is below 2^64.
  std::function<BigInt(u64 n, u64 total, u64 limit)> score_of_total{};

  bool is_interpreted() const { return in_turn != nullptr; }
  explicit operator bool() const { return of_candidate || of_window; }
};

// What a reference says of an answer that it could not have found by itself in time.
struct Certificate {
  std::string objection;  // empty if the answer stands
  u64 rivals = 0;         // how many it tried that might have been better
};

// For a function of one natural number, whose score is its value.
Reference each_value(std::function<BigInt(u64 n)> value);

// For one that gives both.
Reference each_outcome(std::function<Outcome(u64 n)> outcome);

// An ArithmeticFault becomes a CandidateFault that names the candidate.
std::unique_ptr<Solver> make_reference_solver(Reference reference, const Domain& domain, Goal goal,
                                              u64 limit, bool scored, int threads);

// The same for one call.
[[noreturn]] void blame(const Domain& domain, u64 rank, const ArithmeticFault& fault);

}  // namespace euler
