// The one loop on which progress, Ctrl-C, checkpoints and MPI hang: slices are solved, here or on
// other cards and ranks, then checked and merged in order.
#pragma once

#include "euler/runner/checkpoint/saver.hpp"
#include "euler/runner/level.hpp"
#include "euler/runner/run.hpp"

namespace euler {

// What all the searches of one run work with.
struct Run {
  Machine* machine;
  Observer observer;
  Ranks* ranks;
  Saver* saver;
  RunReport* report;

  // Tells the user what a method that cannot be sliced does without.
  void note_one_piece(const Scope& scope, Algorithm algorithm) const;
};

// Advances the state to the end of the scope, and adds to the report's counts. If it throws, the
// error says what was found and where it is.
Timings run_slices(const Run& run, const Scope& scope, Algorithm algorithm, const Level& level,
                   SearchState& state);

}  // namespace euler
