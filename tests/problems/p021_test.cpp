#include "euler/tests/support/problem_checks.hpp"

namespace euler::test {

TEST_CASE("21: known answers") {
  check_known_answers("21", 10'000'000, 10'000'000'000);
  check_known_answers("21", 100'000, 10'000'000, Algorithm::plain);
}

TEST_CASE("21: every small limit") { check_every_limit("21", {0, 300}); }

TEST_CASE("21: tiny segments") {
  for (const u32 size : {1, 3, 100}) {
    CHECK(check_in_segments("21", 3000, size, {1, 3000}).total ==
          220 + 284 + 1184 + 1210 + 2620 + 2924);
  }
}

TEST_CASE("21: large numbers, up to the largest limit") {
  const u64 limit = find_problem("21").limit.most;
  // Descartes' pair, 2^7 * 191 * 383 and 2^7 * 73727, whose large prime must be proved one.
  CHECK(check_range("21", limit, {9'363'500, 9'363'600}).total == 9'363'584);
  check_range("21", limit, {(u64{1} << 32) - 100, (u64{1} << 32) + 100});
  check_range("21", limit, positive_below(limit).last(100));
  CHECK(check_range("21", limit, {137'438'691'328, 137'438'691'329}).total == 0);  // perfect
}

TEST_CASE("21: divisor sums past 64 bits") {
  const u64 n = u64{3} << 62;
  CHECK(table_values(find_problem("21"), {n, n + 1}).front() == 4 * ((u128{1} << 63) - 1) - n);
}

TEST_CASE("21: sampled runs catch a wrong divisor sum and a lost number") {
  check_sampled("21", 1'000'000);
  const Problem& problem = find_problem("21");
  CHECK_CONTAINS(disagreement(with_planted_fault(problem, wrong_value_beyond(199'990)), 200'000,
                              Verify::sampled),
                 "first wrong candidate is 199990");
  const Problem lossy = with_planted_fault(problem, [](const Slice& slice, Tally& tally) {
    if (slice.range.contains(196'724)) tally.result.total -= 196'724;
  });
  CHECK_CONTAINS(disagreement(lossy, 200'000, Verify::sampled), "another sum");
}

TEST_CASE("21: sampled runs catch a false number, a lost partner and a partner test that says no") {
  const auto listing = [](const std::function<void(std::vector<Hit>&)>& change) {
    return with_planted_fault(find_problem("21"),
                              [=](const Slice&, Tally& tally) { change(tally.evidence.samples); });
  };
  CHECK_CONTAINS(disagreement(listing([](auto& found) { found.at(0).candidate = 221; }), 2000,
                              Verify::sampled),
                 "denies that 221");
  CHECK_CONTAINS(
      disagreement(listing([](auto& found) { found.pop_back(); }), 2000, Verify::sampled),
      "1184 but not its partner 1210");
  const Handicapped handicapped(losing("audit partner test", 1));
  CHECK_CONTAINS(disagreement(find_problem("21"), 2000, Verify::sampled),
                 "the partner test denies");
}

}  // namespace euler::test
