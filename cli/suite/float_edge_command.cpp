#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <nlohmann/json.hpp>

#include "euler/cli/arguments.hpp"
#include "euler/cli/output.hpp"
#include "euler/cli/suite/commands.hpp"
#include "euler/host/errors.hpp"
#include "euler/host/parse_number.hpp"
#include "euler/host/text.hpp"
#include "euler/model/registry.hpp"
#include "euler/pitfalls/float_edge.hpp"
#include "euler/runner/machine.hpp"

namespace euler::cli {
namespace {

using pitfalls::FloatFormula;

struct FloatEdgeArguments {
  std::string problem;
  std::string seconds = "10";
  bool json = false;
  DeviceArguments device;
};

struct TimedEdge {
  pitfalls::Precision precision;
  pitfalls::FloatEdge edge;
  double rounded_seconds;  // of one input
  double exact_seconds;
};

TimedEdge search_and_time(Device& device, const FloatFormula& formula,
                          pitfalls::Precision precision, double seconds) {
  using Way = pitfalls::Sweep::Way;
  const auto edge = find_float_edge(device, formula, precision, formula.inputs, seconds);
  const auto timed = [&](Way way) {
    return seconds_an_input(device, formula, precision, way, edge.searched);
  };
  return {precision, edge, timed(Way::rounded), timed(Way::exact)};
}

std::string float_edges_json(const FloatFormula& formula, const std::vector<TimedEdge>& edges,
                             const Device& device) {
  nlohmann::ordered_json json{{"problems", formula.problems},
                              {"formula", formula.usual},
                              {"input", formula.input},
                              {"device", device.is_gpu() ? "gpu" : "cpu"},
                              {"device_name", device.name()}};
  for (const auto& [precision, edge, rounded_seconds, exact_seconds] : edges) {
    const auto if_found = [found = edge.input.has_value()](u64 number) {
      return found ? nlohmann::ordered_json(std::to_string(number)) : nullptr;
    };
    json[to_string(precision)] = {{"first_wrong", if_found(edge.input.value_or(0))},
                                  {"value", if_found(edge.rounded)},
                                  {"true_value", if_found(edge.exact)},
                                  {"searched_to", std::to_string(edge.searched.end - 1)},
                                  {"finished", edge.input || edge.searched == formula.inputs},
                                  {"search_seconds", edge.seconds},
                                  {"seconds_an_input", rounded_seconds},
                                  {"exact_seconds_an_input", exact_seconds}};
  }
  return json.dump() + "\n";
}

std::string verdict_text(const FloatFormula& formula, const pitfalls::FloatEdge& edge) {
  const std::string last = text(formula.input, " = ", edge.searched.end - 1);
  if (edge.input) return text("first wrong at ", last, ": ", edge.rounded, " for ", edge.exact);
  if (edge.searched == formula.inputs) return "never wrong, up to " + last;
  return "right up to " + last + ", where the time ran out; raise --seconds to go on";
}

std::string float_edges_text(const FloatFormula& formula, const std::vector<TimedEdge>& edges,
                             const Device& device) {
  std::string problems;
  for (const std::string& id : formula.problems) problems += (problems.empty() ? "" : ", ") + id;
  std::vector<std::vector<std::string>> rows{
      {"problem", problems}, {"formula", formula.usual}, {"device", device.name()}};
  for (const auto& [precision, edge, rounded_seconds, exact_seconds] : edges) {
    rows.push_back({to_string(precision), verdict_text(formula, edge)});
    rows.push_back(
        {"", fmt::format(
                 "searched in {}; near there, {:.3g} inputs a second in {} and {:.3g} in integers",
                 duration_text(edge.seconds), 1 / rounded_seconds, to_string(precision),
                 1 / exact_seconds)});
  }
  return aligned(rows);
}

std::vector<FloatFormula> chosen_formulas(const std::string& name) {
  if (CLI::detail::to_lower(name) == "all") return pitfalls::all_float_formulas();
  const std::string id = find_problem(name).id;
  if (const FloatFormula* formula = pitfalls::float_formula_of(id)) return {*formula};
  std::string others;
  for (const Problem& other : all_problems()) {
    if (pitfalls::float_formula_of(other.id) != nullptr)
      others += (others.empty() ? "" : ", ") + other.id;
  }
  throw BadInput("problem " + id + " has no usual formula in floats; these have: " + others);
}

void float_edge_command(const FloatEdgeArguments& arguments) {
  const auto seconds = static_cast<double>(parse_number(arguments.seconds, "--seconds", 1'000'000));
  if (seconds == 0) throw BadInput("--seconds must be at least 1");
  const std::vector<FloatFormula> formulas = chosen_formulas(arguments.problem);
  const Machine machine(arguments.device.choice(), console_observer());
  for (const FloatFormula& formula : formulas) {
    std::vector<TimedEdge> edges;
    for (const pitfalls::Precision precision : pitfalls::precisions)
      edges.push_back(search_and_time(machine.device(), formula, precision, seconds));
    if (!arguments.json && &formula != &formulas.front()) print("\n");
    print((arguments.json ? float_edges_json : float_edges_text)(formula, edges, machine.device()));
  }
}

}  // namespace

void add_float_edge_command(CLI::App& app) {
  const auto arguments = std::make_shared<FloatEdgeArguments>();
  CLI::App& command = *app.add_subcommand(
      "float-edge", "Find where a problem's usual formula fails in float and in double");
  command.add_option("problem", arguments->problem, "A problem's number, or all")->required();
  command
      .add_option("--seconds", arguments->seconds, "The most time for each search; by default, 10")
      ->type_name("S");
  arguments->device.add_to(command);
  command.add_flag("--json", arguments->json, "One line of JSON for each formula");
  command.callback([arguments] { float_edge_command(*arguments); });
}

}  // namespace euler::cli
