// What every_problem_test.cpp cannot know: the traps and the audits of single problems.

#include "euler/cpu_ref/p066.hpp"
#include "euler/runner/scope.hpp"
#include "euler/tests/support/problem_checks.hpp"

namespace euler::test {
namespace {

// What the problem's audit says if the shortcut gives this answer.
std::string objection(const std::string& id, u64 limit, u64 answer) {
  Problem faulty = find_problem(id);
  std::get<Shortcut>(faulty.tuned).solve = [answer](Device& /*device*/, u64 /*limit*/) {
    return BigInt(answer);
  };
  return disagreement(faulty, limit, Verify::sampled);
}

// What a sampled run says if the launches of this name leave out their last indices.
std::string with_loss(const char* launch, u64 lost, const char* id, u64 limit) {
  const Handicapped handicapped(losing(launch, lost));
  return disagreement(find_problem(id), limit, Verify::sampled);
}

// Plain and the reference agree on the last candidates of a search.
Tally check_plain_at_the_end(const std::string& id, u64 limit, u64 ranks) {
  CAPTURE(id);
  const Scope scope(find_problem(id), {.limit = limit});
  const Range top = scope.expected().last(ranks);
  const Slice slice{.range = top, .watched = top};
  Tally tally = scope.make_solver(Algorithm::plain, device())->search(slice);
  const Tally expected = scope.make_reference(machine().threads())->search(slice);
  CHECK(tally.digest == expected.digest);
  CHECK(tally.result == expected.result);
  return tally;
}

}  // namespace

TEST_CASE("plain is exact where 64 bits give out") {
  CHECK(check_plain_at_the_end("2", max_u64, 100).widened.to_rung[1] > 0);
  CHECK(check_plain_at_the_end("4", 4'294'967'296, 1000).widened.to_rung[1] > 0);
  CHECK(check_plain_at_the_end("6", max_u64 - 1, 100).widened.to_big_int > 0);
  CHECK(check_plain_at_the_end("9", power_of_ten(12), 1000).widened.to_rung[1] > 0);
  CHECK(check_plain_at_the_end("35", power_of_ten(19), 2000).visited > 0);
  CHECK(check_plain_at_the_end("37", max_u64, 2000).widened.to_rung[1] > 0);
  CHECK(check_plain_at_the_end("44", 4'000'000'000, 1000).widened.to_rung[1] > 0);
  CHECK(check_plain_at_the_end("45", max_u64, 1000).result.hits.size() == 1);
  CHECK(check_plain_at_the_end("56", 130, 2).widened.to_big_int > 0);
  CHECK(check_plain_at_the_end("66", 10'000, 200).widened.to_rung[rung_for(512)] > 0);
  CHECK(check_plain_at_the_end("71", max_u64, 1000).widened.to_rung[1] > 0);
  CHECK(check_plain_at_the_end("80", power_of_ten(13), 50).widened.to_big_int == 0);
  CHECK(check_plain_at_the_end("94", power_of_ten(11), 1000).widened.to_rung[1] > 0);
  CHECK(check_plain_at_the_end("69", power_of_ten(11), 1000).widened.to_rung[1] > 0);
}

TEST_CASE("4: each objection of the audit") {
  CHECK_CONTAINS(objection("4", 1000, 906'608), "no palindrome");
  CHECK_CONTAINS(objection("4", 1000, 997'799), "no product");
  CHECK_CONTAINS(objection("4", 1000, 999'999), "no product");
  CHECK_CONTAINS(objection("4", 1000, 888'888), "906609 is larger");
  CHECK_CONTAINS(objection("4", 12, 9), "11 is larger");
  CHECK_CONTAINS(objection("4", 2, 0), "1 is larger");
}

TEST_CASE("41: each objection of the audit") {
  CHECK_CONTAINS(objection("41", 10, 7'652'411), "digits are not 1 to n");
  CHECK_CONTAINS(objection("41", 10, 7'654'321), "not prime");
  CHECK_CONTAINS(objection("41", 10, 7'642'513), "7652413 is larger");
  CHECK_CONTAINS(objection("41", 10, 4231), "1234657 is larger");
  CHECK_CONTAINS(objection("41", 10, 0), "1423 is larger");
}

TEST_CASE("52: each objection of the audit") {
  CHECK_CONTAINS(objection("52", 7, 0), "there is one");
  CHECK_CONTAINS(objection("52", 7, 142'857), "other digits");
  CHECK_CONTAINS(objection("52", 2, 128'574), "125874 is smaller");
  CHECK_CONTAINS(objection("52", 6, 1'429'857), "142857 is smaller");
}

TEST_CASE("58: each objection of the audit") {
  CHECK_CONTAINS(objection("58", 5, 310), "no ring");
  CHECK_CONTAINS(objection("58", 5, 307), "at 307 is too high");
  CHECK_CONTAINS(objection("58", 5, 311), "at 309 is low enough");
  CHECK_CONTAINS(with_loss("sieve polynomials", 1, "58", 12), "count other primes");
}

TEST_CASE("86: each objection of the audit") {
  CHECK_CONTAINS(objection("86", 2000, 99), "only 1975 cuboids");
  CHECK_CONTAINS(objection("86", 2000, 101), "100 has enough");
  CHECK_CONTAINS(objection("86", 2000, 0), "no side");
}

TEST_CASE("66: each objection of the audit") {
  const auto caught = [](const Tampering& fault) {
    return disagreement(with_planted_fault(find_problem("66"), fault), 1000, Verify::sampled);
  };
  CHECK_CONTAINS(
      caught([](const Slice&, Tally& tally) { tally.evidence.samples.back().score += 11; }),
      "bits and the reference");
  CHECK_CONTAINS(caught([](const Slice&, Tally& tally) { tally.result.hits = {{2, 3}}; }),
                 "a greater x");
}

TEST_CASE("71: a true fraction that is not the nearest is caught") {
  const Problem faulty = with_planted_fault(
      find_problem("71"), [](const Slice&, Tally& tally) { tally.result.hits = {{5, 5 * 420}}; });
  CHECK_CONTAINS(disagreement(faulty, 1000, Verify::sampled), "a nearer fraction");
}

TEST_CASE("56, 58, 66, 86: a launch that does not do all its work is caught") {
  CHECK_CONTAINS(with_loss("raise in decimal", 1, "56", 100), "the reference");
  CHECK_CONTAINS(with_loss("test quadratics", 1, "58", 8), "the reference");
  CHECK_CONTAINS(with_loss("estimate lengths", 1, "66", 1000), "the reference");
  CHECK_CONTAINS(with_loss("sum over triples", max_u64, "86", 2000), "has enough");
}

TEST_CASE("66: the estimate of each length is within its bound") {
  for (const Range numbers : {Range{1, 3000}, Range{9'999'980, 10'000'000}}) {
    const auto solver = sliced_of(find_problem("66").tuned)->solver(device(), numbers.end);
    const Tally tally = solver->search({numbers, numbers, true});
    CHECK(tally.evidence.samples.size() == numbers.size());
    CHECK_NOTHROW(cpu_ref::audit_pell_lengths(tally.evidence.samples, 3, tally.result));
  }
}

TEST_CASE("80: the digits are exact beside squares, and where n gains a pair of digits") {
  for (const u64 middle :
       {power_of_ten(2), power_of_ten(12), u64{99'999} * 99'999, power_of_ten(18), max_u64 - 21})
    check_window("80", {middle - 20, middle + 20});
}

TEST_CASE("29, 50, 86: both quick methods agree at seeded limits") {
  for (const auto& [id, bits] : {std::pair{"29", 40}, {"50", 44}, {"86", 32}}) {
    for (u64 i = 0; i < 30; ++i) {
      const u64 limit = scramble(i + 1) >> (64 - bits + i);
      CAPTURE(limit);
      const auto& shortcut = std::get<Shortcut>(find_problem(id).tuned);
      Coverage coverage;
      CHECK_NOTHROW(shortcut.audit(device(), limit, shortcut.solve(device(), limit), coverage));
    }
  }
}

TEST_CASE("58, 86: a plain search that begins late has the total of all before it") {
  const auto from = [](const char* id, u64 limit, u64 first) {
    return run(find_problem(id), {.limit = limit, .verify = Verify::full, .from = first}, machine())
        .state.result.hits.at(0)
        .candidate;
  };
  CHECK(from("58", 5, 150) == 309 / 2);
  CHECK(from("86", 2000, 90) == 100);
}

TEST_CASE("a second method says what it found") {
  CHECK_CONTAINS(objection("1", 16, 75), "has 75 and the reference, in blocks of 15, 60");
}

TEST_CASE("35: a slice that crosses a gap between the numbers with its digits ends soon after it") {
  const auto solver = sliced_of(find_problem("35").tuned)->solver(device(), power_of_ten(19));
  const u64 begin = 4 * power_of_ten(18);
  const u64 end = begin + solver->most_slice(begin);
  CHECK(end > 7'111'111'111'111'111'111U);
  CHECK(end < 7'999'999'999'999'999'999U);
}

TEST_CASE("37: a lost hit is caught, wherever it lies") {
  const Problem lossy = with_planted_fault(
      find_problem("37"), [](const Slice&, Tally& tally) { tally.result.hits.pop_back(); });
  CHECK_CONTAINS(disagreement(lossy, max_u64, Verify::sampled), "finds others");
}

TEST_CASE("27: a wrong run and a wrong winner of the real launches are caught") {
  const auto caught = [](const Tampering& fault) {
    return disagreement(with_planted_fault(find_problem("27"), fault), 50, Verify::sampled);
  };
  CHECK_CONTAINS(caught([](const Slice&, Tally& tally) { ++tally.evidence.total; }), "other runs");
  CHECK_CONTAINS(caught([](const Slice&, Tally& tally) { tally.result.hits = {{0, 0}}; }),
                 "a longer run");
}

TEST_CASE("12, 47: a launch that loses its suspects is caught, though they hold no hit") {
  const Handicapped handicapped(losing("confirm suspects", max_u64));
  for (const auto& [id, limit] : {std::pair{"12", 5000}, {"47", 5}})
    CHECK_CONTAINS(disagreement(find_problem(id), limit, Verify::sampled), "the right probes");
}

TEST_CASE("27, 35, 74, 91: a launch that does not do all its work is caught") {
  CHECK_CONTAINS(with_loss("runs of primes", max_u64, "27", 1000), "the reference");
  CHECK_CONTAINS(with_loss("test rotations", max_u64, "35", 1000), "other rotations");
  CHECK_CONTAINS(with_loss("follow the sums", max_u64, "74", 10'000), "does not follow");
  CHECK_CONTAINS(with_loss("summarize", 1, "91", 10), "solver");
}

TEST_CASE("27, 39: the tuned method agrees with the reference on parts of its range") {
  const auto check_parts = [](const char* id, u64 limit, u64 step) {
    const Scope scope(find_problem(id), {.limit = limit});
    const auto tuned = scope.make_solver(Algorithm::tuned, device());
    const auto reference = scope.make_reference(1);
    for (Range rest = scope.ranks; !rest.empty();) {
      const Slice slice{.range = rest.take(step)};
      REQUIRE(tuned->search(slice).result == reference->search(slice).result);
    }
  };
  for (const u64 step : {1, 7, 100}) {
    check_parts("27", 12, step);
    check_parts("39", 2000, step);
  }
}

TEST_CASE("46: the default run lists both exceptions") {
  const RunReport report = run(find_problem("46"), {.limit = 10'000}, machine());
  CHECK(report.answer.text == "5777");
  REQUIRE(report.state.result.hits.size() == 2);
  CHECK(report.state.result.hits.back().score == 5993);
}

TEST_CASE("a tuned search takes --from where plain could not") {
  const auto from = [](const char* id) {
    return run(find_problem(id), {.limit = max_u64, .from = 3797}, machine()).answer.text;
  };
  CHECK(from("37") == std::to_string(3797 + 739'397));
  CHECK_CONTAINS(message_of<BadInput>([&] { from("1"); }), "--from needs it");
}

TEST_CASE("39, 73: a plain search that is far slower than the reference is not run unasked") {
  for (const char* id : {"39", "73"}) {
    for (const u64 limit : {1'000'000, 10'000'000})
      CHECK(run(find_problem(id), {.limit = limit}, machine()).options.verify == Verify::sampled);
  }
}

}  // namespace euler::test
