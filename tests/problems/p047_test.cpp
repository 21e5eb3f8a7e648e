#include "euler/cpu_ref/p047.hpp"

#include "euler/model/auditor.hpp"
#include "euler/runner/scope.hpp"
#include "euler/tests/support/problem_checks.hpp"

namespace euler::test {

TEST_CASE("47: known answers") {
  check_known_answers("47", 4, 6);
  check_known_answers("47", 1, 4, Algorithm::plain);
}

TEST_CASE("47: every small limit") {
  for (u64 limit = 0; limit <= 7; ++limit) {
    for (u64 begin = 1; begin < 700; begin += 23) check_range("47", limit, {begin, begin + 23});
  }
  check_every_limit("47", {3, 4});
}

TEST_CASE("47: runs that straddle segments and ranges") {
  const std::array<std::pair<u64, u64>, 3> runs{
      {{4, 134'043}, {5, 129'963'314}, {6, 626'804'494'291}}};
  for (const auto& [limit, first] : runs) {
    for (const u32 size : {1, 2, 3, 5, 7, 13}) {
      for (const u64 end : {first + 1, first + 9})
        CHECK(check_in_segments("47", limit, size, {first - 11, end}).hits ==
              std::vector<Hit>{{first, 1}});
    }
  }
}

TEST_CASE("47: the top of the range, where numbers have several large primes") {
  for (const u64 limit : {2, 3, 7})
    check_range("47", limit, find_problem("47").compiled.candidates(limit).ranks.last(60));
}

TEST_CASE("47: only the limit 7 is open-ended") {
  CHECK(find_problem("47").expected_end(6) < max_u64);
  CHECK(find_problem("47").expected_end(7) == max_u64);
}

TEST_CASE("47: sampled runs catch a sieve that looks at the wrong numbers") {
  check_sampled("47", on_gpu() ? 5 : 4);

  class Shifted : public Solver {
   public:
    Shifted(Device& device, u64 limit)
        : real_(sliced_of(find_problem("47").tuned)->solver(device, limit)) {}
    Tally search(const Slice& slice) override {
      const u64 shift = slice.range.begin > 1 ? 1 : 0;
      return real_->search({.range = {slice.range.begin + shift, slice.range.end + shift},
                            .watched = {slice.watched.begin + shift, slice.watched.end + shift}});
    }
    void audit(Auditor& auditor, const Slice& slice, const Tally& tally) override {
      real_->audit(auditor, slice, tally);
    }

   private:
    std::unique_ptr<Solver> real_;
  };
  Problem faulty = find_problem("47");
  solver_in(faulty) = [](Device& device, u64 limit) {
    return std::make_unique<Shifted>(device, limit);
  };
  CHECK_CONTAINS(disagreement(faulty, 4, Verify::sampled), "miscounted");
}

TEST_CASE("47: sampled runs catch a sieve that asks for too many small primes") {
  const Problem strict = with_planted_fault(find_problem("47"), [](const Slice&, Tally& tally) {
    ++std::any_cast<u32&>(tally.evidence.details);
  });
  CHECK_CONTAINS(disagreement(strict, 4, Verify::sampled), "may have fewer small primes");
}

TEST_CASE("47: the reference's bound on the small primes of a run") {
  CHECK(cpu_ref::fewest_small_primes(4, 100, 2 * 3 * 101 * 103 + 1) == 2);
  CHECK(cpu_ref::fewest_small_primes(4, 100, 2 * 3 * 101 * 103) == 3);
  CHECK(cpu_ref::fewest_small_primes(4, 100, 2 * 3 * 5 * 101) == 4);

  // The solver's rule meets it, up to where a number has room for several large primes.
  const Scope scope(find_problem("47"), {4});
  const auto solver = scope.make_solver(Algorithm::tuned, device());
  const auto reference = scope.make_reference(1);
  Auditor auditor(*solver, *reference, scope.domain, Keep::first_hit, 1, 100);
  for (const u64 end : {u64{1000}, u64{1} << 40, u64{1} << 60, max_u64 - 7}) {
    const Slice slice{.range = {end - 100, end}, .watched = {end - 100, end}};
    CHECK_NOTHROW(solver->audit(auditor, slice, solver->search(slice)));
  }
}

}  // namespace euler::test
