#include "euler/cpu_ref/p075.hpp"

#include "euler/tests/support/problem_checks.hpp"

namespace euler::test {

TEST_CASE("75: known answers") {
  check_known_answers("75", 100'000'000, max_u64);
  check_known_answers("75", 100'000, 100'000'000, Algorithm::plain);
}

TEST_CASE("75: every small limit") { check_every_limit("75", {0, 400}); }

TEST_CASE("75: the reference counts what trying all sides finds") {
  for (u64 perimeter = 1; perimeter < 500; ++perimeter) {
    u64 triangles = 0;
    for (u64 a = 1; a < perimeter; ++a) {
      for (u64 b = a; a + b < perimeter; ++b)
        triangles += a * a + b * b == (perimeter - a - b) * (perimeter - a - b) ? 1 : 0;
    }
    REQUIRE(cpu_ref::right_triangles(perimeter) == triangles);
  }
}

TEST_CASE("75: tiny segments") {
  for (const u32 cells : {1, 15, 16, 17, 1000}) {
    check_in_segments("75", 2'000'000, cells, {1, 1000});
    check_in_segments("75", 2'000'000, cells, {1'997'000, 2'000'001});
  }
}

TEST_CASE("75: a perimeter of hundreds of triangles does not wrap its counter") {
  constexpr u64 crowded = 6'983'776'800;
  CHECK(cpu_ref::right_triangles(crowded) > 256);
  check_window("75", {crowded - 1000, crowded + 1000});
}

TEST_CASE("75: the largest limit") {
  check_window("75", Range{1, find_problem("75").limit.most + 1}.last(2000));
}

TEST_CASE("75: sampled runs") { check_sampled("75", on_gpu() ? 2'147'495'993 : 3'000'000); }

TEST_CASE("75: a lost perimeter is caught") {
  const Problem faulty = with_lost_candidates(find_problem("75"), 3'000'000);
  CHECK_CONTAINS(disagreement(faulty, 3'000'000, Verify::sampled), "candidate is 3000000");
}

}  // namespace euler::test
