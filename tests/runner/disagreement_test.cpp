// From a disagreement on, work of that search counts only if it is compared in full.

#include "euler/primes/functions.hpp"
#include "euler/runner/checkpoint/checkpoint_file.hpp"
#include "euler/tests/runner/toys.hpp"

namespace euler::test {
namespace {

namespace fs = std::filesystem;

constexpr auto refusal = "an earlier check of this search disagreed: the first wrong candidate is";

Problem as_users(Problem problem, const char* fingerprint = "first build") {
  problem.user = UserBuild{.fingerprint = fingerprint};
  return problem;
}

// Wrong at 1000, which the windows of seed 1 miss, and from `from` on, where none can miss it.
Problem faulty(u64 from = 65'537) {
  return as_users(toy_solved_as(Keep::sum, [=](u64 n) {
    return toy_value(Keep::sum, n) + (n == 1000 || n >= from ? 1 : 0);
  }));
}

struct Searches {
  TemporaryFolder folder;
  fs::path file = folder.path() / "search.json";
  fs::path state = folder.path() / "state";
  RunOptions named{
      .limit = toy_limit, .verify = Verify::sampled, .saving = {Saving::Kind::file, file}};
  RunOptions automatic{
      .limit = toy_limit, .verify = Verify::sampled, .saving = {Saving::Kind::automatic, state}};

  // The fault does not show again, as when a repeat draws other windows.
  static std::string repeat(const RunOptions& options, const Problem& problem = faulty(max_u64)) {
    return message_of<Disagreement>([&] { run_on_cpu(problem, options); });
  }

  static std::string disagree(const RunOptions& options, u64 from = 65'537) {
    std::string message = repeat(options, faulty(from));
    REQUIRE(message.starts_with("the first wrong candidate is"));
    return message;
  }

  fs::path record() const {
    for (const fs::path& path : fs::directory_iterator(state)) {
      if (path.extension() == ".txt") return path;
    }
    return {};
  }

