#include <nlohmann/json.hpp>

#include "euler/cli/suite/bench.hpp"
#include "euler/host/deadline.hpp"
#include "euler/tests/support/command.hpp"
#include "euler/tests/support/problem_checks.hpp"

namespace euler::test {
namespace {

// So few limits that the budget never decides what is measured.
Problem small_collatz() {
  Problem problem = find_problem("14");
  problem.limit.most = 100'000;
  return problem;
}

Bench bench_here(const Problem& problem) {
  Machine cpu({.kind = DeviceChoice::Kind::cpu}, {});
  return bench(problem, {&cpu, on_gpu() ? &machine() : nullptr}, 600);
}

}  // namespace

TEST_CASE("bench: each solver is repeated at each limit") {
  const Bench result = bench_here(small_collatz());
  REQUIRE(result.series.size() == (on_gpu() ? 5 : 3));
  for (const BenchSeries& series : result.series) {
    REQUIRE(series.points.size() == 2);
    const BenchPoint& point = series.points.back();
    CHECK(point.limit == 100'000);
    CHECK(point.answer == "77031");
    CHECK(point.repeats >= 3);
    CHECK(point.fastest_seconds <= point.median_seconds);
    CHECK(point.median_seconds <= point.slowest_seconds);
  }
}

TEST_CASE("bench: a wrong solver is not timed") {
  const Problem faulty = with_planted_fault(
      small_collatz(), [](const Slice&, Tally& tally) { tally.result.hits.clear(); });
  CHECK_CONTAINS(message_of<Disagreement>([&] { bench_here(faulty); }),
                 "differs from the validated");
}

TEST_CASE("bench: the GPU pays from the limit after which it always wins, set-up included") {
  const auto series = [](bool gpu, double setup, const std::vector<double>& medians) {
    BenchSeries made{"tuned", gpu, setup};
    for (const double median : medians)
      made.points.push_back({.limit = made.points.size() + 1, .median_seconds = median});
    return made;
  };
  Bench wins{{series(false, 0, {2, 1, 3, 9}), series(true, 1, {0.5, 0.5, 0.5, 1, 2})}};
  find_break_even(wins);
  CHECK(wins.gpu_pays_from == 3);
  Bench loses{{series(false, 0, {0.1, 0.9}), series(true, 1, {0.01, 0.01, 0.01})}};
  find_break_even(loses);
  CHECK_FALSE(loses.gpu_pays_from.has_value());
  CHECK(loses.compared_up_to == 2);
}

TEST_CASE("bench: limits leave out an open-ended search, and never wrap") {
  CHECK(bench_limits(find_problem("47")) == std::vector<u64>{1, 2, 3, 4, 5, 6});
  CHECK(bench_limits(find_problem("26")).back() == 10'000'000'000'000'000'000UL);
}

TEST_CASE("bench: a deadline stops a run, and ends with its object") {
  {
    const Deadline passed(0);
    CHECK_THROWS_AS(solve(find_problem("14"), max_u64), OutOfTime);
  }
  CHECK(solve(find_problem("14"), 10) == "9");
}

TEST_CASE("bench: the command prints JSON that names the hardware") {
  const Finished finished = shell(std::string("euler bench 92 --seconds 1 --json --device ") +
                                  (on_gpu() ? "gpu" : "cpu"));
  const auto json = nlohmann::json::parse(finished.out);
  CHECK(json["problem"] == "92");
  CHECK(json["series"].size() == (on_gpu() ? 5 : 3));
  CHECK_CONTAINS(json["series"][0]["hardware"].get<std::string>(), "thread");
  CHECK(shell("euler bench 13").exit_code == 2);
}

}  // namespace euler::test
