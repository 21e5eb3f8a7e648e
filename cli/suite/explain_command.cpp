#include <fmt/core.h>

#include <CLI/CLI.hpp>

#include "euler/cli/output.hpp"
#include "euler/cli/suite/commands.hpp"
#include "euler/cli/suite/paragraph.hpp"
#include "euler/model/registry.hpp"
#include "euler/pitfalls/float_edge.hpp"

namespace euler::cli {
namespace {

// Nothing where floats do not tempt.
std::string float_edge_text(const Problem& problem) {
  const pitfalls::FloatFormula* formula = pitfalls::float_formula_of(problem.id);
  if (formula == nullptr) return "";
  const auto in = [&](pitfalls::Precision precision) {
    const u64 edge = formula->stated_edges[static_cast<u8>(precision)];
    return fmt::format("In {} it {}.", to_string(precision),
                       edge == 0
                           ? "never goes wrong within the largest limit"
                           : fmt::format("first goes wrong at {} = {}", formula->input, edge));
  };
  return paragraph("Floats",
                   fmt::format("The usual formula: {}. {} {} {}'euler float-edge {}' searches for "
                               "that on your own device.",
                               formula->usual, in(pitfalls::Precision::binary32),
                               in(pitfalls::Precision::binary64),
                               formula->calls_library
                                   ? "That is with glibc, and a card's library rounds otherwise. "
                                   : "",
                               problem.id)) +
         "\n";
}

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
  print(fmt::format("Problem {}: {}\n\n{}\n\n{}{}", problem.id, problem.title, problem.explanation,
                    float_edge_text(problem), aligned(facts)));
}

}  // namespace

void add_explain_command(CLI::App& app) {
  CLI::App& command = *app.add_subcommand("explain", "State a problem and teach its method");
  const auto* id = command.add_option("problem", "A problem's number")->required();
  command.callback([id] { explain_command(find_problem(id->as<std::string>())); });
}

}  // namespace euler::cli
