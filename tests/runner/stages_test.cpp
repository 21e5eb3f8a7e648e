// Totals that are done in parts: their progress, and what a checkpoint keeps of them.

#include "euler/primes/functions.hpp"
#include "euler/runner/checkpoint/checkpoint.hpp"
#include "euler/tests/runner/toys.hpp"

namespace euler::test {
namespace {

struct SavedParts {
  TemporaryFolder folder;
  std::filesystem::path file = folder.path() / "sum.json";
  const Problem* mertens = &find_prime_function("mertens");

  // M(1e11) = -87856 has some 100,000 parts, and so two slices for each total.
  RunOptions to(u64 limit = 100'000'000'000, Verify verify = Verify::sampled) const {
    return {.limit = limit, .verify = verify, .saving = {Saving::Kind::file, file}};
  }

  Checkpoint saved() const { return decode_checkpoint(read_file(file), file); }

  // Stops the run after each slice, and starts it again, until it ends.
  static RunReport slice_by_slice(const Problem& problem, const RunOptions& options) {
    int stops = 0;
    while (run_one_slice(problem, options) != "nothing was thrown") REQUIRE(++stops < 100);
    CHECK(stops > 1);
    return run_on_cpu(problem, options);
  }
};

}  // namespace

TEST_CASE_FIXTURE(SavedParts, "parts: progress runs once from nothing to all, over both totals") {
  std::vector<Progress> heard;
  run_on_cpu(*mertens, to(),
             {.progress = [&](const Progress& progress) { heard.push_back(progress); }});
  REQUIRE(heard.size() >= 4);
  CHECK(std::ranges::is_sorted(heard, {}, &Progress::done));
  CHECK(heard.front().expected == heard.back().done);
  CHECK(heard.back().is_of_parts);
}

TEST_CASE_FIXTURE(SavedParts,
                  "parts: stopped after every slice, a run ends as a straight one does") {
  for (const auto& [problem, limit, answer] : {std::tuple{mertens, u64{100'000'000'000}, "-87856"},
                                               {&find_problem("7"), 1'000'000'000, "22801763489"},
                                               {&find_problem("55"), 100'000'000, "29051675"}}) {
    std::filesystem::remove(file);
    const RunReport report = slice_by_slice(*problem, to(limit));
    CHECK(report.answer.text == answer);
    CHECK(report.options.verify == Verify::sampled);
    CHECK(saved().stages.empty());
  }
}

TEST_CASE_FIXTURE(SavedParts, "parts: full verification has a frontier too, whatever the method") {
  // A method that cannot be sliced gets as much as the reference does in a second.
  Problem unsliced = find_problem("55");
  unsliced.reference.cost = [](u64 /*n*/) { return 1e-4; };
  for (const auto& [problem, algorithm, answer] :
       {std::tuple{find_problem("7"), Algorithm::plain, "1299709"},
        {find_problem("1"), Algorithm::tuned, "2333316668"},
        {unsliced, Algorithm::tuned, "6208"}}) {
    std::filesystem::remove(file);
    RunOptions options = to(100'000, Verify::full);
    options.algorithm = algorithm;
    const RunReport report = slice_by_slice(problem, options);
    CHECK(report.answer.text == answer);
    CHECK(report.options.verify == Verify::full);
  }
}

TEST_CASE_FIXTURE(SavedParts,
                  "parts: what is saved gives no answer, and serves only its own limit") {
  CHECK_CONTAINS(run_one_slice(*mertens, to()), "the parts that are done are saved in");
  const std::string text = read_file(file);
  CHECK(encode(saved()) == text);
  const std::string shown = shell("euler show --json " + shell_word(file)).out;
  CHECK(json_field(shown, "answer") == "null");
  CHECK(json_field(shown, "finished") == "false");
  CHECK(json_field(shown, "saved_parts") == "65536");
  CHECK_CONTAINS(message_of<BadInput>([&] { run_on_cpu(*mertens, to(1000)); }),
                 "which serve no other");
  CHECK(read_file(file) == text);
  CHECK(run_on_cpu(*mertens, to()).saved_parts == 65'536);
}

TEST_CASE_FIXTURE(SavedParts, "parts: a finished sum is extended, and kept while that lasts") {
  run_on_cpu(*mertens, to(1'000'000));
  run_one_slice(*mertens, to());
  CHECK(saved().state.result.total == 212);
  const RunReport report = run_on_cpu(*mertens, to());
  CHECK(report.resumed_from == 1'000'001);
  CHECK(report.answer.text == "-87856");
}

TEST_CASE_FIXTURE(SavedParts, "parts: one slice without verification is told of the whole") {
  run_one_slice(*mertens, to(100'000'000'000, Verify::off));
  CHECK(run_on_cpu(*mertens, to()).options.verify == Verify::off);
}

TEST_CASE_FIXTURE(SavedParts, "parts: a killed command resumes") {
  const std::string command =
      "EULER_SAVE_INTERVAL=0 euler compute primepi 1e15 --device cpu --json --checkpoint " +
      shell_word(file);
  REQUIRE(shell(start_and_await_save(command, file) + "kill -KILL $pid; wait $pid").exit_code ==
          137);
  CHECK_CONTAINS(shell("euler show " + shell_word(file)).out, "verified   sampled");
  const std::string report = shell(command).out;
  CHECK(json_field(report, "answer") == "29844570422669");
  CHECK(json_field(report, "saved_parts") != "0");
}

}  // namespace euler::test
