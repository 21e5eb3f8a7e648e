// Resuming, extending, and what a resumed run reports.

#include "euler/runner/checkpoint/checkpoint.hpp"

#include "euler/cli/report.hpp"
#include "euler/engines/plain/setup.hpp"
#include "euler/primes/functions.hpp"
#include "euler/runner/scope.hpp"
#include "euler/tests/runner/toys.hpp"

namespace euler::test {
namespace {

struct Saved {
  TemporaryFolder folder;
  std::filesystem::path file = folder.path() / "my 'long' search.json";

  RunOptions to(u64 limit, Verify verify = Verify::sampled) const {
    return {.limit = limit, .verify = verify, .saving = {Saving::Kind::file, file}};
  }

  SearchState state() const { return decode_checkpoint(read_file(file), file).state; }

  // The run is refused, and the file is as it was.
  std::string refusal(const Problem& problem, u64 limit) const {
    const std::string before = read_file(file);
    std::string message = message_of<BadInput>([&] { run_on_cpu(problem, to(limit)); });
    CHECK(read_file(file) == before);
    return message;
  }
};

std::filesystem::path stored(int version, const std::string& name) {
  return build_folder() / text("test-data/checkpoints/version-", version, "/", name, ".json");
}

std::string written(decltype(cli::write_json) write, const RunReport& report) {
  std::string all;
  write(toy(), report, [&](std::string_view piece) { all += piece; });
  return all;
}

u64 small_limit(const Problem& problem) {
  return std::max<u64>(std::min<u64>(problem.limit.usual, 3000) / 2, 2);
}

}  // namespace

TEST_CASE_FIXTURE(Saved, "checkpoint: an interrupted search resumes, with either algorithm") {
  for (const Keep keep : every_keep) {
    std::filesystem::remove(file);
    CHECK_CONTAINS(run_one_slice(toy(keep), to(toy_limit)), "below 65537 are saved in");
    RunOptions options = to(toy_limit);
    options.algorithm = Algorithm::plain;
    std::string notes;
    const RunReport report = run_on_cpu(toy(keep), options, noting(notes));
    CHECK_CONTAINS(notes, "resuming from '" + file.string());
    CHECK(report.resumed_from == 65'537);
    CHECK(report.visited == report.state.frontier - 65'537);
    CHECK(report.state.result == toy_result(keep));
    CHECK(state().result == report.state.result);
  }
}

TEST_CASE_FIXTURE(Saved, "checkpoint: a finished file gives its answer without a solver") {
  Problem problem = toy();
  const RunReport first = run_on_cpu(problem, to(1000, Verify::full));
  CHECK_FALSE(first.resumed_from);
  solver_in(problem) = [](Device& /*device*/, u64 /*limit*/) -> std::unique_ptr<Solver> {
    throw CannotRun("a solver was built");
  };
  const RunReport again = run_on_cpu(problem, to(1000, Verify::off));
  CHECK(again.answer.text == first.answer.text);
  CHECK(again.options.verify == Verify::full);
}

TEST_CASE_FIXTURE(Saved, "checkpoint: the limit may move, but not below the frontier") {
  for (const u64 limit : {0, 1, 2, 1000, 70'000})
    CHECK(run_on_cpu(toy(), to(limit)).state.result == toy_result(Keep::sum, limit));
  for (const u64 limit : {0, 69'999}) CHECK_CONTAINS(refusal(toy(), limit), "below its frontier");

  run_one_slice(toy(), to(toy_limit));
  CHECK(run_on_cpu(toy(), to(150'000)).state.result == toy_result(Keep::sum, 150'000));
}

TEST_CASE_FIXTURE(Saved, "checkpoint: another search's file is refused") {
  run_on_cpu(toy(), to(1000));
  CHECK_CONTAINS(refusal(find_problem("14"), 1000), "belongs to problem toy, not 14");
  Problem rebuilt = toy();
  rebuilt.user = UserBuild{.fingerprint = "changed"};
  CHECK_CONTAINS(refusal(rebuilt, 1000), "another build");
  Problem shifted = toy();
  shifted.compiled.candidates = [](const Question& question) {
    return Domain{.ranks = {question.limit / 2, question.limit}};
  };
  CHECK_CONTAINS(refusal(shifted, 1500), "began at 1, not at 750");
}

TEST_CASE_FIXTURE(Saved, "checkpoint: each problem is extended rightly, or says why it cannot be") {
  for (const Problem& problem : all_problems()) {
    CAPTURE(problem.id);
    std::filesystem::remove(file);
    const u64 limit = small_limit(problem);
    const u64 larger = limit + limit / 2;
    // A shortcut saves only its answer, and finds that of a larger limit anew.
    const bool by_shortcut = run_on_cpu(problem, to(limit, Verify::off)).by_shortcut;
    if (problem.limit.why_fixed.empty() || by_shortcut) {
      for (const char* id : {"12", "26", "47", "95"}) CHECK(problem.id != id);
      const RunReport extended = run_on_cpu(problem, to(larger, Verify::off));
      const RunReport straight = run_on_cpu(problem, {.limit = larger, .verify = Verify::off});
      CHECK(extended.answer.text == straight.answer.text);
      CHECK(extended.state.result == straight.state.result);
    } else {
      CHECK_CONTAINS(refusal(problem, larger), problem.limit.why_fixed);
      CHECK_CONTAINS(refusal(problem, limit - 1), problem.limit.why_fixed);
    }
  }
}

TEST_CASE_FIXTURE(Saved,
                  "checkpoint: a plain search beside a shortcut is extended, or says why not") {
  for (Problem problem : all_problems()) {
    if (!std::holds_alternative<Shortcut>(problem.tuned) || !problem.has_candidates()) continue;
    CAPTURE(problem.id);
    std::filesystem::remove(file);
    const u64 limit = small_limit(problem);
    const RunReport straight = run_on_cpu(problem, {.limit = limit + 1, .verify = Verify::off});
    problem.tuned = {};
    run_on_cpu(problem, to(limit, Verify::off));
    if (problem.limit.why_fixed.empty()) {
      CHECK(run_on_cpu(problem, to(limit + 1)).answer.text == straight.answer.text);
    } else {
      CHECK_CONTAINS(refusal(problem, limit + 1), problem.limit.why_fixed);
    }
  }
}

TEST_CASE_FIXTURE(Saved, "checkpoint: a shortcut's 0 is shown as the answer that it was") {
  for (const auto& [id, answer] : {std::pair("1", "0\n"), std::pair("9", "none\n")}) {
    std::filesystem::remove(file);
    run_on_cpu(find_problem(id), to(3));
    CHECK(shell("euler show --quiet " + shell_word(file)).out == answer);
  }
}

TEST_CASE_FIXTURE(Saved, "checkpoint: each tuned solver can finish what the plain one began") {
  const auto cpu = Device::cpu(1);
  for (const Problem& problem : all_problems()) {
    CAPTURE(problem.id);
    const u64 limit = small_limit(problem);
    if (std::holds_alternative<Shortcut>(problem.tuned)) continue;  // it has no candidates
    const Scope scope(problem, {.limit = limit});
    const auto plain = scope.make_solver(Algorithm::plain, *cpu);
    if (plain->least_slice(0) == max_u64) continue;
    const RunReport straight = run_on_cpu(problem, {.limit = limit, .verify = Verify::off});
    const Range all = scope.expected();
    const Range done = all.first(std::min<u64>(all.size() / 2, 1000));
    const Result result = plain->search({.range = done, .frontier = done.begin}).result;
    write_file(file, encode({.problem = problem.id,
                             .limit = limit,
                             .first = done.begin,
                             .state = {done.end, result, done.size()},
                             .keep = to_string(problem.keep.keep),
                             .domain = scope.domain}));
    CHECK(run_on_cpu(problem, to(limit)).state.result == straight.state.result);
  }
}

TEST_CASE_FIXTURE(Saved, "checkpoint: the level is true of the whole search") {
  CHECK(run_on_cpu(toy(), to(100, Verify::full)).options.verify == Verify::full);
  RunReport report = run_on_cpu(toy(), to(200, Verify::full));
  CHECK(report.options.verify == Verify::full);
  CHECK(report.state.fully_compared == 199);

  report.on_gpu = true;
  CHECK(written(cli::write_report, report).find("speed-up") == std::string::npos);
  CHECK(json_field(written(cli::write_json, report), "resumed_from") == "100");
  report.resumed_from.reset();
  CHECK_CONTAINS(written(cli::write_report, report), "speed-up");

  run_on_cpu(toy(), to(300, Verify::sampled));
  std::string notes;
  report = run_on_cpu(toy(), to(400, Verify::full), noting(notes));
  CHECK_CONTAINS(notes, "verified at level 'sampled'");
  CHECK(report.options.verify == Verify::sampled);
  CHECK(report.state.fully_compared == 299);
  CHECK(report.state.audited == Coverage{{"candidates compared with the reference", 100}});
  CHECK_CONTAINS(written(cli::write_report, report), "coverage since resuming: 100 visited");

  run_on_cpu(toy(), to(450, Verify::off));
  report = run_on_cpu(toy(), to(500, Verify::full));
  CHECK(report.options.verify == Verify::off);
  CHECK_CONTAINS(written(cli::write_report, report), "not verified, since 50 candidates");
}

TEST_CASE_FIXTURE(Saved, "checkpoint: only work that was checked is saved") {
  const Problem failing = toy_solved_as(
      Keep::sum, [](u64 n) { return toy_value(Keep::sum, n) + (n >= 65'537 ? 1 : 0); });
  for (const Verify verify : {Verify::full, Verify::sampled}) {
    std::filesystem::remove(file);
    RunOptions options = to(toy_limit, verify);
    options.saving.interval = 0;
    CHECK_THROWS_AS(run_on_cpu(failing, options), Disagreement);
    CHECK(state().frontier == 65'537);
    CHECK(state().result == toy_result(Keep::sum, 65'537));
  }
}

TEST_CASE_FIXTURE(Saved, "checkpoint: a method that cannot be sliced says so, and saves its end") {
  std::string notes;
  run_on_cpu(in_one_piece(toy()), to(toy_limit), noting(notes));
  CHECK_CONTAINS(notes, "cannot be sliced, so only its finished result is saved");
  CHECK(state().frontier == toy_limit);
}

TEST_CASE("checkpoint: a version 3 file is read, and written just the same") {
  const std::string text = read_file(build_folder() / "test-data/checkpoints/version-3.json");
  CHECK(encode(decode_checkpoint(text, "fixture")) == text);
}

TEST_CASE("checkpoint: a version 2 file loses nothing on its way to version 3") {
  const auto without_crc = [](const std::string& text) {
    return text.substr(0, text.find("crc32"));
  };
  for (const char* name : {"5", "14", "mertens", "mordell"}) {
    const std::string text = read_file(stored(2, name));
    CHECK(without_crc(encode(decode_checkpoint(text, name))) ==
          without_crc(replaced(text, "\"version\": 2", "\"version\": 3")));
  }
}

TEST_CASE_FIXTURE(Saved, "checkpoint: version 2 records, answers and parts are carried on") {
  const auto carried_on = [&](const Problem& problem, u64 limit) {
    write_file(file, read_file(stored(2, problem.id)));
    return run_on_cpu(problem, to(limit));
  };
  const RunReport records = carried_on(find_problem("14"), 10'000);
  CHECK(records.resumed_from == 3000);
  CHECK(records.answer.text == "6171");
  const RunReport answer = carried_on(find_problem("5"), 30);
  CHECK(answer.resumed_from == 31);
  CHECK(answer.answer.text == "2329089562800");
  const RunReport parts = carried_on(find_prime_function("mertens"), 100'000'000'000);
  CHECK(parts.saved_parts > 0);
  CHECK(parts.answer.text == "-87856");
}

TEST_CASE_FIXTURE(Saved,
                  "checkpoint: each problem's version 1 file opens whole, and is carried on") {
  for (const Problem& problem : all_problems()) {
    if (!std::filesystem::exists(stored(1, problem.id))) continue;  // it is younger than the format
    CAPTURE(problem.id);
    const std::string text = read_file(stored(1, problem.id));
    const std::string shown = shell("euler show --json " + shell_word(stored(1, problem.id))).out;
    write_file(file, text);
    const RunReport report = run_on_cpu(problem, to(std::stoull(json_field(text, "limit"))));
    const RunReport straight = run_on_cpu(problem, {report.options.limit});
    CHECK(report.resumed_from.has_value());
    CHECK(report.options.verify == Verify::full);
    CHECK(report.answer.text == straight.answer.text);
    CHECK(report.digest == straight.digest);
    CHECK(json_field(shown, "answer") == straight.answer.text);
    CHECK(json_field(read_file(file), "digest") == json_field(text, "digest"));
  }
}

TEST_CASE_FIXTURE(Saved, "checkpoint: the starter's version 1 file is carried on by saying so") {
  write_file(file, read_file(stored(1, "wieferich")));
  Problem starter = toy(Keep::all_hits);
  starter.id = "wieferich";
  starter.reference = each_value([](u64 n) { return n == 1093; });
  starter.user = UserBuild{.fingerprint = "of today"};
  CHECK_CONTAINS(refusal(starter, 2000), "an earlier release");
  RunOptions options = to(2000);
  options.saving.same_function = true;
  CHECK(run_on_cpu(starter, options).answer.text == "1093");
}

TEST_CASE_FIXTURE(
    Saved, "checkpoint: after an edit, the results can be read, and carried on by saying so") {
  const std::string program = shell_word(build_folder() / "examples/persistence");
  const std::string search =
      program + " run --limit 1e4 --device cpu --json --checkpoint " + shell_word(file);
  write_file(file, read_file(stored(1, "persistence")));
  const Finished refused = shell(search);
  CHECK(refused.exit_code == 2);
  CHECK_CONTAINS(refused.err, "--same-function");
  CHECK(shell(program + " show --bfile " + shell_word(file)).out ==
        "1 0\n2 10\n3 25\n4 39\n5 77\n6 679\n");
  const std::string report = shell(search + " --same-function").out;
  CHECK(json_field(report, "resumed_from") == "1000");
  CHECK(json_field(report, "answer") == "6788");
}

TEST_CASE_FIXTURE(Saved, "checkpoint: --same-function is not believed against the saved hits") {
  const auto build = [](const char* fingerprint, u64 shift) {
    Problem problem = toy(Keep::records);
    problem.reference = each_value([=](u64 n) { return toy_value(Keep::records, n) + shift; });
    problem.user = UserBuild{.fingerprint = fingerprint};
    return problem;
  };
  run_on_cpu(build("old", 0), to(1000));
  RunOptions options = to(1000);
  options.saving.same_function = true;
  CHECK_CONTAINS(message_of<BadInput>([&] { run_on_cpu(build("new", 1), options); }),
                 "not those of this function");
  CHECK(run_on_cpu(build("new", 0), options).resumed_from == 1000);
}

TEST_CASE_FIXTURE(Saved, "checkpoint: it is bound to the numbers in the tables") {
  const auto reading = [](u64 number) {
    Problem problem = toy(Keep::sum);
    problem.user = UserBuild{.fingerprint = "the same"};
    problem.compiled.dependencies = [=](const Question& question) {
      const auto cpu = Device::cpu(1);
      Setup setup(*cpu, question);
      setup.table(std::vector<u64>{1, number});
      return setup.dependencies();
    };
    return problem;
  };
  run_on_cpu(reading(2), to(1000));
  CHECK_CONTAINS(refusal(reading(3), 2000), "another build");
  CHECK(run_on_cpu(reading(2), to(2000)).resumed_from == 1000);
}

TEST_CASE_FIXTURE(Saved, "checkpoint: it is bound to the parameters and the start") {
  const std::string search = shell_word(build_folder() / "examples/factorions") +
                             " run --device cpu --checkpoint " + shell_word(file);
  REQUIRE(shell(search + " --limit 100 --from 2 --set base=6").exit_code == 0);
  CHECK_CONTAINS(shell(search + " --limit 200 --from 2").err,
                 "its parameters are 'base=6', not 'base=10'");
  CHECK_CONTAINS(shell(search + " --limit 200 --set base=6").err, "began at 2, not at 1");
  CHECK(shell(search + " --limit 200 --from 2 --set base=6 --quiet").out == "2 25 26\n");
}

TEST_CASE_FIXTURE(Saved, "checkpoint: a version 1 file keeps its levels of verification") {
  const std::string text = read_file(stored(1, "mixed-levels"));
  write_file(file, text);
  const RunReport report = run_on_cpu(find_problem("14"), to(10'000));
  CHECK(report.resumed_from == 3000);
  CHECK(report.answer.text == "6171");
  CHECK(report.state.fully_compared == 999);
}

}  // namespace euler::test
