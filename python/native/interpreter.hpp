// The way from the engine back into CPython, which is the reference and the last resort.
//
// The engine runs on the thread that called it, without the GIL, and every call here comes from
// that thread. So Ctrl-C reaches the user's function as it reaches any Python code. Each further
// card has a thread and an Interpreter of its own, and they take turns.
#pragma once

#include <nanobind/nanobind.h>

#include "euler/host/stopwatch.hpp"
#include "euler/model/function.hpp"
#include "euler/model/reference.hpp"
#include "euler/python/native/turn_at_python.hpp"
#include "euler/python/reference/evaluator.hpp"
#include "euler/runner/options.hpp"

namespace euler::python {

// It is made and destroyed with the GIL held. The members take the GIL themselves. An exception in
// the user's function becomes an ArithmeticFault, and any other Interrupted or CannotRun.
class Interpreter {
 public:
  // `host` is a Host of euler/host.py. For observer() and heed_signals(), a Listener will do.
  Interpreter(nanobind::handle host, const Domain& domain,
              std::shared_ptr<TurnAtPython> turn = std::make_shared<TurnAtPython>());

  // By CPython. Where it would have to build a huge number that the compiled code is spared, by the
  // modular reference, which is first compared with it on small candidates.
  Outcome outcome(const Candidate& candidate);
  u64 trace(const Candidate& candidate);

  // On how many, once that has happened.
  std::function<void(u64)> after_small_checks = [](u64) {};

  // The same as outcome(), for a candidate that the compiled code gave up on.
  Outcome take_over(const Candidate& candidate);

  // That it has taken over for, and would for so many more.
  double seconds_with(u64 count) const;

  // What the Host has of these names.
  struct Widths {
    u32 first;
    u32 possible;
    double patience;
  };
  Widths widths();
  u32 bits_needed(const std::vector<Candidate>& sample);

  // Holds the GIL for all the tasks, since a busy Python thread keeps it for 5 ms at a time.
  void in_turn(u64 count, const std::function<void(u64)>& task);

  // As in Function.
  u32 sum_count() const { return sum_count_; }
  Ledger& ledger() { return ledger_; }
  BigInt term(const Candidate& candidate, u32 sum);
  bool stops_at(const BigInt& score) const { return score != 0 && score == stopping_score_; }

  // The reference for the program, which gets its running sums from the ledger.
  Evaluator evaluator_of(std::string_view program);

  // As Builder.build of euler/compilers.py. A capability of 0 is the CPU.
  std::string build(u32 bits, const char* role, int compute_capability);

  // From the Stages of euler/passes/stages/.
  Tuning tuning();

  // For the audits: the programs of python/reference/, and what the Host has of these names.
  std::string reference_program();
  std::vector<std::string> branches();
  std::string probes_program(u32 bits);
  std::vector<Candidate> probes_cases(u32 bits);
  std::string describe_probe(u32 bits, const Candidate& probe);

  // Gives Python's signal handlers their turn, if they have not had one lately.
  void heed_signals();

  Observer observer();

 private:
  template <class Call>
  auto with_gil(const Call& call);
  template <class Call>
  auto in_python(const Call& call);
  template <class Call>
  auto in_function(const Call& call);

  Outcome outcome_as_written(const Candidate& candidate);
  u64 trace_as_written(const Candidate& candidate);
  std::optional<Recomputed> stand_in(const Candidate& candidate);
  u64 check_small_candidates();

  static nanobind::tuple numbers_of(const Candidate& candidate);
  // It also gives the host the running sums at the candidate, and says which one is being made.
  nanobind::tuple arguments(const Candidate& candidate, int making = -1) const;

  std::shared_ptr<TurnAtPython> turn_;
  nanobind::handle host_;
  nanobind::object function_;
  bool takes_one_tuple_;
  u32 sum_count_;
  Ledger ledger_;
  BigInt stopping_score_;  // 0 for none
  std::string fault_;      // the text of the latest ArithmeticFault
  std::optional<Evaluator> modular_;
  bool has_checked_small_ = false;
  u64 taken_over_ = 0;
  double seconds_taken_over_ = 0;
  Stopwatch since_signals_;
};

// These need the GIL.
Candidate to_candidate(nanobind::handle numbers);
BigInt to_big_int(nanobind::handle integer);
nanobind::object to_python(i128 number);
nanobind::object as_integer(const BigInt& number);

// A line with the frontier and the running sums, then one with the rank and the score of each hit
// but so many first ones.
std::string state_text(const SearchState& state, u64 left_out);

}  // namespace euler::python
