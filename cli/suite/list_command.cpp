#include <CLI/CLI.hpp>
#include <nlohmann/json.hpp>

#include "euler/cli/output.hpp"
#include "euler/cli/suite/commands.hpp"
#include "euler/model/registry.hpp"

namespace euler::cli {
namespace {

// In a form that --limit reads.
std::string short_number(u64 number) {
  if (max_u64 - number < 10) return "2^64-" + std::to_string(max_u64 - number + 1);
  std::string digits = std::to_string(number);
  std::string leading = digits.substr(0, digits.find_last_not_of('0') + 1);
  if (digits.size() - leading.size() < 5) return digits;
  if (leading.size() > 1) leading.insert(1, 1, '.');
  return leading + "e" + std::to_string(digits.size() - 1);
}

void list_command(bool as_json) {
  std::vector<std::vector<std::string>> rows{
      {"problem", "title", "what the limit means", "default", "largest"}};
  nlohmann::ordered_json objects;
  for (const Problem& problem : all_problems()) {
    const std::string default_limit = std::to_string(problem.limit.usual);
    const std::string max_limit = std::to_string(problem.limit.most);
    rows.push_back({problem.id, problem.title, problem.limit.means,
                    short_number(problem.limit.usual), short_number(problem.limit.most)});
    objects.push_back({{"problem", problem.id},
                       {"title", problem.title},
                       {"limit_means", problem.limit.means},
                       {"default_limit", default_limit},
                       {"min_limit", std::to_string(problem.limit.least)},
                       {"max_limit", max_limit},
                       {"max_plain_limit",
                        std::to_string(min(problem.limit.most, problem.limit.most_for_plain))}});
  }
  constexpr auto next_steps =
      "\n'euler explain P' states a problem, and 'euler run P --limit N' solves it.\n"
      "For any other puzzle, 'euler new' starts a search of your own.\n";
  print(as_json ? objects.dump() + "\n" : aligned(rows) + next_steps);
}

}  // namespace

void add_list_command(CLI::App& app) {
  CLI::App& command = *app.add_subcommand("list", "List the problems and their limits");
  const auto* json = command.add_flag("--json")->description("Print one JSON array");
  command.callback([json] { list_command(json->count() > 0); });
}

}  // namespace euler::cli
