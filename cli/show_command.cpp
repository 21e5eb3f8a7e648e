#include <CLI/CLI.hpp>

#include "euler/cli/arguments.hpp"
#include "euler/cli/bfile.hpp"
#include "euler/cli/output.hpp"
#include "euler/cli/report.hpp"
#include "euler/cli/saving.hpp"
#include "euler/model/registry.hpp"
#include "euler/runner/checkpoint/saver.hpp"
#include "euler/runner/route.hpp"

namespace euler::cli {
namespace {

struct ShowArguments {
  std::string file;
  FormatArguments format;
};

// The file says what was kept. Version 1 does not, and then the problem has to, or else the result.
Problem problem_of(const Checkpoint& saved, const Problem* only) {
  Problem problem{.id = saved.problem,
                  .keep = saved.state.result.hits.empty() ? Keep::sum : Keep::all_hits};
  for (const Problem& known : only != nullptr ? std::span(only, 1) : std::span(all_problems())) {
    if (known.id == saved.problem && known.user.has_value() != saved.fingerprint.empty())
      problem = known;
  }
  for (u8 keep = 0; keep <= static_cast<u8>(Keep::values); ++keep) {
    if (saved.keep == to_string(Keep{keep})) problem.keep = {Keep{keep}, saved.values};
  }
  problem.limit.wide = saved.limit;
  return problem;
}

RunReport report_of(const Checkpoint& saved, const Problem& problem) {
  const SearchState& state = saved.state;
  const u64 limit = to_u64(std::min<BigInt>(saved.limit, max_u64));
  RunReport report{
      .options = {.limit = limit, .verify = saved.level(), .settings = saved.parameters},
      .state = state,
      .domain = saved.domain,
      .range = {saved.first, state.frontier},
      .counted = false,
      .only_shown = true};
  const bool is_version_1 = saved.keep.empty();
  report.by_shortcut = is_version_1 ? !problem.has_candidates() : saved.keep == "answer";
  if (is_version_1) {
    const bool is_built_in = !problem.source.empty() && !report.by_shortcut;
    report.domain.ranks.end = is_built_in ? problem.compiled.candidates(limit).ranks.end : limit;
  }
  report.is_partial = !state.finished(problem.keep, report.domain.ranks);
  for (const SavedStage& stage : saved.stages) {
    report.saved_parts += stage.state.frontier - stage.ranks.begin;
    for (const auto& [what, count] : stage.state.audited) report.state.audited[what] += count;
  }

  conclude(problem, report);
  // Some parts of a total tell nothing of it.
  if (report.is_partial && !saved.stages.empty() &&
      (report.by_shortcut || state.frontier == saved.first))
    report.answer = {};
  return report;
}

void require_trust(const Checkpoint& saved) {
  const std::optional<std::string> evidence =
      saved.disagreement ? saved.disagreement
                         : recorded_disagreement(state_folder(), saved.problem, saved.fingerprint);
  if (!evidence) return;
  const std::string words = "a check of this search disagreed: " + *evidence;
  require(saved.level() == Verify::full, words,
          "\nthe saved work was not compared in full, so it does not count");
  print_message("note", words + "\nthe saved work was compared in full, so it still counts");
}

void show_command(const ShowArguments& arguments, const Problem* only) {
  const std::optional<Checkpoint> saved =
      CheckpointFile(arguments.file, true).load(console_observer());
  if (!saved) throw BadInput("there is no checkpoint in '" + arguments.file + "'");
  require_trust(*saved);
  const Problem problem = problem_of(*saved, only);
  const RunReport report = report_of(*saved, problem);

  Printer printer;
  const FormatArguments& format = arguments.format;
  if (format.bfile) {
    BFile bfile(problem, format.first_index());
    if (problem.keep.is_list()) {
      report.state.for_each_hit([&](std::span<const Hit> hits) {
        bfile.write_found(report.domain, hits, std::ref(printer));
      });
    }
    bfile.write_rest(report, std::ref(printer));
  } else {
    write_in_format(format, problem, report, std::ref(printer));
  }
  printer.flush();
  if (!format.bfile && !format.quiet) return;
  if (report.is_partial)
    print_message("note", "the search is not finished; this covers the candidates " +
                              frontier_text(report.domain, report.state.frontier));
  if (report.options.verify == Verify::off) print_message("note", "this is not verified");
}

}  // namespace

void add_show_command(CLI::App& app, const Problem* only) {
  const auto arguments = std::make_shared<ShowArguments>();
  CLI::App& command = *app.add_subcommand("show", "Print the results that a checkpoint holds");
  command.add_option("file", arguments->file, "A checkpoint, of any build; a run may be using it")
      ->required();
  arguments->format.add_to(command);
  command.callback([arguments, only] { show_command(*arguments, only); });
}

}  // namespace euler::cli
