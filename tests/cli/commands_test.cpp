#include <nlohmann/json.hpp>
#include <sstream>

#include "euler/tests/support/command.hpp"
#include "euler/tests/support/test.hpp"

namespace euler::test {

using nlohmann::json;

TEST_CASE("run prints the answer, what ran where, and how it was verified") {
  const Finished finished = shell("euler run 14 --limit 1e5 --device cpu --threads 2");
  CHECK(finished.exit_code == 0);
  CHECK(finished.err.empty());
  for (const char* part : {"77031  (steps 350, terms 351)", "tuned", "plain", "reference",
                           "on 2 CPU threads", "full"}) {
    CHECK_CONTAINS(finished.out, part);
  }
  CHECK_CONTAINS(shell("euler run 14 --limit 9 --verify off").out, "not verified");
  CHECK(shell("euler RUN p014 --limit 1,000 --device CPU --algorithm Plain --quiet").out ==
        "871\n");
  CHECK(shell("euler run 26 --limit 0 --quiet").out == "none\n");
}

TEST_CASE("compute has run's options and report, and names what is wrong with its input") {
  const Finished finished = shell("euler compute primepi 1e9 --device cpu");
  CHECK(finished.err.empty());
  for (const char* part :
       {"50847534", "1 <= n < 1000000001", "sampled", "joined the total to a second one"})
    CHECK_CONTAINS(finished.out, part);
  CHECK(shell("euler compute Mertens 1e9 --quiet").out == "-222\n");
  CHECK(shell("euler compute primesum 13 --from 5 --algorithm plain --quiet").out == "36\n");
  const json report = json::parse(shell("euler compute prime 10001 --verify full --json").out);
  CHECK(report["problem"] == "prime");
  CHECK(report["answer"] == "104743");
  CHECK(report["verification"]["level"] == "full");
  for (const auto& [words, cause] : {std::pair{"pi 10", "there are primepi, prime,"},
                                     {"primepi", "X is required"},
                                     {"primepi 1e23+1", "too large"},
                                     {"primepi 2^64 --from 5", "no --from"},
                                     {"prime 1e18 --verify full", "use --verify sampled"},
                                     {"mertens 2^80", "too large"},
                                     {"prime 0", "the minimum is 1"},
                                     {"prime 9 --from 2", "no --from"},
                                     {"primepi 9 --bfile", "--bfile"}}) {
    const Finished refused = shell(std::string("euler compute ") + words);
    CHECK(refused.exit_code == 2);
    CHECK_CONTAINS(refused.err, cause);
  }
}

TEST_CASE("run --json keeps its contract") {
  const json report =
      json::parse(shell("euler run 14 --limit 1e5 --device cpu --threads 1 --json").out);
  CHECK(report["problem"] == "14");
  CHECK(report["limit"] == "100000");
  CHECK(report["answer"] == "77031");
  CHECK(report["detail"] == json{{"steps", 350}, {"terms", 351}});
  CHECK(report["solver"]["algorithm"] == "tuned");
  CHECK(report["solver"]["device"] == "cpu");
  for (const char* time : {"setup_seconds", "kernel_seconds", "seconds"})
    CHECK(report["solver"][time].is_number());
  CHECK(report["reference"]["threads"] == 1);
  CHECK(report["verification"]["level"] == "full");
  CHECK(report["verification"]["agreed"] == true);
  CHECK(json::parse(shell("euler run 14 --limit 1 --json").out)["answer"].is_null());
}

TEST_CASE("every problem's report is JSON, with negative details too") {
  const Finished finished = shell("euler run all --device cpu --verify off --json");
  CHECK(finished.exit_code == 0);
  std::map<std::string, json> reports;
  std::istringstream lines(finished.out);
  for (std::string line; std::getline(lines, line);) {
    const json report = json::parse(line);
    reports[report["problem"]] = report;
  }
  CHECK(reports.size() == json::parse(shell("euler list --json").out).size());
  CHECK(reports["27"]["detail"] == json{{"a", -61}, {"b", 971}, {"primes", 71}});
}

TEST_CASE("without a card, auto takes the CPU with a note and gpu exits 3") {
  const Finished automatic = shell("CUDA_VISIBLE_DEVICES= euler run 26 --verify full --json");
  CHECK(json::parse(automatic.out)["solver"]["device"] == "cpu");
  CHECK_CONTAINS(automatic.err, "running on the CPU");
  const Finished forced = shell("CUDA_VISIBLE_DEVICES= euler run 26 --device gpu");
  CHECK(forced.exit_code == 3);
  CHECK(forced.out.empty());
}

TEST_CASE("bad input exits 2 and names the cause") {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"", "no command"},
      {"frobnicate", "frobnicate"},
      {"run", "problem is required"},
      {"run 999", "no problem '999'"},
      {"run 8", "write a search of your own"},
      {"run 14 --limit -1", "negative"},
      {"run 14 --limit 2^64", "too large"},
      {"run 14 --limit ''", "not a number"},
      {"run 14 --threads 0", "at least 1"},
      {"run 14 --device tpu", "tpu"},
      {"run 14 --verify maybe", "maybe"},
      {"run 14 --json --quiet", "excludes"},
      {"run all --limit 5", "no --limit"},
      {"run 10 --bfile", "one number"},
      {"run 14 --offset 0", "--bfile"},
      {"run 14 --from 9 --limit 5", "no candidates"},
      {"table 14", "--limit is required"},
      {"table 14 --from 0 --limit 5", "at least 1"},
      {"table 14 --from 9 --limit 5", "past --limit"}};
  for (const auto& bad : cases) {
    const Finished finished = shell("euler " + bad.first);
    CAPTURE(bad.first);
    CHECK(finished.exit_code == 2);
    CHECK(finished.out.empty());
    CHECK_CONTAINS(finished.err, bad.second);
  }
}

