#include "euler/problems/p021/families.hpp"
#include "euler/tests/support/problem_checks.hpp"

namespace euler::test {

TEST_CASE("21: known answers") {
  check_known_answers("21", 10'000'000, 10'000'000'000);
  check_known_answers("21", 100'000, 10'000'000, Algorithm::plain);
}

TEST_CASE("21: every small limit") { check_every_limit("21", {0, 300}); }

TEST_CASE("21: any slice tries just the numbers that may be a smaller member") {
  const Handicapped handicapped({.segment = 777, .window = 100'003});
  const Problem parts = staged_of(find_problem("21").tuned)->cut({{1, 4'000'000'000}});
  const auto solver = sliced_of(parts.tuned)->solver(device(), 4'000'000'000);
  const auto reference = Scope(find_problem("21"), {.limit = 10}).make_reference(1);
  const auto total_in = [&](Range numbers) {
    Auditor auditor(*solver, *reference, {}, Keep::sum, 1, 1);
    const Slice slice{numbers, numbers.last(1), true};
    const Tally tally = solver->search(slice);
    solver->audit(auditor, slice, tally);
    return tally.result.total;
  };
  CHECK(total_in({0, 1185}) == 220 + 284 + 1184 + 1210);
  // Descartes' pair, 2^7 * 191 * 383 and 2^7 * 73727, whose large prime must be proved one.
  CHECK(total_in({9'363'500, 9'363'600}) == 9'363'584 + 9'437'056);
  for (u64 begin = 1000; begin < 2'000'000'000; begin *= 11) total_in({begin, begin + 250'000});
}

TEST_CASE("21: a search from a start counts a larger member without the smaller") {
  CHECK(run(find_problem("21"), {.limit = 1200, .from = 250}, machine()).answer.text == "1468");
}

TEST_CASE("21: divisor sums past 64 bits") {
  const u64 n = u64{3} << 62;
  CHECK(table_values(find_problem("21"), {n, n + 1}).front() == 4 * ((u128{1} << 63) - 1) - n);
}

TEST_CASE("21: sampled runs catch a wrong total, a false pair and a number that was not tried") {
  check_sampled("21", 1'000'000);
  const auto alarm = [](const std::function<void(Tally&, p021::Pairs&)>& change) {
    const Tampering tamper = [=](const Slice&, Tally& tally) {
      change(tally, std::any_cast<p021::Pairs&>(tally.evidence.details));
    };
    return disagreement(with_fault_in_parts(find_problem("21"), tamper), 2000, Verify::sampled);
  };
  CHECK_CONTAINS(alarm([](Tally& tally, auto&) { tally.result.total -= 220; }), "another sum");
  CHECK_CONTAINS(alarm([](Tally&, auto& pairs) { pairs.amicable.at(0).n = 221; }),
                 "denies that 221");
  CHECK_CONTAINS(alarm([](Tally&, auto& pairs) { pairs.met.erase(pairs.met.begin()); }), "try 18,");
  CHECK_CONTAINS(alarm([](Tally&, auto& pairs) { ++pairs.met.at(1).divisor_sum; }), "try 20,");
}

TEST_CASE("21: a launch that loses work and a partner test that says no are caught") {
  for (const auto& [launch, words] : {std::pair{"audit partner test", "the partner test denies"},
                                      {"families", "'families' did"},
                                      {"factor partners", "'factor partners' did"},
                                      {"single numbers", "'single numbers' did"}}) {
    const Handicapped handicapped(losing(launch, 1));
    CHECK_CONTAINS(disagreement(find_problem("21"), 2000, Verify::sampled), words);
  }
}

}  // namespace euler::test
