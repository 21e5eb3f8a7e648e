#include "euler/tests/runner/toys.hpp"

namespace euler::test {
namespace {

// A toy for which a card has no room: from the start, or from the second slice on.
Problem too_large_for_a_card(bool at_once) {
  Problem problem = toy();
  solver_in(problem) = [at_once](Device& device, u64 limit) {
    if (device.is_gpu() && at_once) throw OutOfMemory("the table does not fit");
    const Tampering run_out = [&device](const Slice& slice, Tally& /*tally*/) {
      if (device.is_gpu() && slice.range.begin > 1) throw OutOfMemory("the table does not fit");
    };
    return sliced_of(with_planted_fault(toy(), run_out).tuned)->solver(device, limit);
  };
  return problem;
}

}  // namespace

TEST_CASE("fall-back: a card that runs out of memory hands over to the CPU, if the user allows" *
          needs_gpu()) {
  for (const bool at_once : {true, false}) {
    const Problem problem = too_large_for_a_card(at_once);
    std::string notes;
    Machine automatic({}, noting(notes));
    const RunReport report = run(problem, {.limit = toy_limit}, automatic, noting(notes));
    CHECK(notes == "running on the CPU: the table does not fit\n");
    CHECK_FALSE(report.on_gpu);
    CHECK(report.state.result == toy_result(Keep::sum));
    CHECK(report.state.fully_compared == toy_limit - 1);
    CHECK_THROWS_AS(run(problem, {.limit = toy_limit}, machine()), OutOfMemory);
  }
}

TEST_CASE("fall-back: where the CPU has no room either, the run fails") {
  Problem problem = toy();
  solver_in(problem) = [](Device& /*device*/, u64 /*limit*/) -> std::unique_ptr<Solver> {
    throw OutOfMemory("the table does not fit");
  };
  Machine automatic({}, {});
  CHECK_THROWS_AS(run(problem, {.limit = 10}, automatic), OutOfMemory);
  CHECK_FALSE(automatic.device().is_gpu());
}

TEST_CASE("fall-back: a card that is not there") {
  std::string notes;
  CHECK_FALSE(Machine({.ordinal = 999}, noting(notes)).device().is_gpu());
  CHECK_CONTAINS(notes, "running on the CPU: ");
  CHECK_THROWS_AS(Machine({.kind = DeviceChoice::Kind::gpu, .ordinal = 999}, {}), CannotRun);
}

}  // namespace euler::test
