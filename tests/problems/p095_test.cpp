#include "euler/cpu_ref/p021.hpp"
#include "euler/tests/support/problem_checks.hpp"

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
    CHECK(check_in_segments("95", 3000, size, {1, 3001}).hits ==
          std::vector<Hit>{{220, 2}, {1184, 2}, {2620, 2}});
  }
}

TEST_CASE("95: a table that holds only the first numbers") {
  const auto small = on_gpu() ? Device::gpu(0) : Device::cpu(2);
  small->handicap.memory = 200'000;
  for (const u64 limit : {u64{700'000}, find_problem("95").limit.most}) {
    CHECK(check_range("95", limit, *sliced_of(find_problem("95").tuned)->solver(*small, limit),
                      {14'310, 14'320})
              .hits == std::vector<Hit>{{14'316, 28}});
  }
}

TEST_CASE("95: the two-member cycles are the amicable pairs") {
  const u64 limit = on_gpu() ? 1'000'000'000 : 2'000'000;
  const Problem& problem = find_problem("95");
  const RunReport report = run(problem, {.limit = limit, .verify = Verify::sampled}, machine());
  // Problem 21's solver finds them in another way.
  const auto amicable = sliced_of(find_problem("21").tuned)->solver(device(), limit + 1);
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

TEST_CASE("95: sampled runs catch walks that end elsewhere, and a false cycle in a long list") {
  const Problem astray = with_planted_fault(
      find_problem("95"), [](const Slice&, Tally& tally) { ++tally.evidence.digest.hash; });
  CHECK_CONTAINS(disagreement(astray, 200'000, Verify::sampled), "end elsewhere");

  // The runner recomputes only a sample of a long list, so this asks the problem's audit alone.
  const Scope scope(find_problem("95"), {1000});
  const auto solver = scope.make_solver(Algorithm::tuned, device());
  const auto reference = scope.make_reference(1);
  Auditor auditor(*solver, *reference, scope.domain, Keep::all_hits, 1, 100);
  CHECK_CONTAINS(
      message_of<Disagreement>([&] { solver->audit(auditor, {}, {{.hits = {{221, 2}}}}); }),
      "no cycle of 2 members from 221");
}

}  // namespace euler::test
