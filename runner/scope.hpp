// A problem together with what was asked of it: which candidates, and with which parameters.
#pragma once

#include "euler/model/problem.hpp"
#include "euler/runner/options.hpp"

namespace euler {

struct Scope {
  // Throws BadInput for a limit, a parameter or a --from that the problem does not take.
  Scope(const Problem& of, const RunOptions& options, bool only_answer = false);

  // One of the searches that the problem's method asks for.
  static Scope of_stage(const Problem& whole, u64 limit, const Stage& stage);
  bool is_of_parts() const { return stage && stage->way <= Stage::Way::second; }

  std::unique_ptr<Solver> make_solver(Algorithm algorithm, Device& device) const;
  std::unique_ptr<Solver> make_reference(int threads) const;

  // Whether the problem has a tuned Solver, and that can take this range.
  bool can_be_tuned() const;

  // The ranks that the search is expected to need: fewer than all where it stops at a hit.
  Range expected() const;

  // Whether nobody knows where the search will end.
  bool is_open_ended() const;

  Answer answer(const Result& result) const;

  const Problem* problem;
  Question question;  // with the value of every parameter

  // For a shortcut. Its answer stands as the total of the ranks 1 to the limit, done in one step.
  bool is_answer;

  Goal goal;
  Domain domain;
  Range ranks;
  std::string why_limit_is_fixed;
  u64 tables = 0;  // of a user's search, as in Dependencies

  std::optional<Stage> stage;
  std::string plan;                              // tells a stage from all others
  std::shared_ptr<const Problem> stage_problem;  // keeps `problem` alive
};

}  // namespace euler
