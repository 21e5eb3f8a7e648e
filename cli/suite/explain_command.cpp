#include <fmt/core.h>

#include <CLI/CLI.hpp>

#include "euler/cli/output.hpp"
#include "euler/cli/suite/commands.hpp"
#include "euler/model/registry.hpp"

namespace euler::cli {
namespace {

void explain_command(const Problem& problem) {
  std::vector<std::vector<std::string>> facts{
      {"default limit", std::to_string(problem.limit.usual)},
      {"largest limit", std::to_string(problem.limit.most)}};
  if (problem.limit.least > 0)
    facts.push_back({"least limit", std::to_string(problem.limit.least)});
  if (problem.limit.most_for_plain < problem.limit.most)
    facts.push_back({"largest for plain", std::to_string(problem.limit.most_for_plain)});
  if (!problem.value.name.empty()) facts.push_back({"table prints", problem.value.name});
  facts.push_back({"source", problem.source});
  facts.push_back({"the puzzle", "https://projecteuler.net/problem=" + problem.id});
  print(fmt::format("Problem {}: {}\n\n{}\n\n{}", problem.id, problem.title, problem.explanation,
                    aligned(facts)));
}

}  // namespace

void add_explain_command(CLI::App& app) {
  CLI::App& command = *app.add_subcommand("explain", "State a problem and teach its method");
  const auto* id = command.add_option("problem", "A problem's number")->required();
  command.callback([id] { explain_command(find_problem(id->as<std::string>())); });
}

}  // namespace euler::cli
