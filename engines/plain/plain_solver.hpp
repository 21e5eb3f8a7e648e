// Runs a definition on every candidate, widening its integers where they overflow.
#pragma once

#include "euler/model/problem.hpp"

namespace euler {

// The solver throws CandidateFault for the first candidate whose fault wider integers do not cure.
std::unique_ptr<Solver> make_plain_solver(Device& device, const Compiled& compiled,
                                          const Goal& goal, const Question& question,
                                          bool is_tuned = false);

}  // namespace euler
