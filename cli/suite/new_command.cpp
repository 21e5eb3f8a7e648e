#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <set>

#include "euler/cli/output.hpp"
#include "euler/cli/suite/commands.hpp"
#include "euler/cli/suite/installation.hpp"
#include "euler/host/embedded.hpp"
#include "euler/host/errors.hpp"
#include "euler/host/shell_word.hpp"

namespace euler {
const EmbeddedFiles& example_sources();
}

namespace euler::cli {
namespace {

// Each shape of search starts from an example, so that what `new` writes is compiled and tested.
const std::map<std::string, std::string>& starters() {
  static const std::map<std::string, std::string> by_shape{
      {"primes", "wieferich_primes"}, {"range", "same_sigma"},
      {"step", "odd_abundant"},       {"records", "persistence"},
      {"least", "least_divisors"},    {"sum", "mertens"},
      {"product", "mordell"},         {"combinations", "euler_bricks"},
      {"permutations", "queens"},     {"parameters", "factorions"},
      {"modular", "wilson"},          {"sieve", "prime_chains"}};
  return by_shape;
}

namespace fs = std::filesystem;

constexpr auto project_text = R"(cmake_minimum_required(VERSION 3.22)
project({name} LANGUAGES CXX)

# The hint is the library that wrote this project. -Deuler_DIR=PREFIX/lib/cmake/euler picks another.
find_package(euler {version} REQUIRED HINTS [==[{package}]==])
euler_add_search({name} search.cu)
)";

constexpr auto next_steps = R"(Wrote {source}, where your function goes. To build and run it:

  cmake -S {folder} -B {build}
  cmake --build {build}
  {program} run
)";

fs::path package_folder() {
  if (const auto file = installed_part("lib/cmake/euler/euler-config.cmake"))
    return file->parent_path();
  throw CannotRun(fmt::format(
      "the euler library is not in or beside {}; run euler from its build folder, or install it",
      fs::read_symlink(this_program).parent_path().string()));
}

// The folder's name, with _ for each run of characters that a CMake target cannot have.
std::string program_name(const fs::path& folder) {
  const std::string given =
      fs::weakly_canonical(fs::absolute(folder) / "x").parent_path().filename();
  std::string name;
  for (const char c : given) {
    const bool allowed = std::isalnum(static_cast<u8>(c)) != 0 || (c == '-' && !name.empty());
    if (allowed || !name.ends_with('_')) name += allowed ? c : '_';
  }
  if (name.empty() || name == "_") return "search";
  const std::set<std::string> kept_by_cmake{
      "all",     "clean",      "default_target", "depend", "edit_cache", "help",    "install",
      "package", "preinstall", "rebuild_cache",  "test",   "CMakeFiles", "Makefile"};
  return kept_by_cmake.contains(name) ? name + "_search" : name;
}

// "x" opens only a file that does not exist yet, whatever has happened since it was looked for.
void write_new_file(const fs::path& path, const std::string& text) {
  std::FILE* file = std::fopen(path.c_str(), "wx");
  const bool written = file != nullptr && std::fputs(text.c_str(), file) >= 0;
  if (file == nullptr || std::fclose(file) != 0 || !written) {
    throw CannotRun(fmt::format("cannot write {}: {}", path.string(), std::strerror(errno)));
  }
}

void require_room_for_project(const fs::path& folder, const std::vector<fs::path>& files) {
  if (folder.empty()) throw BadInput("the folder's name is empty");
  constexpr auto unbuildable = "\n\"#$:;<>[\\]`|";
  const std::string whole = fs::absolute(folder);
  if (const auto place = whole.find_first_of(unbuildable); place != std::string::npos) {
    throw BadInput(fmt::format("CMake or nvcc cannot build in {}, because of the character {}",
                               whole, whole[place]));
  }
  if (fs::exists(folder) && !fs::is_directory(folder)) {
    throw BadInput(folder.string() + " exists and is not a folder; nothing was written");
  }
  for (const fs::path& file : files) {
    if (fs::exists(fs::symlink_status(file))) {
      throw BadInput(file.string() + " already exists; nothing was written");
    }
  }
}

void new_command(const std::string& given, const std::string& shape) {
  const fs::path folder =
      given.starts_with('-') ? "./" + given : given;  // or it reads as an option
  const fs::path project = folder / "CMakeLists.txt";
  const fs::path source = folder / "search.cu";
  require_room_for_project(folder, {project, source});
  const fs::path package = package_folder();
  const std::string name = program_name(folder);

  std::error_code error;
  fs::create_directories(folder, error);
  if (error) throw CannotRun(fmt::format("cannot create {}: {}", given, error.message()));
  write_new_file(project, fmt::format(project_text, fmt::arg("name", name),
                                      fmt::arg("version", EULER_PACKAGE_VERSION),
                                      fmt::arg("package", package.string())));
  write_new_file(source, example_sources().at("examples/" + starters().at(shape) + ".cu"));
  print(fmt::format(next_steps, fmt::arg("source", source.string()),
                    fmt::arg("folder", shell_word(folder)),
                    fmt::arg("build", shell_word(folder / "build")),
                    fmt::arg("program", shell_word(folder / "build" / name))));
}

}  // namespace

void add_new_command(CLI::App& app) {
  CLI::App& command = *app.add_subcommand("new", "Start a project for a search of your own");
  const auto folder = std::make_shared<std::string>();
  command.add_option("folder", *folder, "Where to write it; the program takes its name")
      ->required();
  const auto shape = std::make_shared<std::string>("primes");
  std::vector<std::string> shapes;
  for (const auto& [name, example] : starters()) shapes.push_back(name);
  command.add_option("--shape", *shape, "The kind of search to start from; by default, primes")
      ->transform(CLI::IsMember(shapes, CLI::ignore_case));
  command.callback([folder, shape] { new_command(*folder, *shape); });
}

}  // namespace euler::cli
