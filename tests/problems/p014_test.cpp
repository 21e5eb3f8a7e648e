#include "euler/cpu_ref/p014.hpp"

#include "euler/problems/p014/record_search.hpp"
#include "euler/tests/support/problem_checks.hpp"

namespace euler::test {
namespace {

const Problem& problem() { return find_problem("14"); }

std::vector<Hit> published_records_below(u64 limit) {
  std::vector<Hit> records;
  for (const auto& row : read_rows("collatz_delay_records.tsv")) {
    if (*BigInt::parse(row[0]) < limit)
      records.push_back({std::stoull(row[0]), std::stoull(row[1])});
  }
  return records;
}

Problem tuned_with(const collatz::Tuning& tuning) {
  Problem changed = problem();
  solver_in(changed) = [tuning](Device& on, u64 /*limit*/) {
    return std::make_unique<collatz::RecordSearch>(on, problem().compiled, tuning);
  };
  return changed;
}

std::vector<Hit> records_below(const Problem& searched, u64 limit) {
  return run(searched, {.limit = limit, .verify = Verify::off}, machine()).state.result.hits;
}

}  // namespace

TEST_CASE("14: known answers") {
  check_known_answers("14", 100'000'000, 1'000'000'000'000);
  check_known_answers("14", 1'000'000, 100'000'000, Algorithm::plain);
}

TEST_CASE("14: every small limit, and those where the tuned search takes over") {
  check_every_limit("14", {0, on_gpu() ? 500U : 2000U});
  check_every_limit("14", {collatz::first_ruled_start - 2, collatz::first_ruled_start + 20});
  check_every_limit("14", {65'534, 65'541});
}

TEST_CASE("14: single chains at the edges of each integer type") {
  for (const auto& row : read_rows("values/14.tsv")) {
    const u64 start = std::stoull(row[0]);
    CAPTURE(start);
    CHECK(to_string(table_values(problem(), {start, start + 1}).front()) == row[1]);
    CHECK(std::to_string(cpu_ref::collatz_steps(start)) == row[1]);
  }
}

TEST_CASE("14: plain widens the first chain that passes 2^64, and none before it") {
  const Range range{12'327'829'503 - 20'000, 12'327'829'504};
  const Slice slice{.range = range, .watched = range};
  const Tally plain = Scope(problem(), {}).make_solver(Algorithm::plain, device())->search(slice);
  CHECK(plain.widened.to_rung[1] == 1);
  CHECK(plain.digest == Scope(problem(), {}).make_reference(2)->search(slice).digest);
}

TEST_CASE("14: every published record, in order") {
  const u64 limit = on_gpu() ? 10'000'000'000'000 : 700'000'000;
  CHECK(records_below(problem(), limit) == published_records_below(limit));
}

TEST_CASE("14: a slice around each published record finds just that record, up to 2^64") {
  collatz::RecordSearch search(device(), problem().compiled);
  for (const Hit& record : published_records_below(max_u64)) {
    if (record.candidate < 1'000'000'000) continue;
    const Range range{record.candidate - 1'500'000, record.candidate + 2'500'000};
    CAPTURE(record.candidate);
    const Tally tally = search.search({.range = range,
                                       .before = {.hits = published_records_below(range.begin)},
                                       .frontier = range.begin});
    CHECK(tally.result.hits == std::vector{record});
    CHECK(tally.visited + tally.skipped == range.size());
  }
}

TEST_CASE("14: the host counts a chain that passes 2^96") {
  const u64 start = (u64{1} << 62) - 1;  // with no records known, it is one
  collatz::RecordSearch search(device(), problem().compiled);
  CHECK(search.search({.range = {start, start + 1}}).result.hits ==
        std::vector<Hit>{{start, cpu_ref::collatz_steps(start)}});
}

TEST_CASE("14: the audits pass at the very top of the range") {
  const Range range{max_u64 - 3'000'000, max_u64};
  const Slice slice{
      range, range.last(3000), true, {.hits = published_records_below(range.begin)}, range.begin};
  collatz::RecordSearch search(device(), problem().compiled);
  const Tally tally = search.search(slice);
  CHECK(tally.visited + tally.skipped == range.size());
  const auto reference = Scope(problem(), {}).make_reference(2);
  Auditor auditor(search, *reference, {}, Keep::records, 7, 1000);
  search.audit(auditor, slice, tally);
  CHECK(auditor.coverage().at("starts in windows compared with the reference") == 3000);
}

TEST_CASE("14: a slice ahead of the frontier still finds its records") {
  collatz::RecordSearch search(device(), problem().compiled);
  Result result{.hits = published_records_below(1'000'000)};
  const Tally ahead =
      search.search({.range = {3'000'000, 9'000'000}, .before = result, .frontier = 1'000'000});
  result.hits = published_records_below(3'000'000);
  result.append(Keep::records, ahead.result);
  CHECK(result.hits == published_records_below(9'000'000));
}

TEST_CASE("14: no tuning changes the records") {
  const u64 limit = 20'000'000;
  CHECK(records_below(tuned_with({.class_size_bits = 0}), limit) == published_records_below(limit));
  CHECK(records_below(tuned_with({.class_size_bits = 5, .largest_batch = 777}), limit) ==
        published_records_below(limit));
  CHECK(records_below(tuned_with({.class_size_bits = 2, .most_suspects = 8}), 2'000'000) ==
        published_records_below(2'000'000));
  CHECK(records_below(tuned_with({.vectors = collatz::Vectors::none}), limit) ==
        published_records_below(limit));
}

TEST_CASE("14: it works in little memory") {
  const Handicapped handicapped({.memory = 24 << 20});
  const auto records = records_below(problem(), 100'000'000);
  CHECK(records == published_records_below(100'000'000));
}

TEST_CASE("14: sampled runs pass") {
  check_sampled("14", 31'466'382);
  check_sampled("14", 1'000'000, Algorithm::plain);
}

TEST_CASE("14: a record with the wrong steps is caught in big integers") {
  // The reference in 64 bits agrees with it here, as it would if both wrapped alike.
  Problem faulty = with_planted_fault(problem(), [](const Slice& slice, Tally& tally) {
    if (slice.range.contains(837'799)) ++tally.result.hits.back().score;
  });
  faulty.reference =
      each_value([](u64 n) { return cpu_ref::collatz_steps(n) + (n == 837'799 ? 1 : 0); });
  CHECK_CONTAINS(disagreement(faulty, 837'800, Verify::sampled),
                 "525 steps and big integers give 524");
}

TEST_CASE("14: --from gives the records of that range, by plain") {
  const RunReport report = run(problem(), {.limit = 100'000, .from = 77'032}, machine());
  CHECK(report.options.algorithm == Algorithm::plain);
  CHECK(report.state.result.hits.front().candidate == 77'032);
  CHECK(report.answer.text == "78791");
}

TEST_CASE("14: a wrong value that leaves the answer intact is narrowed down") {
  const Problem faulty = with_planted_fault(
      problem(),
      [](const Slice& slice, Tally& tally) {
        if (slice.watched.contains(159'487)) tally.digest = *tally.digest + Digest{1, 1};
      },
      Algorithm::plain);
  CHECK_CONTAINS(disagreement(faulty, 200'000, Verify::full),
                 "159487: the plain solver has 184 and the reference 183");
}

}  // namespace euler::test
