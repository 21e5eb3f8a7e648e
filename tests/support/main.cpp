#define DOCTEST_CONFIG_IMPLEMENT
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <sstream>

#include "euler/tests/support/test.hpp"

namespace euler::test {
namespace {

Machine* chosen_machine = nullptr;

}  // namespace

Machine& machine() { return *chosen_machine; }

std::filesystem::path build_folder() {
  return std::filesystem::read_symlink("/proc/self/exe").parent_path();
}

std::vector<std::vector<std::string>> read_rows(const std::string& name) {
  std::ifstream file(build_folder() / "test-data" / name);
  std::vector<std::vector<std::string>> rows;
  for (std::string line; std::getline(file, line);) {
    if (line.starts_with('#')) continue;
    std::istringstream cells(line);
    rows.emplace_back();
    for (std::string cell; std::getline(cells, cell, '\t');) rows.back().push_back(cell);
  }
  REQUIRE_MESSAGE(rows.size() > 1, "no rows in ", name);
  return {rows.begin() + 1, rows.end()};
}

}  // namespace euler::test

int main(int argc, char** argv) {
  using namespace euler;
  const bool on_gpu = argc > 1 && std::string(argv[1]) == "--on-gpu";
  try {
    Machine machine({.kind = on_gpu ? DeviceChoice::Kind::gpu : DeviceChoice::Kind::cpu}, {});
    test::chosen_machine = &machine;
    return doctest::Context(argc, argv).run();
  } catch (const CannotRun& error) {
    std::cerr << "no usable GPU: " << error.what() << "\n";
    constexpr int skipped = 77;
    return std::getenv("EULER_REQUIRE_GPU") == nullptr ? skipped : 1;
  }
}
