// Problems 7, 10 and 72 and the functions of primes.hpp, which share an engine and an audit.

#include <numeric>

#include "euler/cpu_ref/p073.hpp"
#include "euler/cpu_ref/p074.hpp"
#include "euler/cpu_ref/sums/values.hpp"
#include "euler/engines/sums/difference_solver.hpp"
#include "euler/host/temporary_folder.hpp"
#include "euler/primes.hpp"
#include "euler/primes/checked_sum.hpp"
#include "euler/primes/functions.hpp"
#include "euler/primes/part_solver.hpp"
#include "euler/primes/wide_walk.hpp"
#include "euler/runner/checkpoint/saver.hpp"
#include "euler/runner/route.hpp"
#include "euler/tests/support/problem_checks.hpp"

namespace euler::test {
namespace {

constexpr Array<const char*, 4> sums{"primepi", "primesum", "totientsum", "mertens"};

// Large enough for every kind of term.
u64 audited_limit(const std::string& name) {
  return name.starts_with("prime") ? 3'000'000'000 : 30'000'000;
}

std::string sampled_run(const Problem& problem) {
  return disagreement(problem, audited_limit(problem.id), Verify::sampled);
}

Tampering total_off_by(const BigInt& error) {
  return [error](const Slice& slice, Tally& tally) {
    tally.result.total += slice.range.begin == 0 ? error : 0;
  };
}

Tampering of_evidence(const std::function<void(SumEvidence&)>& tamper) {
  return [tamper](const Slice& /*slice*/, Tally& tally) {
    tamper(std::any_cast<SumEvidence&>(tally.evidence.details));
  };
}

// Both totals then have the same error, as they would from a wrong rule.
Problem with_shared_fault(const Problem& problem, const Tampering& tamper) {
  return with_fault_in_parts(with_fault_in_parts(problem, tamper), tamper, true);
}

void check_published(const char* name, const std::string& file, u64 largest_on_cpu,
                     u64 largest_on_gpu, i64 shift = 0, i64 excess = 0) {
  for (const auto& row : read_rows("answers/" + file + ".tsv")) {
    const BigInt limit = BigInt::parse(row[0]).value();
    if (limit > (on_gpu() ? largest_on_gpu : largest_on_cpu)) continue;
    CAPTURE(limit);
    CHECK(solve(find_prime_function(name), to_u64(limit + shift), Algorithm::tuned,
                Verify::sampled) == to_string(BigInt::parse(row[1]).value() + excess));
  }
}

// Counts its candidates, but too high by 1 at every x from `From` on. So does its second way, from
// `AgainFrom` on.
template <u64 From, u64 AgainFrom>
std::string audit_of_miscount() {
  const auto total = [](Device& /*device*/, u64 x) { return u128{x} + (x >= From ? 1 : 0); };
  const auto again = [](Device& /*device*/, u64 x) { return u128{x} + (x >= AgainFrom ? 1 : 0); };
  const auto solver = by_difference({total, again}).solver(device(), 0);
  const auto ones =
      make_reference_solver(each_value([](u64) { return 1; }), {}, Keep::sum, 0, true, 1);
  Auditor auditor(*solver, *ones, {}, Keep::sum, 1, 100);
  const Slice slice{.range = {1, 1'000'000}};
  return message_of<Disagreement>([&] { solver->audit(auditor, slice, solver->search(slice)); });
}

// Both of its totals lack the leaf (5003, 5009). Up to 1e10 only 1 is counted there.
Problem with_lost_leaf(Summand summand) {
  Problem problem = sum_problem(summand);
  Staged& method = std::get<InParts>(problem.tuned).parts;
  method.cut = [=, real = method.cut](const Stage& stage) {
    const BigInt weight = summand == Summand::prime ? 1 : 5003 * 5009;
    const BigInt leaf = weight * (1 + plan_of(summand, stage).tag);
    return with_planted_fault(real(stage), total_off_by(-leaf));
  };
  return problem;
}

}  // namespace

TEST_CASE("7: known answers") {
  check_known_answers("7", power_of_ten(10), power_of_ten(15));
  check_known_answers("7", 100'000, power_of_ten(7), Algorithm::plain);
  CHECK(solve(find_problem("7"), 0) == "none");
}

TEST_CASE("10: known answers") {
  check_known_answers("10", power_of_ten(12), power_of_ten(17));
  check_known_answers("10", power_of_ten(6), power_of_ten(9), Algorithm::plain);
}

TEST_CASE("72: known answers") {
  check_known_answers("72", power_of_ten(10), power_of_ten(15));
  check_known_answers("72", 100'000, power_of_ten(7), Algorithm::plain);
}

TEST_CASE("the five functions: published values, each with its audit") {
  check_published("primepi", "primepi", power_of_ten(11), max_u64);
  check_published("prime", "7", power_of_ten(8), power_of_ten(17));
  check_published("primesum", "10", power_of_ten(9), power_of_ten(19), -1);
  check_published("totientsum", "72", power_of_ten(9), power_of_ten(15), 0, 1);
  check_published("mertens", "mertens", power_of_ten(10), power_of_ten(16));
  // There are 425656284035217743 primes below 2^64 (OEIS A007053).
  if (on_gpu()) CHECK(compute("prime", 425'656'284'035'217'744) == (BigInt(1) << 64) + 13);
}

TEST_CASE("the five functions: every small argument, and plain beside tuned") {
  for (const Problem& function : prime_functions()) {
    CAPTURE(function.id);
    for (u64 x = function.limit.least; x < 40; ++x)
      REQUIRE(solve(function, x, Algorithm::tuned, Verify::full) ==
              solve(function, x, Algorithm::tuned, Verify::sampled));
    CHECK(solve(function, 70'001, Algorithm::plain, Verify::sampled) ==
          solve(function, 70'001, Algorithm::tuned, Verify::full));
  }
}

TEST_CASE("primes.hpp: the argument is included, and one past the domain is refused") {
  const SumOptions on{
      .device = {.kind = on_gpu() ? DeviceChoice::Kind::gpu : DeviceChoice::Kind::cpu}};
  CHECK(primepi(1'000'003, on) == 78'499);
  CHECK(prime(78'499, on) == 1'000'003);
  CHECK(primesum(1'000'003, on) == 37'550'402'023 + 1'000'003);
  CHECK(totientsum(1'000'000, on) == 303'963'552'392);
  CHECK(mertens(1'000'000'000, on) == -222);
  CHECK(primepi(0, on) + primesum(1, on) + totientsum(0, on) == 0);
  CHECK_THROWS_AS(prime(0, on), BadInput);
  CHECK_THROWS_AS(prime(400'000'000'000'000'001, on), BadInput);
  CHECK(compute("mertens", 1'000'000'000, on) == -222);
  CHECK_THROWS_AS(compute("mertens", -1, on), BadInput);
  for (const Summand summand :
       {Summand::prime, Summand::prime_value, Summand::totient, Summand::moebius})
    CHECK_THROWS_AS(compute(sum_problem(summand).id, largest_x(summand) + 1, on), BadInput);
}

// The primes on either side of 2^64 are 2^64 - 59 and 2^64 + 13.
TEST_CASE("past 2^64: the walk to a prime, and the reference") {
  const u128 x = u128{1} << 64;
  CHECK(prime_near(device(), x, 0) == x - 59);
  CHECK(prime_near(device(), x, 1) == x + 13);
  const u128 far = u128{power_of_ten(11)} * power_of_ten(11);
  const u128 above = prime_near(device(), far, 700);
  const u128 below = prime_near(device(), far, -299);
  CHECK(reference_total(Summand::prime, above, low_half(above - below) + 1, 2) == 1000);
  CHECK(reference_total(Summand::prime, above, 1, 1) +
            reference_total(Summand::prime, below, 1, 1) ==
        2);
  CHECK(reference_total(Summand::prime_value, x + 20, 80, 2) == BigInt(2 * x - 46));
  // 2^64 + 1 is 274177 * 67280421310721.
  CHECK(reference_total(Summand::totient, x + 1, 2, 1) ==
        BigInt(x / 2 + u128{274'176} * 67'280'421'310'720));
  CHECK(reference_total(Summand::moebius, x + 1, 2, 1) == 1);
}

TEST_CASE("past 2^64: a checkpoint knows its argument, and the run takes no plain way") {
  const auto [problem, limit] = prime_function_at("totientsum", BigInt(1) << 66);
  const TemporaryFolder folder;
  RunOptions options{.limit = limit, .saving = {Saving::Kind::file, folder.path() / "save"}};
  const Scope scope(problem, options, true);
  Saver saver(scope, options, {});
  saver.resume();
  saver.begin_stage(
      Scope::of_stage(problem, limit, Stage::up_to(u128{1} << 66, Stage::Way::first)));
  saver.end_stage({.frontier = 5});
  std::filesystem::copy_file(folder.path() / "save", options.saving.path = folder.path() / "copy");
  CHECK_CONTAINS(message_of<BadInput>([&] {
                   run(prime_function_at("totientsum", BigInt(1) << 67).first, options, machine());
                 }),
                 "to the limit 73786976294838206464");
  options.verify = Verify::full;
  CHECK_THROWS_AS(run(prime_function_at("primepi", BigInt(1) << 64).first, options, machine()),
                  BadInput);
}

TEST_CASE("the CPU is chosen for what ends before a card has started, unless the user chose") {
  const auto is_on_cpu = [](const Problem& problem, RunOptions options, DeviceChoice wanted = {}) {
    const Task task{&problem, std::move(options)};
    return choice_for({&task, 1}, std::move(wanted)).kind == DeviceChoice::Kind::cpu;
  };
  const Problem& primepi = find_prime_function("primepi");
  CHECK(is_on_cpu(primepi, {power_of_ten(9)}));
  CHECK(is_on_cpu(find_problem("1"), {1000}));
  CHECK(is_on_cpu(find_problem("94"), {max_u64}));
  CHECK_FALSE(is_on_cpu(primepi, {power_of_ten(19)}, {.threads = 16}));
  CHECK_FALSE(is_on_cpu(primepi, {1000}, {.kind = DeviceChoice::Kind::gpu}));
  CHECK_FALSE(is_on_cpu(find_problem("1"), {1000, Algorithm::plain}));
  CHECK_FALSE(is_on_cpu(find_problem("1"), {1000, Algorithm::tuned, Verify::full}));
  CHECK_FALSE(is_on_cpu(find_problem("14"), {10'000'000}));
}

TEST_CASE("a sum from a start is the difference of two, both in parts") {
  const RunReport report =
      run(find_prime_function("mertens"),
          {.limit = 10'000'000, .verify = Verify::sampled, .from = 1'000'001}, machine());
  CHECK(report.answer.text == "825");  // 1037 - 212
  CHECK(report.state.audited.at("totals held to proved bounds") == 2);
}

TEST_CASE("the reference accepts the samples of any seed") {
  for (const char* name : sums) {
    for (u64 seed = 0; seed < (on_gpu() ? 40 : 8); ++seed) {
      const u64 limit = audited_limit(name) / (1 + seed % 8 * 40) * (on_gpu() ? 100'000 : 1) + seed;
      CHECK_NOTHROW(run(find_prime_function(name),
                        {.limit = limit, .verify = Verify::sampled, .seed = seed}, machine()));
    }
  }
}

TEST_CASE("7, 10, 72: every small limit") {
  for (const char* id : {"7", "10", "72"}) {
    CAPTURE(id);
    check_every_limit(id, {0, 300});
  }
}

TEST_CASE("10, 72: a range need not start at the beginning") {
  const auto total = [](const std::string& id, Range range) {
    return sliced_of(find_problem(id).tuned)
        ->solver(device(), range.end)
        ->search({.range = range})
        .result.total;
  };
  CHECK(total("10", {11, 19}) == 11 + 13 + 17);
  CHECK(total("72", {9, 11}) == 6 + 4);
}

TEST_CASE("10, 72: values") {
  CHECK(table_values(find_problem("10"), {1, 8}) == std::vector<BigInt>{0, 1, 1, 0, 1, 0, 1});
  CHECK(table_values(find_problem("72"), {1, 8}) == std::vector<BigInt>{1, 1, 2, 2, 4, 2, 6});
}

TEST_CASE("72: the reference counts the fractions in lowest terms") {
  u64 denominator = 2;
  for (const Outcome& outcome : cpu_ref::totient_outcomes({2, 300}, 300)) {
    u64 reduced = 0;
    for (u64 top = 1; top < denominator; ++top) reduced += std::gcd(top, denominator) == 1 ? 1 : 0;
    REQUIRE(outcome.score == reduced);
    ++denominator;
  }
}

TEST_CASE("7, 10, 72: sampled runs") {
  for (const char* id : {"7", "10", "72"}) {
    CAPTURE(id);
    for (const u64 limit : {2, 3, 10, 100, 3000}) check_sampled(id, limit);
    check_sampled(id, power_of_ten(on_gpu() ? 13 : 9));
    check_sampled(id, 50'000, Algorithm::plain);
  }
}

TEST_CASE("the second total has another split, up to the largest limit") {
  for (const char* name : sums) {
    for (u64 end = max_u64; end > 1'000'000; end /= 7) {
      const auto split = [&](Stage::Way way) {
        const std::string plan =
            staged_of(find_prime_function(name).tuned)->cut({{1, end}, way}).title;
        return plan.substr(0, plan.find(", z"));
      };
      REQUIRE(split(Stage::Way::first) != split(Stage::Way::second));
    }
  }
}

TEST_CASE("a total that is off is caught, in either computation") {
  for (const char* name : sums) {
    CAPTURE(name);
    const Problem& sum = find_prime_function(name);
    CHECK_CONTAINS(sampled_run(with_fault_in_parts(sum, total_off_by(2))), "does not follow");
    CHECK_CONTAINS(sampled_run(with_fault_in_parts(sum, total_off_by(2), true)), "does not follow");
    CHECK_CONTAINS(sampled_run(with_shared_fault(sum, total_off_by(u64{1} << 60))),
                   "proved bounds");
  }
}

TEST_CASE("a wrong table is caught, though both totals share it") {
  const Tampering wrong_table = of_evidence([](SumEvidence& evidence) {
    if (evidence.digest_of_tables) ++*evidence.digest_of_tables;
  });
  for (const char* name : sums)
    CHECK_CONTAINS(sampled_run(with_shared_fault(find_prime_function(name), wrong_table)),
                   "differ from the reference's");
}

TEST_CASE("each kind of term is sampled from the real launches, and a wrong one is caught") {
  using Of = Sample::Of;
  for (const auto& [name, kind, words] :
       {std::tuple{"primesum", Of::ordinary_leaves, "ordinary leaves"},
        {"primepi", Of::easy_leaves, "easy leaves"},
        {"primesum", Of::hard_leaves, "hard leaves"},
        {"primepi", Of::semiprimes, "semiprimes"},
        {"totientsum", Of::whole_rows, "whole rows"},
        {"mertens", Of::small_divisors, "small divisors"},
        {"totientsum", Of::large_divisors, "large divisors"}}) {
    const auto with_wrong = [&, name = name, kind = kind](auto Sample::* field) {
      return sampled_run(
          with_shared_fault(find_prime_function(name), of_evidence([=](SumEvidence& evidence) {
                              for (Sample& sample : evidence.samples)
                                sample.*field += sample.of == kind ? 1 : 0;
                            })));
    };
    CHECK_CONTAINS(with_wrong(&Sample::share), text("for the ", words));
    CHECK_CONTAINS(with_wrong(&Sample::digest), text("the sieve behind the ", words));
  }
}

TEST_CASE("a launch that loses indices in both totals is caught") {
  for (const auto& [name, launch] : {std::pair{"primepi", "ordinary leaves"},
                                     {"primesum", "prepare rows"},
                                     {"primepi", "easy leaves"},
                                     {"primepi", "easy pairs"},
                                     {"primesum", "easy pairs, closed"},
                                     {"primepi", "semiprimes"},
                                     {"mertens", "whole rows"},
                                     {"mertens", "small divisors"},
                                     {"totientsum", "large divisors"}}) {
    const Handicapped handicapped(losing(launch, 1));
    CHECK_CONTAINS(
        disagreement(find_prime_function(name), power_of_ten(name[0] == 'p' ? 11 : 7), Verify::off),
        text("the launch '", launch, "' did"));
  }
}

TEST_CASE("an error of the formula, which both totals would share, is caught at a small limit") {
  struct RightInParts : Stages {
    BigInt total(const Stage& stage) override {
      return reference_total(Summand::prime, stage.candidates, 2) +
             tags_of_leaves(plan_of(Summand::prime, stage), 2);
    }
    Device& device() override { return test::device(); }
  } stages;
  const Range numbers{1, 300'000};
  const Handicapped handicapped(losing("hard leaves", max_u64));
  Coverage coverage;
  CHECK_CONTAINS(
      message_of<Disagreement>([&] {
        sum_in_parts(Summand::prime).audit(stages, numbers, stages.total({numbers}), coverage);
      }),
      "the tuned solver has");
}

TEST_CASE("7: a wrong walk from the count to the prime is caught") {
  // The 200000th prime is 2750159, and the next is 2750161.
  const auto with_answer = [](u64 answer) {
    Problem faulty = find_problem("7");
    Staged& method = *std::get<Shortcut>(faulty.tuned).staged;
    method.solve = [=](Stages& /*stages*/, Range /*up_to_k*/) { return answer; };
    return faulty;
  };
  for (const Verify verify : {Verify::sampled, Verify::full}) {
    for (const Algorithm algorithm : {Algorithm::tuned, Algorithm::plain})
      CHECK_CONTAINS(disagreement(with_answer(2'750'161), 200'000, verify, algorithm),
                     "is prime number 200001");
    CHECK_CONTAINS(disagreement(with_answer(2'750'160), 200'000, verify), "is no prime");
  }
  CHECK_CONTAINS(disagreement(with_fault_in_parts(find_problem("7"), total_off_by(1)), 200'000,
                              Verify::sampled),
                 "is prime number 199999");
}

TEST_CASE("7: an error at small limits alone is caught too") {
  Problem faulty = find_problem("7");
  Shortcut::Solve& at_once = std::get<Shortcut>(faulty.tuned).solve;
  at_once = [real = at_once](Device& on, u64 k) { return real(on, k < 20'000 ? k + 1 : k); };
  CHECK_CONTAINS(disagreement(faulty, 200'000, Verify::sampled), "the tuned solver has");
}

TEST_CASE("7: a count that is far off is caught before the walk to the prime") {
  const Problem faulty = with_fault_in_parts(find_problem("7"), total_off_by(1'000'000));
  CHECK_CONTAINS(disagreement(faulty, 10'000'000, Verify::off), "outside its proved bounds");
}

TEST_CASE("7, 10, 70, 72, 92: a method that never meets its candidates claims no coverage") {
  for (const char* id : {"7", "10", "70", "72", "92"})
    CHECK_FALSE(
        run(find_problem(id), {.limit = 10'000'000, .verify = Verify::sampled}, machine()).counted);
}

TEST_CASE("the reference accounts for the tag of every leaf") {
  for (const Summand summand : {Summand::prime, Summand::prime_value}) {
    for (u64 x = 300; x < power_of_ten(on_gpu() ? 16 : 10); x = x * 7 / 2 + 1) {
      CAPTURE(x);
      const SumPlan plan = plan_of(summand, {positive_up_to(x), Stage::Way::second});
      const std::unique_ptr<SumEngine> engine = start_sum(device(), plan);
      Sampler unread;
      u128 tagged = 0;
      for (const Piece& piece : plan.pieces({0, plan.parts()}))
        tagged += engine->add_up(piece, unread);
      REQUIRE(plan.unwrapped(tagged - tags_of_leaves(plan, 2)) == sum_up_to(device(), summand, x));
    }
  }
}

TEST_CASE("a leaf that both totals lose is caught, though it is worth the same in both") {
  for (const Summand summand : {Summand::prime, Summand::prime_value})
    CHECK_CONTAINS(disagreement(with_lost_leaf(summand), power_of_ten(10), Verify::sampled),
                   "does not follow");
}

TEST_CASE("a difference is held against a second way, and against the start of the range") {
  CHECK(audit_of_miscount<max_u64, max_u64>() == "nothing was thrown");
  CHECK_CONTAINS((audit_of_miscount<1000, max_u64>()), "does not follow");
  CHECK_CONTAINS((audit_of_miscount<999'990, 999'990>()), "does not follow");
  CHECK_CONTAINS((audit_of_miscount<49, 49>()), "first wrong candidate is 49");
}

TEST_CASE("73, 74: a method that is wrong for one candidate, far from any window, is caught") {
  for (const char* id : {"73", "74"}) {
    CAPTURE(id);
    const Problem faulty =
        with_planted_fault(find_problem(id), [](const Slice& slice, Tally& tally) {
          tally.result.total += slice.range.contains(55'555'555) ? 1 : 0;
        });
    CHECK_CONTAINS(disagreement(faulty, 100'000'000, Verify::sampled), "does not follow");
  }
}

TEST_CASE("73, 74: the reference's totals are the sums of its values, and the known answers") {
  u128 fractions = 0;
  u64 chains = 0;
  for (u64 n = 1; n < 5000; ++n) {
    fractions += cpu_ref::fractions_from_third_to_half(n);
    REQUIRE(cpu_ref::fractions_up_to(n) == fractions);
    if (cpu_ref::factorial_chain_outcome(n).score == 1) {
      REQUIRE(cpu_ref::long_chains_below(n) == chains);
      REQUIRE(cpu_ref::long_chains_below(n + 1) == ++chains);
    }
  }
  const auto number = [](const std::string& digits) { return BigInt::parse(digits).value(); };
  for (const auto& row : read_rows("answers/73.tsv"))
    CHECK(BigInt(cpu_ref::fractions_up_to(to_u64(number(row[0])))) == number(row[1]));
  for (const auto& row : read_rows("answers/74.tsv"))
    CHECK(BigInt(cpu_ref::long_chains_below(to_u64(number(row[0])))) == number(row[1]));
}

}  // namespace euler::test
