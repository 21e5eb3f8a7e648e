#pragma once

#include "euler/model/reference.hpp"

namespace euler::cpu_ref {

// How many different terms the chain of digit factorials from n has. It scores 1 if they are 60.
Outcome factorial_chain_outcome(u64 n);

// How many starts below `end` have 60 terms, by going backwards from the few third terms that lead
// on to 58. It takes a few hundredths of a second at most.
u64 long_chains_below(u64 end);

}  // namespace euler::cpu_ref
