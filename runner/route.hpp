// What each kind of Method means for a run. No other part of the runner tells them apart.
#pragma once

#include "euler/runner/run.hpp"

namespace euler {

// Whether the run gives an answer without candidates. Throws BadInput.
bool takes_shortcut(const Problem& problem, const RunOptions& options);

// How the run makes its result out of stages; none if it goes through its own candidates.
std::optional<Staged> stages_of_run(const Problem& problem, const RunOptions& options);

// Lets the audits of a run prepare while the card starts. Keep the result until the run ends.
std::shared_ptr<void> prepare_audits(const Problem& problem, const RunOptions& options,
                                     int threads);

// Gives a report the answer and the digest that follow from its state.
void conclude(const Problem& problem, RunReport& report);

// The reference, in the place of the tuned method. The problem must outlive it.
Method reference_as_method(const Problem& problem);

// The CPU, if the choice is left to us and these runs would be over before a card has started.
DeviceChoice choice_for(std::span<const Task> tasks, DeviceChoice choice);

}  // namespace euler
