#include "euler/tests/support/problem_checks.hpp"

namespace euler::test {

TEST_CASE("12: known answers") {
  check_known_answers("12", 5000, 50'000);
  check_known_answers("12", 0, 5000, Algorithm::plain);
}

TEST_CASE("12: every small limit") {
  for (u64 limit = 0; limit < 128; ++limit)
    CHECK(check_range("12", limit, {1, 600}).hits.size() == 1);
  check_every_limit("12", {500, 501});
}

TEST_CASE("12: pairs that straddle segments") {
  for (const u32 size : {1, 2, 5, 64}) {
    check_in_segments("12", 300, size, {1, 2500});
  }
}

TEST_CASE("12: more hits than the list holds") {
  const Range range{1, on_gpu() ? u64{5'000'000} : u64{200'000}};
  const Tally tally =
      sliced_of(find_problem("12").tuned)->solver(device(), 1)->search({.range = range});
  CHECK(tally.visited == range.size());
  CHECK(tally.result.hits == std::vector<Hit>{{2, 2}});
}

TEST_CASE("12: the largest limit is passed within the sieve's reach") {
  // Found by solving n (n + 1) = 0 modulo a number with many divisors. It is not the first.
  const u64 index = 13'674'255'102'144;
  const Problem& problem = find_problem("12");
  const Range all = problem.compiled.candidates(problem.limit.most).ranks;
  CHECK(all.contains(index));
  CHECK(check_range("12", problem.limit.most, {index - 50, index + 50}).hits ==
        std::vector<Hit>{{index, 1'105'920}});
  check_range("12", problem.limit.most, all.last(100));
}

TEST_CASE("12: sampled runs catch a wrong count and a wrong hit") {
  check_sampled("12", 2000);
  const Problem& problem = find_problem("12");
  CHECK_CONTAINS(
      disagreement(with_planted_fault(problem, wrong_value_beyond(100'000)), 2000, Verify::sampled),
      "first wrong candidate is");
  const Problem late = with_planted_fault(problem, [](const Slice& slice, Tally& tally) {
    if (slice.range.begin > 1 && !tally.result.hits.empty()) ++tally.result.hits[0].candidate;
  });
  CHECK_CONTAINS(disagreement(late, 2000, Verify::sampled), "and the reference no hit");
}

}  // namespace euler::test
