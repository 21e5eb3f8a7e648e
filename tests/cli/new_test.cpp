// What `euler new` writes. scripts/check-install builds it.
#include <fstream>

#include "euler/tests/support/command.hpp"
#include "euler/tests/support/test.hpp"

namespace euler::test {
namespace {

Finished new_project(const TemporaryFolder& within, const std::string& folder) {
  return shell("cd " + shell_word(within.path()) + " && euler new -- " + shell_word(folder));
}

TEST_CASE("new writes a project and prints the commands that build it") {
  const TemporaryFolder home;
  const Finished finished = new_project(home, "deep/my search/");
  REQUIRE(finished.exit_code == 0);
  CHECK_CONTAINS(finished.out, "cmake -S 'deep/my search/' -B 'deep/my search/build'\n");
  CHECK_CONTAINS(finished.out, "'deep/my search/build/my_search' run\n");
  const auto project = home.path() / "deep/my search";
  CHECK_CONTAINS(read_file(project / "CMakeLists.txt"), build_folder() / "lib/cmake/euler");
  CHECK_CONTAINS(read_file(project / "search.cu"), "search_main<Definition>");
}

TEST_CASE("each shape starts from an example") {
  const TemporaryFolder home;
  const std::string command = "euler new " + shell_word(home.path() / "x") + " --shape ";
  const Finished refused = shell(command + "round");
  CHECK(refused.exit_code == 2);
  CHECK_CONTAINS(refused.err, "permutations");
  for (const char* shape : {"primes", "range", "step", "records", "least", "sum", "product",
                            "combinations", "Permutations", "parameters", "modular", "sieve"}) {
    CAPTURE(shape);
    CHECK(shell(command + shape).exit_code == 0);
    CHECK_CONTAINS(read_file(home.path() / "x/search.cu"), "OEIS");
    std::filesystem::remove_all(home.path() / "x");
  }
}

TEST_CASE("the program takes the folder's name, as far as CMake allows") {
  const TemporaryFolder home;
  CHECK_CONTAINS(new_project(home, "a-1").out, "a-1/build/a-1 run");
  CHECK_CONTAINS(new_project(home, "test").out, "test/build/test_search run");
  CHECK_CONTAINS(new_project(home, "-x").out, " ./-x/build/_x run");
  CHECK_CONTAINS(new_project(home, "素数").out, "/build/search' run");
  CHECK_CONTAINS(new_project(home, ".").out, "./build/euler-");
}

TEST_CASE("new overwrites nothing, and writes nothing if it cannot write everything") {
  const TemporaryFolder home;
  std::ofstream(home.path() / "search.cu") << "mine";
  const Finished finished = new_project(home, ".");
  CHECK(finished.exit_code == 2);
  CHECK_CONTAINS(finished.err, "search.cu already exists");
  CHECK(new_project(home, "search.cu").exit_code == 2);
  CHECK(new_project(home, "search.cu/inside").exit_code == 3);
  CHECK(new_project(home, "").exit_code == 2);
  CHECK_CONTAINS(new_project(home, "a;b").err, "because of the character ;");
  CHECK(read_file(home.path() / "search.cu") == "mine");
  CHECK(std::distance(std::filesystem::directory_iterator(home.path()), {}) == 1);
}

}  // namespace
}  // namespace euler::test
