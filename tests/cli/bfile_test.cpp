// --bfile prints a valid b-file, or refuses.
#include "euler/cli/bfile.hpp"

#include <regex>
#include <sstream>

#include "euler/host/text.hpp"
#include "euler/model/registry.hpp"
#include "euler/tests/support/command.hpp"
#include "euler/tests/support/test.hpp"

namespace euler::test {
namespace {

bool is_bfile(const std::string& printed) {
  static const std::regex term("(0|-?[1-9][0-9]*) (0|-?[1-9][0-9]*)");
  std::optional<BigInt> next;
  std::istringstream lines(printed);
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with('#')) continue;
    std::smatch parts;
    if (!std::regex_match(line, parts, term)) return false;
    const BigInt index = BigInt::parse(parts.str(1)).value();
    if (index != next.value_or(index)) return false;
    next = index + 1;
  }
  return true;
}

// Of a search that kept these. The hits of a list arrive one at a time.
std::string bfile_of(const Goal& goal, const Domain& domain, const std::vector<Hit>& hits,
                     const std::optional<BigInt>& offset = {}) {
  std::string printed;
  const cli::TextSink write = [&](std::string_view part) { printed += part; };
  cli::BFile bfile({.id = "search", .keep = goal}, offset);
  RunReport report;
  report.domain = domain;
  report.state.result.hits = hits;
  report.answer = usual_answer(goal, domain, report.state.result);
  for (const Hit& hit : goal.is_list() ? hits : std::vector<Hit>{})
    bfile.write_found(domain, {&hit, 1}, write);
  bfile.write_rest(report, write);
  CHECK_MESSAGE(is_bfile(printed), printed);
  return printed;
}

}  // namespace

TEST_CASE("the test of a b-file refuses a gap and a third number") {
  CHECK(is_bfile("# a comment\n-1 5\n0 -7\n"));
  CHECK_FALSE(is_bfile("1 5\n3 7\n"));
  CHECK_FALSE(is_bfile("1 5 6\n"));
}

TEST_CASE("tuples and permutations are read by rows") {
  const Domain pairs = over::combinations<2>(over::range(1, 4));
  CHECK(bfile_of(Keep::all_hits, pairs, {{0, 1}, {2, 1}}, -1) ==
        "# Read by rows: each candidate gives 2 terms in turn.\n-1 1\n0 2\n1 2\n2 3\n");
  CHECK(bfile_of(Keep::maximum, over::permutations({4, 5, 6}), {{5, 9}}) ==
        "# Read by rows: each candidate gives 3 terms in turn.\n1 6\n2 5\n3 4\n");
}

TEST_CASE("values have their candidates as indices only where those are consecutive") {
  CHECK(bfile_of(Keep::values, over::naturals(5, 7), {{5, 8}, {6, -9}}) == "5 8\n6 -9\n");
  CHECK(bfile_of(Keep::values, over::range(-1, 1), {{0, 8}, {1, 9}}) == "-1 8\n0 9\n");
  const std::string heading = "# The values in the order of their candidates; ";
  CHECK(bfile_of(Keep::values, over::naturals(5, 7), {{5, 8}, {6, 9}}, 0) ==
        heading + "a(0) is that of 5.\n0 8\n1 9\n");
  CHECK(bfile_of(Keep::values, over::primes(2, 6), {{2, 7}, {3, 8}, {5, 9}}) ==
        heading + "a(1) is that of 2.\n1 7\n2 8\n3 9\n");
  CHECK(bfile_of(Keep::values, over::range(-3, 0, 2), {{0, 8}, {1, 9}}) ==
        heading + "a(1) is that of -3.\n1 8\n2 9\n");
  CHECK(bfile_of(Keep::values, over::permutations({1, 2}), {{0, 8}, {1, 9}}) ==
        heading + "a(1) is that of (1, 2).\n1 8\n2 9\n");
}

TEST_CASE("the least candidates end at the first missing value, and the rest become comments") {
  const Domain naturals = over::naturals(1, 99);
  CHECK(bfile_of(Keep::least, naturals, {{3, 0}, {4, 2}, {5, -1}, {6, 3}}) ==
        "-1 5\n0 3\n# Here the terms end before the value 1, which was not found. Later values, "
        "and their least candidates:\n# 2 4\n# 3 6\n");
  // The value 2 is missing, so a(1) is.
  CHECK(bfile_of({Keep::least, over::range(2, 9, 2).axes[0]}, naturals, {{7, 4}, {23, 6}}) ==
        "# The least candidates for the values 4, 6, ...\n2 7\n3 23\n");
  CHECK(bfile_of(Keep::least, over::combinations<2>(over::range(1, 4)), {{0, 6}, {1, 5}})
            .ends_with("\n1 1\n2 3\n3 1\n4 2\n"));
  CHECK(bfile_of(Keep::least, naturals, {}).empty());
}

TEST_CASE("every problem gives a b-file or says what to do instead, from run, show and table") {
  const TemporaryFolder folder;
  int files = 0;
  for (const Problem& problem : all_problems()) {
    const std::string limit = text(" --limit ", min<u64>(problem.limit.usual, 4));
    const std::string file = shell_word(folder.path() / problem.id);
    const std::string run = "euler run " + problem.id + limit + " --device cpu ";
    for (const std::string& command :
         {run + "--bfile", run + "--algorithm plain --bfile --offset -2",
          text(run, "--checkpoint ", file, " >/dev/null && euler show --bfile ", file),
          "euler table " + problem.id + limit + " --device cpu --bfile --records"}) {
      CAPTURE(command);
      const Finished finished = shell(command);
      CHECK_MESSAGE((finished.exit_code == 0 || finished.exit_code == 2), finished.err);
      CHECK(is_bfile(finished.out));
      if (finished.exit_code == 2) CHECK(finished.out.empty());
      files += finished.out.empty() ? 0 : 1;
    }
  }
  CHECK(files > 40);
  CHECK_CONTAINS(shell("euler run 10 --bfile").err, "--quiet prints it, and 'table --bfile'");
  CHECK_CONTAINS(shell("euler show --bfile " + shell_word(folder.path() / "30")).err,
                 "--algorithm plain --bfile");
}

TEST_CASE("a table is a b-file on request") {
  CHECK(shell("euler table 14 --from 2 --limit 4 --bfile").out == "2 1\n3 7\n");
  CHECK(shell("euler table 14 --limit 10 --records --format bfile --offset 0").out ==
        "0 1\n1 2\n2 3\n3 6\n4 7\n5 9\n");
  CHECK(shell("euler table 91 --limit 1 --bfile").out.ends_with(".\n1 1\n2 1\n3 1\n4 0\n"));
  CHECK(shell("euler table 14 --limit 4 --offset 0").exit_code == 2);
}

}  // namespace euler::test
