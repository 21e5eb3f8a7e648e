#include "euler/cli/run_command.hpp"

#include <CLI/CLI.hpp>

#include "euler/cli/bfile.hpp"
#include "euler/cli/job.hpp"
#include "euler/cli/output.hpp"
#include "euler/cli/report.hpp"
#include "euler/cli/saving.hpp"
#include "euler/host/parse_number.hpp"
#include "euler/host/shell_word.hpp"
#include "euler/model/registry.hpp"
#include "euler/runner/checkpoint/saver.hpp"
#include "euler/runner/route.hpp"

namespace euler::cli {
namespace {

std::span<const Problem> chosen_problems(const RunArguments& arguments, const Problem* only) {
  if (only != nullptr) return {only, 1};
  if (lower_case(arguments.problem) != "all") return {&find_problem(arguments.problem), 1};
  if (arguments.limit) throw BadInput("'run all' takes no --limit: each problem runs at its own");
  if (arguments.from) throw BadInput("'run all' takes no --from: each problem has its own range");
  if (arguments.format.bfile)
    throw BadInput("'run all' takes no --bfile: a b-file holds one sequence");
  if (arguments.checkpoint)
    throw BadInput("'run all' takes no --checkpoint: a file holds the search of one problem");
  return all_problems();
}

// "None, fully verified" would be a strange answer to a range that a start has emptied by mistake.
void require_candidates(const Problem& problem, const RunOptions& options) {
  if (!problem.user && !options.from) return;
  if (!problem.has_candidates()) return;
  const Scope scope(problem, options);
  const Domain& domain = scope.domain;
  const bool is_usual =
      !options.from && domain.kind == Domain::Kind::naturals && domain.ranks.begin <= 1;
  if (!scope.ranks.empty() || is_usual) return;
  if (!options.from && !domain.rank_is_candidate())
    throw BadInput(text("the search has no candidates at the limit ", options.limit));
  throw BadInput(text("there are no candidates: the search begins at ",
                      options.from.value_or(domain.ranks.begin), ", and the limit is ",
                      options.limit));
}

std::vector<Task> tasks_for(const RunArguments& arguments, const Problem* only) {
  std::vector<Task> tasks;
  for (const Problem& problem : chosen_problems(arguments, only)) {
    RunOptions options = arguments.options(problem.limit.usual, problem.limit.most);
    if (arguments.algorithm == "plain") options.algorithm = Algorithm::plain;
    if (!arguments.no_checkpoint) options.saving = saving_in(arguments.checkpoint);
    options.saving.same_function = arguments.same_function;
    options.hit_store = HitStore::disk;
    require_candidates(problem, options);
    if (arguments.format.bfile) {
      const BFile refuses_early(problem, arguments.format.first_index());
      if (takes_shortcut(problem, options)) {
        throw BadInput("--bfile lists candidates, and the tuned method of problem " + problem.id +
                       " gives only the answer; use --algorithm plain");
      }
    }
    tasks.push_back({&problem, options});
  }
  return tasks;
}

RunReport run_and_print(const Task& task, const FormatArguments& format, bool is_alone,
                        Machine& machine, Ranks* ranks) {
  const Problem& problem = *task.problem;
  Printer printer;
  Observer observer = console_observer();
  std::optional<BFile> bfile;
  if (format.bfile) {
    bfile.emplace(problem, format.first_index());
    observer.found = [&](const Domain& domain, std::span<const Hit> hits) {
      bfile->write_found(domain, hits, std::ref(printer));
      if (!hits.empty()) printer.flush();  // hits may be hours apart
    };
  }
  RunReport report = run(problem, task.options, machine, observer, ranks);
  if (bfile) {
    bfile->write_rest(report, std::ref(printer));
    if (report.options.verify == Verify::off) observer.note("these terms are not verified");
  } else if (is_alone || format.json || format.quiet) {
    write_in_format(format, problem, report, std::ref(printer));
  }
  printer.flush();
  return report;
}

// An automatic save goes once all that it holds has been printed.
void tidy_up(const Problem& problem, const RunReport& report, bool only_answer_was_printed) {
  const Saving& saving = report.options.saving;
  if (saving.kind != Saving::Kind::automatic || !report.saved_in) return;
  if (!only_answer_was_printed || !has_hits_beyond_answer(problem, report))
    return discard_automatic_checkpoint(*report.saved_in);
  print_message("note", text("the search found more than its answer; '", saving.show_command, " ",
                             shell_word(*report.saved_in), "' prints it"));
}

}  // namespace

void add_run_options(CLI::App& command, RunArguments& arguments, bool is_users) {
  command.add_option("--from", arguments.from, "Leave out the candidates below this")
      ->type_name("A");
  command
      .add_option("--algorithm", arguments.algorithm,
                  "The best method (the default), or the definition on every candidate")
      ->transform(CLI::IsMember({"tuned", "plain"}, CLI::ignore_case));
  arguments.add_to(command, is_users);
  auto* checkpoint =
      command
          .add_option("--checkpoint", arguments.checkpoint,
                      "Save progress in this file, and resume or extend the search that it holds")
          ->type_name("FILE");
  command
      .add_flag("--no-checkpoint", arguments.no_checkpoint,
                "Neither save nor resume; by default, a run does both once it passes a minute")
      ->excludes(checkpoint);
  if (is_users) {
    command.add_flag("--same-function", arguments.same_function,
                     "Resume from a save by another build, since your edit changed no value");
  }
  arguments.format.add_to(command);
}

void run_command(const RunArguments& arguments, const Problem* only) {
  const FormatArguments& format = arguments.format;
  const auto lead = [&](std::span<const Task> tasks, Machine& machine, Ranks* ranks) {
    std::vector<RunReport> reports;
    for (const Task& task : tasks)
      reports.push_back(run_and_print(task, format, tasks.size() == 1, machine, ranks));
    const bool is_summary = tasks.size() > 1 && !format.json && !format.quiet;
    if (is_summary) print(summary_text(chosen_problems(arguments, only), reports));
    for (std::size_t i = 0; i < tasks.size(); ++i)
      tidy_up(*tasks[i].problem, reports[i], is_summary || format.quiet);

    // A first profile that needs no profiler. It includes the audits' launches.
    if (std::getenv("EULER_KERNEL_TIMES") == nullptr) return;
    for (const auto& [kernel, seconds] : machine.device().seconds_by_kernel)
      print_message("kernel", kernel + ": " + duration_text(seconds));
  };
  run_job(arguments, [&] { return tasks_for(arguments, only); }, lead);
}

void add_run_command(CLI::App& app, const Problem* only) {
  const auto arguments = std::make_shared<RunArguments>();
  CLI::App& command = *app.add_subcommand("run", "Solve a problem, verify the answer and time it");
  if (only == nullptr)
    command.add_option("problem", arguments->problem, "A problem's number, or all")->required();
  command
      .add_option("--limit", arguments->limit,
                  "Such as 10000000, 1e7 or 2^32; by default, the problem's own")
      ->type_name("N");
  add_run_options(command, *arguments, only != nullptr);
  command.callback([arguments, only] { run_command(*arguments, only); });
}

void add_compute_command(CLI::App& app, FunctionAt function_at) {
  const auto arguments = std::make_shared<RunArguments>();
  const auto x = std::make_shared<std::string>();
  arguments->verify = "sampled";
  CLI::App& command =
      *app.add_subcommand("compute", "Count or add up the primes, totients or mu(n) up to X");
  command
      .add_option("function", arguments->problem,
                  "primepi (the count), prime (the X-th), primesum, totientsum or mertens")
      ->required();
  command.add_option("X", *x, "Such as 10000000, 1e15 or 2^70; it is included")->required();
  add_run_options(command, *arguments, false);
  command.get_option("--verify")
      ->description("sampled (the default) computes it twice; full goes through every number");
  command.remove_option(command.get_option("--offset"));
  command.remove_option(command.get_option("--bfile"));
  command.callback([arguments, x, function_at] {
    const auto [function, limit] =
        function_at(lower_case(arguments->problem), parse_integer(*x, "X"));
    arguments->limit = std::to_string(limit);
    run_command(*arguments, &function);
  });
}

}  // namespace euler::cli
