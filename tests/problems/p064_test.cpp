#include "euler/tests/support/problem_checks.hpp"

namespace euler::test {

TEST_CASE("64: known answers") {
  check_known_answers("64", 1'000'000, max_u64);
  check_known_answers("64", 100'000, 10'000'000, Algorithm::plain);
}

TEST_CASE("64: every small limit") { check_every_limit("64", {0, 400}); }

TEST_CASE("64: periods") {
  CHECK(table_values(find_problem("64"), {1, 14}) ==
        std::vector<BigInt>{0, 1, 2, 0, 1, 2, 4, 2, 0, 1, 2, 2, 5});
}

TEST_CASE("64: tiny segments") {
  for (const u32 cells : {1, 7, 32, 33, 1000}) check_in_segments("64", 0, cells, {2, 3000});
}

TEST_CASE("64: the largest square, and the largest limit") {
  constexpr u64 square = u64{316'227} * 316'227;
  check_window("64", {square - 20, square + 20});
  check_window("64", Range{1, find_problem("64").limit.most + 1}.last(100));
}

TEST_CASE("64: sampled runs") { check_sampled("64", on_gpu() ? 100'000'000 : 500'000); }

TEST_CASE("64: a lost candidate is caught") {
  const Problem faulty = with_lost_candidates(find_problem("64"), 300'000);
  CHECK_CONTAINS(disagreement(faulty, 300'000, Verify::sampled), "are odd");
}

}  // namespace euler::test