  Finished show() const {
    return shell("XDG_STATE_HOME=" + shell_word(folder.path()) + " euler show " + shell_word(file));
  }
};

RunOptions at(Verify level, RunOptions options) {
  options.verify = level;
  return options;
}

}  // namespace

TEST_CASE_FIXTURE(Searches, "disagreement: with none on record, a sample passes the rare fault") {
  const RunReport report = run_on_cpu(faulty(max_u64), named);
  CHECK(report.state.result.total == toy_result(Keep::sum).total + 1);
}

TEST_CASE_FIXTURE(Searches, "disagreement: the file keeps the evidence, and no level resumes it") {
  const std::string message = disagree(named);
  CHECK_CONTAINS(message, "use --verify full and another --checkpoint file");
  CHECK_CONTAINS(message, "delete '" + file.string());
  CHECK(message.find("their sum is") == std::string::npos);
  const std::string text = read_file(file);
  CHECK(json_field(text, "frontier") == "65537");
  CHECK_CONTAINS(text, "seed 1)");
  for (const Verify level : {Verify::automatic, Verify::full, Verify::sampled, Verify::off})
    CHECK_CONTAINS(repeat(at(level, named)), refusal);
  named.limit = 65'537;  // the saved work is then the whole search
  CHECK_CONTAINS(repeat(named), refusal);
  CHECK(json_field(read_file(file), "digest") == json_field(text, "digest"));
  CHECK(json_field(read_file(file), "limit") == "400000");
}

TEST_CASE_FIXTURE(Searches, "disagreement: neither another build nor the previous copy forgets") {
  run_one_slice(faulty(), named);
  disagree(named);
  SUBCASE("--same-function") { named.saving.same_function = true; }
  SUBCASE("damage") { write_file(file, ""); }
  CHECK_CONTAINS(
      repeat(named, as_users(toy(), named.saving.same_function ? "second build" : "first build")),
      refusal);
}

TEST_CASE_FIXTURE(Searches, "disagreement: one in the very first slice is remembered too") {
  for (const RunOptions& options : {named, automatic}) {
    disagree(options, 0);
    CHECK_CONTAINS(repeat(options), refusal);
  }
}

TEST_CASE_FIXTURE(Searches, "disagreement: the record holds for every run of the function") {
  CHECK_CONTAINS(disagree(automatic), "delete '" + state.string());
  RunOptions other = automatic;
  SUBCASE("no verification") { other.verify = Verify::off; }
  SUBCASE("another limit") { other.limit = 300'000; }
  SUBCASE("another algorithm") { other.algorithm = Algorithm::plain; }
  SUBCASE("a named file") { other.saving = named.saving; }
  SUBCASE("no saving") { other.saving = {}; }
  other.state_folder = state;
  CHECK_CONTAINS(repeat(other), refusal);
  CHECK(run_on_cpu(as_users(toy(), "second build"), other).state.result ==
        toy_result(Keep::sum, other.limit));
}

TEST_CASE_FIXTURE(Searches, "disagreement: both ways on that the message names do work") {
  disagree(automatic);
  const Problem mended = as_users(toy());
  CHECK_CONTAINS(repeat(at(Verify::full, automatic)), "the first wrong candidate is 1000");
  for (const Verify level : {Verify::full, Verify::automatic})
    CHECK(run_on_cpu(mended, at(level, automatic)).state.fully_compared == toy_limit - 1);
  CHECK_CONTAINS(repeat(automatic, mended), refusal);
  fs::remove(record());
  CHECK(run_on_cpu(mended, automatic).state.result == toy_result(Keep::sum));
}

TEST_CASE_FIXTURE(Searches, "disagreement: a stricter run undoes what sampled ones have saved") {
  state = folder.path() / "euler";
  automatic.saving = {Saving::Kind::automatic, state, 0, 0};
  named.state_folder = state;
  run_one_slice(faulty(max_u64), automatic);
  run_on_cpu(faulty(max_u64), named);
  CHECK(show().exit_code == 0);
  disagree(at(Verify::full, automatic), max_u64);
  CHECK(show().exit_code == 1);
  CHECK_CONTAINS(repeat(named), refusal);

  // Deleting the record does not bring that work back.
  fs::remove(record());
  for (const RunOptions& options : {named, automatic}) CHECK_CONTAINS(repeat(options), refusal);
  CHECK(record().empty());
}

TEST_CASE_FIXTURE(Searches, "disagreement: a run that is under way hears of it before it answers") {
  Observer beside;
  beside.progress = [&](const Progress& /*progress*/) {
    if (!fs::exists(state)) disagree(at(Verify::full, automatic));
  };
  CHECK_CONTAINS(message_of<Disagreement>([&] { run_on_cpu(faulty(max_u64), automatic, beside); }),
                 refusal);
}

TEST_CASE_FIXTURE(Searches, "disagreement: work that was compared in full goes on, in full") {
  const Problem late = as_users(toy_solved_as(
      Keep::sum, [](u64 n) { return toy_value(Keep::sum, n) + (n == 70'000 ? 1 : 0); }));
  CHECK_CONTAINS(repeat(at(Verify::full, named), late), "use --verify full. Or");
  CHECK_CONTAINS(show().err, "it still counts");
  CHECK_CONTAINS(repeat(named, as_users(toy())), refusal);
  const RunReport report = run_on_cpu(as_users(toy()), at(Verify::full, named));
  CHECK(report.resumed_from == 65'537);
  CHECK(report.state.result == toy_result(Keep::sum));
}

TEST_CASE_FIXTURE(Searches, "disagreement: show gives the evidence, and no answer") {
  disagree(named);
  const Finished shown = show();
  CHECK(shown.exit_code == 1);
  CHECK(shown.out.empty());
  CHECK_CONTAINS(shown.err, "the first wrong candidate is");
}

TEST_CASE_FIXTURE(Searches, "disagreement: the same holds for a total in parts and a shortcut") {
  const Problem& mertens = find_prime_function("mertens");
  named.limit = automatic.limit = 1'000'000'000;
  CHECK_CONTAINS(
      repeat(named, with_fault_in_parts(mertens,
                                        [](const Slice&, Tally& tally) { ++tally.result.total; })),
      "does not follow");
  CHECK_CONTAINS(repeat(named, mertens), "an earlier check");
  CHECK_FALSE(decode_checkpoint(read_file(file), file).stages.empty());

  Problem multiples = find_problem("1");
  std::get<Shortcut>(multiples.tuned).solve = [](Device&, u64) { return BigInt(7); };
  CHECK_CONTAINS(repeat(automatic, multiples), "the solver has 7");
  CHECK_CONTAINS(repeat(automatic, find_problem("1")), "an earlier check");
}

TEST_CASE_FIXTURE(Searches, "disagreement: Ctrl-C while its place is sought does not hide it") {
  const Problem interrupted = with_planted_fault(faulty(), [](const Slice& slice, Tally&) {
    if (slice.range.size() == 2) throw Interrupted();
  });
  CHECK_CONTAINS(repeat(named, interrupted), "ended early: interrupted");
  CHECK_CONTAINS(repeat(named), "an earlier check");
}

TEST_CASE_FIXTURE(Searches, "disagreement: the user hears if it cannot be put on record") {
  write_file(state, "a file is in the way");
  named.state_folder = state;
  CHECK_CONTAINS(disagree(named), "could not be put on record");
  CHECK_CONTAINS(repeat(named), refusal);
}

TEST_CASE_FIXTURE(Searches, "disagreement: the commands heed the record, and exit 1") {
  fs::create_directories(folder.path() / "euler");
  write_file(folder.path() / "euler/14-disagreement.txt", "the evidence\n");
  const auto euler = [&](const std::string& words) {
    return shell("XDG_STATE_HOME=" + shell_word(folder.path()) + " euler " + words +
                 " --limit 1000 --device cpu");
  };
  for (const char* command : {"run 14", "run 14 --no-checkpoint", "table 14"}) {
    const Finished refused = euler(std::string(command) + " --verify sampled");
    CHECK(refused.exit_code == 1);
    CHECK(refused.out.empty());
    CHECK_CONTAINS(refused.err, "disagreed: the evidence\n");
  }
  CHECK(euler("run 14 --quiet").out == "871\n");
}

}  // namespace euler::test
