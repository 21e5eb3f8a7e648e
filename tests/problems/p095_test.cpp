#include "euler/cpu_ref/p021.hpp"
#include "euler/tests/support/sieve_checks.hpp"

namespace euler::test {

TEST_CASE("95: known answers") {
  check_known_answers("95", 10'000'000, 100'000'000);
  check_known_answers("95", 100'000, 1'000'000, Algorithm::plain);
}

TEST_CASE("95: every small limit") {
  check_every_limit("95", {0, 300});
  check_every_limit("95", {15'471, 15'473});
}

TEST_CASE("95: tiny segments, and walks that run into another cycle") {
  // 1064 leads into the pair 1184, 1210.
  for (const u32 size : {1, 3, 100}) {
    CHECK(check_range("95", 3000, *make_aliquot_solver(device(), 3000, {size}), {1, 3001}).hits ==
          std::vector<Hit>{{220, 2}, {1184, 2}, {2620, 2}});
  }
}

TEST_CASE("95: a table that holds only the first numbers") {
  const auto small = on_gpu() ? Device::gpu(0) : Device::cpu(2);
  small->limit_memory(200'000);
  for (const u64 limit : {u64{700'000}, find_problem("95").max_limit}) {
    CHECK(
        check_range("95", limit, *make_aliquot_solver(*small, limit, {}), {14'310, 14'320}).hits ==
        std::vector<Hit>{{14'316, 28}});
  }
}

TEST_CASE("95: the two-member cycles are the amicable pairs") {
  const u64 limit = on_gpu() ? 1'000'000'000 : 2'000'000;
  const Problem& problem = find_problem("95");
  const RunReport report = run(problem, {.limit = limit, .verify = Verify::sampled}, machine());
  // Problem 21's solver finds them in another way.
  const auto amicable = make_amicable_solver(device(), limit + 1, {});
  BigInt in_pairs;
  for (const auto& [least, length] : report.state.result.hits) {
    const u128 partner = cpu_ref::proper_divisor_sum(least);
    if (length != 2 || least >= limit / 2) continue;
    in_pairs += partner < limit / 2 ? least + partner : least;
  }
  // At these limits, no number below the half has a partner above the whole.
  CHECK(in_pairs == amicable->search({.range = positive_below(limit / 2)}).result.total);
}

TEST_CASE("95: sampled runs catch a wrong sum and a wrong cycle") {
  const Problem& problem = find_problem("95");
  CHECK_CONTAINS(disagreement(with_planted_fault(problem, wrong_value_beyond(199'990)), 200'000,
                              Verify::sampled),
                 "first wrong candidate is 199990");
  const Problem longer = with_planted_fault(problem, [](const Slice& slice, Tally& tally) {
    if (slice.range.begin > 1 && !tally.result.hits.empty()) ++tally.result.hits[0].score;
  });
  CHECK_CONTAINS(disagreement(longer, 200'000, Verify::sampled), "has 3 and the reference 2");
}

}  // namespace euler::test
