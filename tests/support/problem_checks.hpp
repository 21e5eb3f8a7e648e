// The checks that every problem's tests make.
#pragma once

#include "euler/model/registry.hpp"
#include "euler/runner/run.hpp"
#include "euler/tests/support/test.hpp"

namespace euler::test {

// The answer as --quiet prints it, from the test device.
std::string solve(const Problem& problem, u64 limit, Algorithm algorithm = Algorithm::tuned,
                  Verify verify = Verify::off);

// The tuned solver gives each answer in tests/data/answers/ID.tsv up to the device's largest limit.
void check_known_answers(const std::string& id, u64 largest_on_cpu, u64 largest_on_gpu,
                         Algorithm algorithm = Algorithm::tuned);

// At each of these limits, tuned and plain both agree with the reference in full.
void check_every_limit(const std::string& id, Range limits);

// A sampled run passes, says what it compared, and has the right answer: the known one if there is
// one for this limit, else that of an unverified run, on another device where that is quick.
void check_sampled(const std::string& id, u64 limit, Algorithm algorithm = Algorithm::tuned);

// The values that `table` prints.
std::vector<BigInt> table_values(const Problem& problem, Range range);

// The problem's tuned solver, for a test to replace. A problem that has none gets one.
SolverFactory& solver_in(Problem& problem);

// A copy of the problem whose solver for `algorithm` has each tally altered. Its audit is the real
// one.
using Tampering = std::function<void(const Slice&, Tally&)>;
Problem with_planted_fault(Problem problem, const Tampering& tamper,
                           Algorithm algorithm = Algorithm::tuned);

// The same for the solver of the parts of its first total, or else of its second.
Problem with_fault_in_parts(Problem problem, const Tampering& tamper, bool in_second = false);

// The message of the Disagreement that the run ends in, or "nothing was thrown".
std::string disagreement(const Problem& problem, u64 limit, Verify verify,
                         Algorithm algorithm = Algorithm::tuned);

// The solver covers the range and agrees with the reference on it. Returns its result.
Result check_range(const std::string& id, u64 limit, Solver& solver, Range range);

// The same for the problem's own plain and tuned solvers; by default, with the range's end as
// limit.
Result check_range(const std::string& id, u64 limit, Range range);
void check_window(const std::string& id, Range window);

// The same for the tuned solver, with so many cells to a segment.
Result check_in_segments(const std::string& id, u64 limit, u32 cells, Range range);

// The fault of a sieve that gets a value wrong, beyond `from`.
Tampering wrong_value_beyond(u64 from);

// A copy of the problem whose tuned solver really leaves out the candidates from `first_lost` on,
// and claims to have visited them.
Problem with_lost_candidates(Problem problem, u64 first_lost);

}  // namespace euler::test
