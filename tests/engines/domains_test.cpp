// The kernels' cursors against the reference's own way through each domain.
#include <algorithm>

#include "euler/model/compare.hpp"
#include "euler/tests/engines/support.hpp"

namespace euler::test {
namespace {

using Kind = Domain::Kind;

Problem over_domain(const Domain& domain, Keep keep = Keep::values) {
  const Compiled compiled = domain.kind == Kind::permutations ? of_permutations()
                            : domain.is_of_numbers()          ? of_progression()
                                                              : of_triples();
  return searching_over(domain, {.id = "shape", .keep = keep, .compiled = compiled});
}

std::string listed(const Domain& domain) {
  std::string all;
  for_each_candidate(domain, domain.ranks, [&](const Candidate& candidate) {
    for (u32 i = 0; i < candidate.size; ++i) {
      all += to_string(candidate[i]) + (i + 1 < candidate.size ? "," : " ");
      CHECK(candidate_at(domain, candidate.rank)[i] == candidate[i]);
    }
  });
  return all;
}

// At both ends and in the middle, in strips of several candidates.
void check_cursor(const Domain& domain) {
  INFO(range_text(domain, domain.ranks));
  const Handicapped handicapped({.memory = u64{8} << 20});
  const Problem problem = over_domain(domain, Keep::sum);
  const Scope scope(problem, {});
  const Range all = domain.ranks;
  for (const Range range :
       {all.first(20'000), all.last(20'000), all.last(all.size() / 3 * 2).first(20'000)}) {
    const Slice slice{range, range};
    CHECK(agree(Keep::sum, {}, scope.make_solver(Algorithm::plain, device())->search(slice),
                scope.make_reference(2)->search(slice)));
  }
}

std::vector<Domain> one_of_each_kind() {
  const auto side = over::range(-30, 70, 3);
  return {over::range(-50'000, 90'000, 7),
          over::product(side, over::range(0, 5), over::range(-90, 0)), over::combinations<3>(side),
          over::combinations_with_replacement<3>(side), over::permutations({5, -2, 9, 9, 0, 1, 7})};
}

}  // namespace

TEST_CASE("domains list their candidates as itertools does") {
  const auto three = over::range(1, 4);
  CHECK(listed(over::range(-5, 5, 3)) == "-5 -2 1 4 ");
  CHECK(listed(over::range(5, 5)).empty());
  CHECK(listed(over::primes(0, 14)) == "2 3 5 7 11 13 ");
  CHECK(listed(over::product(over::range(-1, 1), three)) == "-1,1 -1,2 -1,3 0,1 0,2 0,3 ");
  CHECK(listed(over::combinations<2>(over::range(0, 8, 2))) == "0,2 0,4 0,6 2,4 2,6 4,6 ");
  CHECK(listed(over::combinations<4>(three)).empty());
  CHECK(listed(over::combinations_with_replacement<2>(three)) == "1,1 1,2 1,3 2,2 2,3 3,3 ");
  CHECK(listed(over::permutations(three)) == "1,2,3 1,3,2 2,1,3 2,3,1 3,1,2 3,2,1 ");
}

TEST_CASE("a domain that 64-bit ranks cannot hold is refused") {
  const auto wide = over::range(0, u64{1} << 32);
  CHECK_CONTAINS(message_of<BadInput>([&] { over::product(wide, wide); }),
                 "18446744073709551616 candidates");
  CHECK_CONTAINS(message_of<BadInput>([] { over::permutations(over::range(0, 21)); }),
                 "at most 20 items");
  CHECK_CONTAINS(message_of<BadInput>([] { over::range(5, 0, -1); }), "at least 1");
  CHECK_CONTAINS(message_of<BadInput>([] { over::naturals(-1, 5); }), "over::range");
  CHECK_CONTAINS(message_of<BadInput>([] { over::combinations<1>(over::range(0, max_u64)); }),
                 "below 2^63");
}

TEST_CASE("the kernels find the same candidates, in small domains and in the largest") {
  for (const Domain& domain : one_of_each_kind()) check_cursor(domain);
  const BigInt top = max_u64;
  const auto cube_root = over::range(-1'321'122, 1'321'123);
  check_cursor(over::range(-top, top, 3));
  check_cursor(over::product(cube_root, cube_root, cube_root));
  check_cursor(over::combinations<3>(over::range(0, 4'801'280)));
  check_cursor(over::combinations<3>(over::range(1 - top / 2, top / 2, top / 5)));
  check_cursor(over::combinations_with_replacement<3>(over::range(-4'000'000, 801'278)));
  check_cursor(over::permutations(over::range(0, 20)));
  check_cursor(over::permutations({4}));
  check_cursor(over::permutations(over::range(0, 0)));
}

TEST_CASE("a search over primes skips the composites, up to 2^64") {
  for (const u64 first : {u64{0}, u64{1'000'000'000'000}, max_u64 - 50'000}) {
    const Handicapped handicapped({.window = 9001});
    const Problem problem =
        searching_over(over::primes(first, first + 50'000), small_functions({.keep = Keep::count}));
    const RunReport report = run(problem, asking(Case::rarely_wide, 0), machine());
    CHECK(report.state.result.total == report.visited);
    if (first == 0) CHECK(report.visited == 5133);
    CHECK(run(problem, asking(Case::rarely_wide, 0, Verify::sampled), machine()).digest ==
          report.digest);
  }
}

TEST_CASE("--from leaves out the candidates whose first number is smaller") {
  const auto first_from = [](const Domain& domain, i64 from) {
    return candidate_text(domain, ranks_from(domain, from).begin);
  };
  CHECK(first_from(over::range(-10, 10, 3), -5) == "-4");
  CHECK(first_from(over::combinations<3>(over::range(1, 10)), 4) == "(4, 5, 6)");
  CHECK(first_from(over::permutations(over::range(1, 4)), 3) == "(3, 1, 2)");
  CHECK(ranks_from(over::naturals(1, 10), 50).empty());
  CHECK_THROWS_AS(ranks_from(over::permutations({2, 1}), 1), BadInput);
}

TEST_CASE(
    "a kernel that turns a rank into the wrong candidate is caught, and the message names it") {
  for (const Domain& domain : one_of_each_kind()) {
    const Problem faulty = with_faulty_launches(
        over_domain(domain, Keep::sum), [](Device&, Pass pass, FoldJob job, const Function& real) {
          job.domain.axes[0].first -= job.domain.is_of_numbers() ? 0 : 1009 * 1013 * 1019;
          job.domain.axes[0].step += job.domain.is_of_numbers() ? 1009 : 0;
          job.domain.items[0] += 1009;
          real.fold(pass, job);
        });
    CHECK_CONTAINS(disagreement(faulty, 0, Verify::sampled),
                   domain.is_of_numbers() ? "the first wrong candidate is "
                                          : "the first wrong candidate is (");
  }
  for (const auto& [error, words] : {std::pair{1, "should be prime has a small factor"},
                                     {2 * 3 * 5 * 7, "the solver passed over "}}) {
    const Problem wrong_list = with_faulty_launches(
        searching_over(over::primes(2, 100'000), small_functions({.keep = Keep::count})),
        [by = error](Device& on, Pass pass, FoldJob job, const Function& real) {
          alter(on, job.strips.listed, job.strips.count,
                [by](u64 /*i*/, u64& prime) { prime += prime > 7 && prime % 10 == 7 ? by : 0; });
          real.fold(pass, job);
        });
    CHECK_CONTAINS(disagreement(wrong_list, 0, Verify::sampled), words);
  }
}

}  // namespace euler::test
