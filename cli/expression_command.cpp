#include "euler/cli/expression_command.hpp"

#include <CLI/CLI.hpp>
#include <algorithm>

#include "euler/host/errors.hpp"
#include "euler/host/parse_number.hpp"
#include "euler/host/text.hpp"

namespace euler::cli {
namespace {

constexpr auto group = "Searches written in Python";

struct ExpressionCommand {
  const char* name;
  const char* description;
  const char* example;
};

constexpr std::array<ExpressionCommand, 9> expression_commands{
    {{"hits", "List the candidates at which an expression is true",
      "'isprime(n**4 + 1)' --limit 1e6 --bfile"},
     {"first", "Find the first hit, and stop there",
      "'pow(b, p - 1, p * p) == 1' --over primes --limit 1e9 --set b=3"},
     {"count", "Count the hits", "'is_square(a * a + b * b)' --over combinations --limit 1000"},
     {"total", "Add up an expression's values", "'mobius(n)' --limit 1e8"},
     {"maximum", "Find the candidate with the highest value", "'divisor_count(n)' --limit 1e8"},
     {"minimum", "Find the candidate with the lowest value", "'pow(2, n, n)' --from 3 --limit 1e6"},
     {"records", "List the candidates whose value beats all before it",
      "'nextprime(p) - p' --over primes --limit 1e9"},
     {"least", "For each value, find the least candidate that has it",
      "'divisor_count(n)' --limit 1e9 --values 1 21"},
     {"values", "List every value", "'totient(n)' --limit 10001 --bfile"}}};

struct ExpressionArguments : RunArguments {
  std::optional<std::string> expression;
  std::string over = "range";
  std::vector<std::string> values;
  std::vector<std::string> passes_left_out;
  bool explains = false;
  bool shows_ir = false;
  bool shows_cpp = false;
};

// CLI11 takes an expression such as "-n" for an unknown option, and so leaves it over.
std::string expression_in(const CLI::App& command, std::optional<std::string> expression) {
  std::vector<std::string> unknown;
  for (const std::string& word : command.remaining()) {
    if (word == "-h") throw CLI::CallForHelp();
    if (!expression && !word.starts_with("--")) {
      expression = word;
    } else if (word != "--") {
      unknown.push_back(word);
    }
  }
  if (!unknown.empty()) throw CLI::ExtrasError({unknown.rbegin(), unknown.rend()});
  if (!expression) throw CLI::RequiredError("expression");
  return *expression;
}

// Takes the options that shape the domain and the function, and leaves those for `run`.
ExpressionSearch take_search(const CLI::App& command, ExpressionArguments& arguments) {
  ExpressionSearch search{
      .command = command.get_name(),
      .expression = expression_in(command, arguments.expression),
      .constants = parse_settings(std::exchange(arguments.settings, {}), Names::keep_case),
      .over = arguments.over,
      .start = parse_integer(arguments.from.value_or("1"), "--from"),
      .limit = parse_integer(std::exchange(arguments.limit, {}).value_or("1e6"), "--limit"),
      .device = arguments.device.device,
      .names_checkpoint = arguments.checkpoint.has_value(),
      .algorithm = arguments.algorithm,
      .passes_left_out = arguments.passes_left_out,
      .explains = arguments.explains,
      .shows_ir = arguments.shows_ir,
      .shows_cpp = arguments.shows_cpp};
  arguments.device.choice();  // refuses a bad one before any work

  // Of tuples, --from leaves out those whose first number is below it, as it does for `run`.
  if (search.start > 1 && search.over != "range" && search.over != "primes") {
    search.start = 1;
  } else {
    arguments.from.reset();
  }
  if (search.limit < 0 && search.start >= 0)
    throw BadInput(text("--limit ", search.limit, " is negative"));
  for (const std::string& end : arguments.values)
    search.values.push_back(parse_integer(end, "--values"));
  if (!search.values.empty() && search.values.front() >= search.values.back())
    throw BadInput("--values A B needs A < B");
  return search;
}

void add_expression_options(CLI::App& command, ExpressionArguments& arguments) {
  command.allow_extras();
  command.set_help_flag("--help", "Print this help message and exit");  // "-h * 2" is an expression
  command.add_option(
      "expression", arguments.expression,
      "Python, with the functions of math and sympy. Its variables take a candidate's "
      "numbers, in alphabetical order");
  command.add_option("--limit", arguments.limit, "The numbers are below this; by default, 1e6")
      ->type_name("N");
  command.add_option("--over", arguments.over, "What the candidates are; by default, range")
      ->transform(CLI::IsMember({"range", "primes", "product", "combinations",
                                 "combinations_with_replacement", "permutations"},
                                CLI::ignore_case));
  if (command.get_name() == "least") {
    command.add_option("--values", arguments.values, "Look for the values A <= v < B alone")
        ->type_name("A B")
        ->type_size(2)
        ->delimiter(':')
        ->expected(1)
        ->allow_extra_args(false);
  }
  add_run_options(command, arguments, true);
  command.get_option("--from")->description("The first number; by default, 1");
  command.get_option("--set")->description("Makes a name a constant, as in --set b=3");
  command.add_flag("--explain", arguments.explains,
                   "Say what the tuned method would apply, and do not search");
  command.add_flag("--show-ir", arguments.shows_ir,
                   "Print the compiler's intermediate form, and do not search");
  command.add_flag("--show-cpp", arguments.shows_cpp,
                   "Print the C++ that would be compiled, and do not search");
  command
      .add_option("--without-pass", arguments.passes_left_out,
                  "Switch off a pass of the compiler; may be repeated")
      ->type_name("NAME")
      ->transform(lower_case)
      ->allow_extra_args(false);
}

void add_terms_command(CLI::App& app, const std::function<void(const TermsArguments&)>& handle) {
  const auto arguments = std::make_shared<TermsArguments>();
  CLI::App& command = *app.add_subcommand("terms", "List the terms that a Python generator yields");
  command.group(group);
  command.footer("Example:\n  euler terms means.py:a111441 --count 12 --bfile --offset 1");
  command
      .add_option("program", arguments->program,
                  "FILE.py:NAME; the name may be left out if the file has one generator")
      ->required();
  command.add_option("--count", arguments->count, "Stop after so many terms")->type_name("N");
  command.add_option("--seconds", arguments->seconds, "Stop after so long")->type_name("S");
  command.add_option("--limit", arguments->limit, "Stop once the candidates reach this")
      ->type_name("N");
  add_run_options(command, *arguments, true);
  command.remove_option(command.get_option("--from"));
  command.get_option("--set")->description("An argument of the generator, as in --set base=3");
  command.get_option("--offset")->description("The index of the first term; by default, 1");
  command.get_option("--offset")->remove_needs(command.get_option("--bfile"));
  command.callback([arguments, handle] { handle(*arguments); });
}

}  // namespace

void add_expression_commands(CLI::App& app, const ExpressionHandler& handle,
                             const std::function<void(const TermsArguments&)>& handle_terms) {
  for (const auto& [name, description, example] : expression_commands) {
    const auto arguments = std::make_shared<ExpressionArguments>();
    CLI::App& command = *app.add_subcommand(name, description);
    command.group(group);
    command.footer(text("Example:\n  euler ", name, " ", example));
    // The options of all nine would take half of the program's start.
    command.preparse_callback(
        [arguments, &command](std::size_t) { add_expression_options(command, *arguments); });
    command.callback([arguments, handle, &command] {
      handle(take_search(command, *arguments),
             [&](const Problem& problem, const std::string& device) {
               arguments->device.device = device;
               run_command(*arguments, &problem);
             });
    });
  }
  add_terms_command(app, handle_terms);
}

bool is_expression_command(const std::string& name) {
  return lower_case(name) == "terms" ||
         std::ranges::count(expression_commands, lower_case(name), &ExpressionCommand::name) > 0;
}

}  // namespace euler::cli
