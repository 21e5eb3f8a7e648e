// The tuned method that the engine derives from a user's definition.
#include "euler/tests/engines/support.hpp"

namespace euler::test {
namespace {

RunOptions to(u64 limit, Verify verify, Algorithm algorithm = Algorithm::tuned) {
  RunOptions options{.limit = limit};
  options.verify = verify;
  options.algorithm = algorithm;
  return options;
}

bool has_applied(const RunReport& report, const std::string& words) {
  return std::ranges::any_of(report.applied, [&](const std::string& line) {
    return line.find(words) != std::string::npos;
  });
}

}  // namespace

TEST_CASE("a tuned search keeps what the reference and plain do") {
  const Handicapped handicapped({.segment = 99, .window = 50'021});
  for (const Keep keep : {Keep::maximum, Keep::minimum, Keep::records, Keep::sum, Keep::count,
                          Keep::all_hits, Keep::least}) {
    CAPTURE(to_string(keep));
    const Problem problem = with_every_stage({.keep = keep});
    const RunReport tuned = run(problem, to(300'000, Verify::full), machine());
    CHECK(tuned.state.fully_compared == 299'999);
    CHECK(has_applied(tuned, "divides n + 2 or n^2 + n + 1"));
    CHECK(has_applied(tuned, "must_hold"));
    CHECK(tuned.skipped > tuned.visited);

    const RunReport plain = run(problem, to(300'000, Verify::off, Algorithm::plain), machine());
    CHECK(plain.digest == tuned.digest);
    CHECK(plain.skipped == 0);
    CHECK(plain.applied.empty());
  }
}

TEST_CASE("a stage that loses or invents hits is caught") {
  // The clock decides whether plain is the first to see it, or another check that can.
  const auto check_caught = [](const Problem& problem, const std::string& other_check) {
    const std::string message =
        message_of<Disagreement>([&] { run(problem, to(30'000'000, Verify::sampled), machine()); });
    const bool is_by_reference = message.find("and the reference 0") != std::string::npos;
    if (message.find(other_check) == std::string::npos && !is_by_reference)
      CHECK_CONTAINS(message, "than plain has");
  };
  const Problem sound = with_every_stage({.keep = Keep::count, .first = 1'000'000});
  {
    const Handicapped handicapped(losing("sieve polynomials", 1));
    check_caught(sound, "than its definition does");
  }
  // The sieve is made to claim too much.
  const Problem credulous =
      with_faulty_launches(sound, [](Device&, Pass pass, FoldJob job, const Function& real) {
        if (job.windows.proved_below != 0) job.windows.proved_below = max_u64;
        real.fold(pass, job);
      });
  check_caught(credulous, "two tests of primality differ");
}

TEST_CASE("a value that depends on whether its loop has paused is caught") {
  // The fault is in the launches that no window sees.
  const Problem faulty = with_faulty_launches(
      with_every_stage({.keep = Keep::sum}),
      [](Device& device, Pass pass, const FoldJob& job, const Function& real) {
        real.fold(pass, job);
        if (!job.may_pause || job.compared.empty()) return;
        alter(device, job.summaries, 1, [](u64, Summary& summary) { ++summary.compared; });
      });
  const RunOptions options = to(1'000'000, Verify::sampled, Algorithm::plain);
  CHECK_CONTAINS(message_of<Disagreement>([&] { run(faulty, options, machine()); }),
                 "when its loop pauses");
}

}  // namespace euler::test
