#include "euler/tests/support/problem_checks.hpp"

namespace euler::test {

TEST_CASE("87: known answers") {
  check_known_answers("87", 4'294'967'296, max_u64);
  check_known_answers("87", 1'000'000, 100'000'000, Algorithm::plain);
}

TEST_CASE("87: every small limit") { check_every_limit("87", {0, 400}); }

TEST_CASE("87: tiny segments") {
  for (const u32 cells : {1, 31, 32, 33, 100}) check_in_segments("87", 4000, cells, {5, 4000});
}

TEST_CASE("87: the largest limit, where a float's root is coarsest") {
  const u64 limit = find_problem("87").limit.most;
  check_in_segments("87", limit, 100, Range{1, limit}.last(65'536));
}

TEST_CASE("87: sampled runs") { check_sampled("87", on_gpu() ? 100'000'000'000 : 1'000'000'000); }

TEST_CASE("87: lost candidates are caught") {
  const Problem faulty = with_lost_candidates(find_problem("87"), 199'999'999);
  CHECK_CONTAINS(disagreement(faulty, 200'000'000, Verify::sampled), "candidate is 199999999");
}

}  // namespace euler::test
