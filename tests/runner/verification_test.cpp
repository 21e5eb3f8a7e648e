#include <utility>

#include "euler/model/auditor.hpp"
#include "euler/tests/runner/toys.hpp"

namespace euler::test {
namespace {

std::string disagreement_on_cpu(const Problem& problem, Verify verify) {
  return message_of<Disagreement>(
      [&] { run_on_cpu(problem, {.limit = toy_limit, .verify = verify}); });
}

// The smallest value is no record, so the answer stays intact.
Problem with_wrong_values(Range wrong) {
  return toy_solved_as(Keep::records, [wrong](u64 n) {
    return wrong.contains(n) ? 0 : toy_value(Keep::records, n);
  });
}

// It claims every candidate, finds nothing, and has no audit.
class Unaudited : public Solver {
 public:
  Tally search(const Slice& slice) override { return {.skipped = slice.range.size()}; }
  void audit(Auditor& /*auditor*/, const Slice& /*slice*/, const Tally& /*tally*/) override {}
};

}  // namespace

TEST_CASE("run: every kind of result, at every level") {
  for (const Keep keep : every_keep) {
    const Result expected = toy_result(keep, 120'000);
    for (const Verify verify : {Verify::full, Verify::sampled, Verify::off}) {
      const RunReport report = run_on_cpu(toy(keep), {.limit = 120'000, .verify = verify});
      CHECK(report.state.result == expected);
      CHECK(report.options.verify == verify);
      CHECK(report.plain_ran == (verify == Verify::full));
      CHECK(report.state.fully_compared == (verify == Verify::full ? 119'999 : 0));
      CHECK(report.state.unverified == (verify == Verify::off ? 119'999 : 0));
      CHECK(report.state.audited.empty() == (verify != Verify::sampled));
      CHECK(report.visited + report.skipped == 119'999);
    }
  }
}

TEST_CASE("run: auto is full while reference and plain together are quick") {
  // Each takes a tenth of a millisecond a candidate, or else next to nothing.
  const auto slowly = [](u64 n) {
    for (const Stopwatch stopwatch; stopwatch.seconds() < 1e-4;) continue;
    return toy_value(Keep::sum, n);
  };
  Problem slow_plain = toy();
  slow_plain.plain.solver = sliced_of(toy_solved_as(Keep::sum, slowly).tuned)->solver;
  Problem slow_reference = toy();
  slow_reference.reference.of_candidate = each_value(slowly).of_candidate;
  CHECK(run_on_cpu(toy(), {.limit = toy_limit}).options.verify == Verify::full);
  CHECK(run_on_cpu(slow_plain, {.limit = 0}).options.verify == Verify::full);
  CHECK(run_on_cpu(slow_plain, {.limit = toy_limit}).options.verify == Verify::sampled);
  CHECK(run_on_cpu(slow_reference, {.limit = toy_limit}).options.verify == Verify::sampled);
}

TEST_CASE("run: a long full run says so first, and its progress line agrees, though costs grow") {
  Problem problem = toy();
  problem.reference = each_value([](u64 n) {
    for (const Stopwatch stopwatch; stopwatch.seconds() < 1e-12 * static_cast<double>(n);) continue;
    return toy_value(Keep::sum, n);
  });
  std::string notes;
  double seconds_left = 0;
  Observer observer = noting(notes);
  observer.progress = [&](const Progress& progress) {
    seconds_left = progress.seconds_left;
    throw Interrupted();
  };
  CHECK_THROWS_AS(run_on_cpu(problem, {.limit = 1'000'000'000, .verify = Verify::full}, observer),
                  Interrupted);
  // The reference needs 5e5 seconds, and at its opening pace a thousandth of that.
  CHECK_CONTAINS(notes, " days on 1 thread");
  CHECK(seconds_left > 4e5);
}

TEST_CASE("run: a limit past the maximum is refused") {
  Problem problem = toy();
  problem.limit.most = 10;
  CHECK_CONTAINS(message_of<BadInput>([&] { run_on_cpu(problem, {.limit = 11}); }),
                 "maximum is 10");
}

TEST_CASE("run: a wrong value that leaves the answer intact is narrowed down") {
  for (const u64 n : {65'536, 65'537, 123'456, 399'999}) {
    const Problem faulty = with_wrong_values(Range{n, toy_limit}.first(3));
    CHECK(run_on_cpu(faulty, {.limit = toy_limit, .verify = Verify::off}).state.result ==
          toy_result(Keep::records));
    CHECK_CONTAINS(disagreement_on_cpu(faulty, Verify::full),
                   "the first wrong candidate is " + std::to_string(n) +
                       ": the tuned solver has 0 and the reference " +
                       to_string(toy_value(Keep::records, n)));
  }
}

TEST_CASE("run: at level full the plain solver is checked too") {
  Problem faulty = toy(Keep::records);
  faulty.plain.solver = sliced_of(with_wrong_values({1234, 1235}).tuned)->solver;
  CHECK_CONTAINS(disagreement_on_cpu(faulty, Verify::full), "1234: the plain solver has 0");
}

TEST_CASE("run: a fault that does not come back is still a disagreement") {
  bool struck = false;
  const Problem faulty = with_planted_fault(toy(), [&](const Slice& /*slice*/, Tally& tally) {
    if (!std::exchange(struck, true)) ++tally.result.total;
  });
  CHECK_CONTAINS(disagreement_on_cpu(faulty, Verify::full), "failing hardware");
}

TEST_CASE("run: sampling covers the top of the range, windows below it, and the hits") {
  CHECK_CONTAINS(disagreement_on_cpu(with_wrong_values({399'999, toy_limit}), Verify::sampled),
                 "the first wrong candidate is 399999");
  CHECK_CONTAINS(disagreement_on_cpu(with_wrong_values({1, 65'537}), Verify::sampled),
                 "the first wrong candidate is");
  const Problem inflated = with_planted_fault(
      toy(Keep::maximum),
      [](const Slice& /*slice*/, Tally& tally) { ++tally.result.hits[0].score; });
  CHECK_CONTAINS(disagreement_on_cpu(inflated, Verify::sampled), "for candidate");
}

TEST_CASE("run: the seed decides the windows") {
  const auto first_window = [](u64 seed) {
    Range watched;
    const Problem spied = with_planted_fault(
        toy(), [&](const Slice& slice, Tally& /*tally*/) { watched = slice.watched; });
    run_one_slice(spied, {.limit = toy_limit, .verify = Verify::sampled, .seed = seed});
    return watched;
  };
  CHECK(first_window(1) == first_window(1));
  CHECK(first_window(1) != first_window(2));
}

TEST_CASE("run: windows shrink until audits fit their budget, and grow back") {
  AuditBudget budget(1);
  const double longest = budget.window_seconds();
  budget.took(0.001, 1);
  CHECK(budget.window_seconds() == longest);
  budget.took(1, 5 * budget.window_seconds());
  CHECK(5 * budget.window_seconds() == doctest::Approx(0.03));
  budget.took(1, 1000);
  CHECK(budget.window_seconds() == longest / 8);
  budget.took(1, 0.0001);
  CHECK(budget.window_seconds() == longest);
}

TEST_CASE("run: coverage is proved at every level") {
  const Problem skips_a_slice = with_planted_fault(toy(), [](const Slice& slice, Tally& tally) {
    if (slice.range.contains(100'000)) tally.visited = 0;
  });
  const Problem counts_twice =
      with_planted_fault(toy(), [](const Slice& /*slice*/, Tally& tally) { ++tally.skipped; });
  for (const Verify verify : {Verify::full, Verify::sampled, Verify::off}) {
    CHECK_CONTAINS(disagreement_on_cpu(skips_a_slice, verify), "visited 0 and skipped 0 of the");
    CHECK_CONTAINS(disagreement_on_cpu(counts_twice, verify), "and skipped 1 of the 65536");
  }
}

TEST_CASE("run: an audit that compares nothing fails") {
  Problem problem = toy();
  solver_in(problem) = [](Device& /*device*/, u64 /*limit*/) {
    return std::make_unique<Unaudited>();
  };
  CHECK_CONTAINS(disagreement_on_cpu(problem, Verify::sampled), "compared nothing");
}

TEST_CASE("run: a search for a first hit stops there, and says if it is open-ended") {
  Problem problem = toy(Keep::first_hit);
  problem.expected_end = [](u64 /*limit*/) { return max_u64; };
  std::string notes;
  const RunReport report = run_on_cpu(problem, {.limit = max_u64}, noting(notes));
  CHECK(report.state.result == toy_result(Keep::first_hit));
  CHECK_CONTAINS(notes, "open-ended");
}

}  // namespace euler::test
