#include <CLI/CLI.hpp>

#include "euler/cli/bfile.hpp"
#include "euler/cli/job.hpp"
#include "euler/cli/output.hpp"
#include "euler/cli/report.hpp"
#include "euler/host/parse_number.hpp"
#include "euler/model/registry.hpp"
#include "euler/runner/table.hpp"

namespace euler::cli {
namespace {

struct TableArguments : SearchArguments {
  bool records = false;
  std::string format = "rows";
  std::optional<std::string> offset;
};

std::string csv_header(const Domain& domain) {
  if (domain.is_of_numbers()) return "n,value\n";
  std::string header;
  for (u32 i = 1; i <= domain.size; ++i) header += text("n", i, ",");
  return header + "value\n";
}

void table_command(const TableArguments& arguments, const Problem* only) {
  Problem table;
  std::optional<BFile> bfile;
  const auto make_tasks = [&] {
    const Problem& problem = only != nullptr ? *only : find_problem(arguments.problem);
    RunOptions options = arguments.options(0, problem.value.end);
    table = table_search(problem, arguments.records, options);
    std::optional<BigInt> offset;
    if (arguments.offset) offset = parse_integer(*arguments.offset, "--offset");
    if (arguments.format == "bfile") bfile.emplace(table, offset);
    if (offset && !bfile) throw BadInput("--offset requires --bfile");
    return std::vector<Task>{{&table, options}};
  };
  run_job(arguments, make_tasks, [&](std::span<const Task> tasks, Machine& machine, Ranks* ranks) {
    const RunOptions& options = tasks[0].options;
    const bool csv = arguments.format == "csv";
    if (csv) print(csv_header(Scope(table, options).domain));
    Observer observer = console_observer();
    if (options.verify == Verify::off) observer.note("these values are not verified");
    observer.found = [&](const Domain& domain, std::span<const Hit> rows) {
      if (rows.empty()) return;
      if (!bfile) return print(table_rows(domain, rows, csv ? ',' : ' '));
      Printer printer;
      bfile->write_found(domain, rows, std::ref(printer));
      printer.flush();
    };
    run(table, options, machine, observer, ranks);
  });
}

}  // namespace

void add_table_command(CLI::App& app, const Problem* only) {
  const auto arguments = std::make_shared<TableArguments>();
  CLI::App& command = *app.add_subcommand("table", "Print 'n value' for each n in a range");
  if (only == nullptr)
    command.add_option("problem", arguments->problem, "A problem's number")->required();
  command
      .add_option("--from", arguments->from,
                  "The first n; by default, 1, or where your own search begins")
      ->type_name("A");
  command.add_option("--limit", arguments->limit, "The table ends just before this n")
      ->type_name("B")
      ->required();
  command.add_flag("--records", arguments->records,
                   "Only the values that beat all before them in the range");
  auto* format =
      command
          .add_option("--format", arguments->format,
                      "Rows of 'n value' (the default), an OEIS b-file, or CSV with a header")
          ->transform(CLI::IsMember({"rows", "bfile", "csv"}, CLI::ignore_case));
  command
      .add_flag_callback(
          "--bfile", [arguments] { arguments->format = "bfile"; }, "The same as --format bfile")
      ->excludes(format);
  command.add_option("--offset", arguments->offset, "The first index of the b-file")
      ->type_name("N");
  arguments->add_to(command, only != nullptr);
  command.callback([arguments, only] { table_command(*arguments, only); });
}

}  // namespace euler::cli