TEST_CASE("table prints values or records, as a b-file or CSV") {
  CHECK(shell("euler table 14 --limit 4").out == "1 0\n2 1\n3 7\n");
  CHECK(shell("euler table 26 --from 6 --limit 9 --format csv").out == "n,value\n6,1\n7,6\n8,0\n");
  CHECK(shell("euler table 14 --limit 10 --records").out == "1 0\n2 1\n3 7\n6 8\n7 16\n9 19\n");
  CHECK(shell("euler table 14 --from 10 --limit 20 --records").out ==
        "10 6\n11 14\n14 17\n18 20\n");
  CHECK(shell("euler table 14 --limit 1e8 --records | tail -n 1").out == "63728127 949\n");
  CHECK(shell("euler table 14 --limit 1").out.empty());
}

TEST_CASE("table ends quietly on a closed pipe, and loudly on a full disk") {
  const Finished piped = shell("euler table 14 --limit 2^64-1 --device cpu | head -n 1");
  CHECK(piped.exit_code == 0);
  CHECK(piped.out == "1 0\n");
  CHECK(piped.err.empty());
  const Finished full = shell("euler table 14 --limit 9 >/dev/full");
  CHECK(full.exit_code == 3);
  CHECK_CONTAINS(full.err, "No space left");
}

TEST_CASE("list, explain, doctor, help and version") {
  for (const json& problem : json::parse(shell("euler list --json").out)) {
    const std::string id = problem["problem"];
    CHECK(std::stoull(problem["default_limit"].get<std::string>()) <=
          std::stoull(problem["max_limit"].get<std::string>()));
    const std::string text = shell("euler explain " + id).out;
    CHECK_CONTAINS(text, problem["title"].get<std::string>());
    CHECK_CONTAINS(text, "problems/p" + std::string(3 - id.size(), '0') + id + ".cu");
    CHECK_CONTAINS(text, "projecteuler.net/problem=" + id);
  }
  std::istringstream listed(shell("euler list").out);
  for (std::string line; std::getline(listed, line);) CHECK(line.size() <= 100);
  CHECK(json::parse(shell("euler doctor --json").out)["cpu"]["self_test"] == "passed");
  CHECK_CONTAINS(shell("euler --help").out, "euler run 14 --limit 10000000");
  CHECK(shell("euler help run").out == shell("euler run --help").out);
  CHECK(shell("euler help runs").exit_code == 2);
  CHECK(shell("euler --version").out.starts_with("euler 0."));
}

}  // namespace euler::test
