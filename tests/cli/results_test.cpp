// Whatever a run found is printed, or still on disk.
#include <nlohmann/json.hpp>

#include "euler/host/text.hpp"
#include "euler/model/registry.hpp"
#include "euler/tests/runner/toys.hpp"

namespace euler::test {

using nlohmann::json;

TEST_CASE("a records search prints every record, in each format") {
  CHECK(shell("euler run 14 --limit 20 --bfile").out == "1 1\n2 2\n3 3\n4 6\n5 7\n6 9\n7 18\n");
  CHECK(shell("euler run 14 --limit 4 --bfile --offset -1").out == "-1 1\n0 2\n1 3\n");
  CHECK(shell("euler run 14 --limit 1e9 --bfile | tail -n 1").out ==
        "66 670617279\n");  // of A006877
  CHECK(shell("euler run 12 --bfile").out == "1 76576500\n");
  CHECK_CONTAINS(shell("euler run 14 --limit 20").out, "records    1 2 3 6 7 9 18\n");
  CHECK(json::parse(shell("euler run 14 --limit 4 --json").out)["hits"] ==
        json::parse(R"([["1","0"],["2","1"],["3","7"]])"));
}

TEST_CASE("an automatic save is kept until all that it holds has been printed") {
  const TemporaryFolder state;
  const std::string search =
      "export EULER_AUTOSAVE_AFTER=0 EULER_SAVE_INTERVAL=0 XDG_STATE_HOME=" +
      shell_word(state.path()) +
      "; euler run 14 --limit 3e5 --algorithm plain --verify sampled --device cpu ";
  const std::string file = state.path() / "euler/14-300000-plain-sampled.json";
  const Finished quiet = shell(search + "--quiet");
  CHECK(quiet.out == "230631\n");
  CHECK_CONTAINS(quiet.err, "euler show " + shell_word(file));
  CHECK(shell(search + ">/dev/full").exit_code == 3);
  const std::string shown = shell("euler show --bfile " + shell_word(file)).out;
  CHECK(shown.ends_with("40 230631\n"));
  CHECK(shell(search + "--bfile").out == shown);
  CHECK_FALSE(std::filesystem::exists(file));
}

TEST_CASE("show prints an unfinished search as such") {
  const TemporaryFolder folder;
  const auto file = folder.path() / "search.json";
  run_one_slice(find_problem("14"), {.limit = 10'000'000,
                                     .algorithm = Algorithm::plain,
                                     .verify = Verify::sampled,
                                     .saving = {Saving::Kind::file, file}});
  CHECK_CONTAINS(shell("euler show " + shell_word(file)).out, "so far     ");
  CHECK_CONTAINS(shell("euler show --quiet " + shell_word(file)).err, "not finished");
  CHECK(json::parse(shell("euler show --json " + shell_word(file)).out)["finished"] == false);
  CHECK(shell("euler show " + shell_word(folder.path() / "missing")).exit_code == 2);
}

TEST_CASE("a report shows where the range began") {
  const std::string report = shell("euler run 14 --from 28 --limit 50").out;
  CHECK_CONTAINS(report, "range      28 <= n < 50\n");
  CHECK_CONTAINS(report, "answer     41 ");
  CHECK(shell("euler run 10 --from 100 --limit 110 --quiet").out == "420\n");
  CHECK(shell("euler run 7 --from 5").exit_code == 2);
}

TEST_CASE("a table has every n, though the search takes only some, and tuples at a limit") {
  CHECK(shell("euler table 35 --from 10 --limit 14").out == "10 0\n11 2\n12 0\n13 2\n");
  CHECK(shell("euler table 5 --from 11 --limit 14").out == "11 2\n12 5\n13 2\n");
  CHECK(shell("euler table 91 --limit 1").out == "0 0 1\n0 1 1\n1 0 1\n1 1 0\n");
  CHECK_CONTAINS(shell("euler table 43 --limit 3").err, "the minimum is 4");
}

TEST_CASE("where a shortcut gives only the answer, --bfile points to plain") {
  CHECK_CONTAINS(shell("euler run 30 --bfile").err, "use --algorithm plain");
  CHECK(shell("euler run 30 --limit 3 --bfile --algorithm plain").out ==
        "1 153\n2 370\n3 371\n4 407\n");
}

TEST_CASE("each table is verified at its far end") {
  for (const Problem& problem : all_problems()) {
    if (!problem.has_value_per_number()) continue;
    const u64 end = problem.value.end;
    const Finished finished = shell(
        text("euler table ", problem.id, " --verify full --from ", end - 5, " --limit ", end));
    CAPTURE(problem.id);
    CHECK_MESSAGE(std::ranges::count(finished.out, '\n') == 5, finished.err);
  }
}

}  // namespace euler::test
