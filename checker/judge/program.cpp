#include "euler/checker/judge/program.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <csignal>
#include <set>

#include "euler/checker/experiments/experiments.hpp"
#include "euler/checker/judge/printout.hpp"
#include "euler/host/errors.hpp"
#include "euler/host/stopwatch.hpp"
#include "euler/host/text.hpp"

namespace euler::checker {
namespace {

template <class T>
void append(std::vector<T>& to, const std::vector<T>& more) {
  to.insert(to.end(), more.begin(), more.end());
}

// For a program that failed with no finding to say why.
Cause bad_ending(const Source& source, const ProgramOptions& options, const Execution& execution) {
  if (!execution.ending) {
    return {Fault::overtime,
            fmt::format(
                "It was stopped after {}. Either it does not end, or it needs a longer --timeout.",
                duration_text(options.timeout))};
  }
  const bool lacks_arguments = options.arguments.empty() && source.tokens.mentions("argc");
  return {Fault::crash,
          fmt::format("It ended with {}.{}", to_string(*execution.ending),
                      lacks_arguments ? " If it needs arguments, give each with --arg." : "")};
}

// What sound programs do too, where no fault showed.
void note_doubts(const Causes& causes, std::vector<std::string>& notes) {
  std::set<int> wrapping_lines;
  for (const Cause& cause : causes) {
    if (cause.weight == Weight::doubtful && notes.size() < 2)
      notes.push_back(cause.text + " That may be intended.");
    if (cause.weight == Weight::deliberate) wrapping_lines.insert(cause.line);
  }
  if (wrapping_lines.empty()) return;
  notes.push_back(
      fmt::format("Numbers wrap or are cut short on {} {}. That looks deliberate, as in a hash.",
                  wrapping_lines.size() == 1 ? "line" : "lines", fmt::join(wrapping_lines, ", ")));
}

void blame(const Causes& faults, ProgramJudgement& judgement) {
  judgement.cause = faults.front();
  judgement.verdict = kind_of(faults.front().fault).verdict;
  // One fault sets off others, so a line is named once, and only a few are.
  constexpr std::size_t most_further = 3;
  std::set<std::pair<int, bool>> lines{{faults.front().line, faults.front().is_about_numbers()}};
  const bool is_work_lost = among(kind_of(judgement.cause.fault).name, "lost_work");
  for (const Cause& fault : faults) {
    const Verdict effect = kind_of(fault.fault).verdict;
    if (effect == Verdict::timeout || (effect == Verdict::unwritten && is_work_lost))
      judgement.verdict = effect;
    if (lines.emplace(fault.line, fault.is_about_numbers()).second &&
        judgement.further_faults.size() < most_further)
      judgement.further_faults.push_back(fault.text);
  }
}

std::string ambiguity_text(const FinalAnswer& answer, const std::string& expected) {
  return fmt::format(
      "It prints `{}`{}, so its final answer may not be {}. Give --expect a word beside the answer "
      "too, as in --expect 'total {}', or all the numbers of the last line.",
      answer.line, answer.other_line.empty() ? "" : " but also `" + answer.other_line + "`",
      expected, expected);
}

ProgramJudgement conclude(const Source& source, const ProgramOptions& options, Examination all) {
  const FinalAnswer answer = options.expected.empty()
                                 ? FinalAnswer{FinalAnswer::Match::right}
                                 : Printout(all.execution.output).compare(options.expected);
  ProgramJudgement judgement{
      .notes = all.notes, .means = all.means, .output = all.execution.output, .log = all.log};
  if (all.execution.flooded) all.unfinished = "it printed more than 256 MiB";
  Causes faults = all.causes;
  std::erase_if(faults, [](const Cause& cause) { return !cause.is_fault(); });
  if (faults.empty()) faults = misspellings(source, "main");
  if (faults.empty()) note_doubts(all.causes, judgement.notes);
  if (!all.unfinished.empty()) {
    const std::string why = "The program was not run to its end: " + all.unfinished + ".";
    if (faults.empty()) {
      judgement.verdict = Verdict::unfinished;
      judgement.cause.text = why + " No fault showed in the part that ran.";
      if (!all.execution.ending) judgement.cause.text += " Raise --timeout, or try a smaller size.";
      return judgement;
    }
    judgement.notes.push_back(why);
  } else if (answer.match != FinalAnswer::Match::ambiguous) {
    judgement.answer_line = answer.line;
  }

  if (faults.empty() && !all.execution.ended_well())
    faults = {bad_ending(source, options, all.execution)};
  if (faults.empty() && answer.match == FinalAnswer::Match::wrong)
    faults = {{Fault::none,
               "It does not end with the answer " + options.expected + ". No cause was found."}};
  if (!faults.empty()) {
    blame(faults, judgement);
  } else if (answer.match == FinalAnswer::Match::ambiguous) {
    judgement.verdict = Verdict::ambiguous;
    judgement.cause.text = ambiguity_text(answer, options.expected);
  }
  if (options.arguments.empty() && contains(judgement.cause.text, "argv"))
    judgement.notes.emplace_back("The program was given no arguments. Give each with --arg.");
  return judgement;
}

// Emulation comes first. It sees the root of a fault where a card sees the effect, and it spares
// the card a kernel that never ends.
Examination examine_on_both(const Source& source, const ProgramOptions& options,
                            const gpu::CardInfo& card) {
  const CardProgram program(source, card);
  Examination emulated;
  try {
    ProgramOptions briefly = options;
    briefly.timeout = options.timeout / 2;
    emulated = examine_in_emulation(source, briefly);
  } catch (const CannotRun& error) {
    emulated.unfinished = error.what();
  } catch (const CompileError& error) {
    emulated.unfinished = error.what();
  }
  const auto has = [&](Fault fault) { return find(emulated.causes, fault) != nullptr; };
  // nvcc may turn an endless recursion into a loop.
  if (has(Fault::endless) || has(Fault::stack)) {
    emulated.notes.emplace_back("It was not run on the card, where it might never end.");
    return emulated;
  }
  const bool ran_out =
      has(Fault::overtime) || (!emulated.execution.ending && emulated.unfinished.empty());
  if (ran_out) emulated.unfinished = "the time ran out";

  Examination all = program.examine(options, !emulated.unfinished.empty());
  // That emulation is slower than a card shows nothing, and how much stack a recursion takes is for
  // the card to say.
  std::erase_if(emulated.causes, [&](const Cause& cause) {
    return (cause.fault == Fault::overtime && all.execution.ending) ||
           (cause.fault == Fault::deep && all.causes.empty() && all.execution.ended_well());
  });
  all.causes.insert(all.causes.begin(), emulated.causes.begin(), emulated.causes.end());
  rank(all.causes);
  append(all.notes, emulated.notes);
  append(all.means, emulated.means);
  if (!all.causes.empty() && all.causes.front().weight == Weight::proved &&
      difference(emulated.execution.output, all.execution.output))
    all.notes.emplace_back("The cause quotes the output of emulation. The card's is below.");
  if (!emulated.unfinished.empty()) {
    all.notes.push_back(
        "Only emulation watches arithmetic, loops and formats, and it did not get through: " +
        emulated.unfinished.substr(0, emulated.unfinished.find(":\n")));
  }
  return all;
}

}  // namespace

Execution execute(Command command, Surroundings surroundings, const ProgramOptions& options,
                  double seconds) {
  const TemporaryFolder folder;
  surroundings.input = folder.write("input", options.input);
  append(command, options.arguments);
  Child child(command, surroundings);
  Execution execution;
  constexpr u64 flood = u64{256} << 20;
  const Stopwatch stopwatch;
  while (!execution.ending && !execution.flooded && stopwatch.seconds() < seconds) {
    execution.ending = child.wait(0.05);
    execution.flooded = !execution.ending && child.output_size() > flood;
  }
  execution.seconds = stopwatch.seconds();
  if (!execution.ending && !execution.flooded) {
    child.signal(SIGALRM);
    child.wait(0.5);
  }
  // The end holds the answer.
  constexpr u64 kept_at_each_end = u64{8} << 20;
  std::string output = child.output(child.output_size());
  if (output.size() > 2 * kept_at_each_end) {
    const std::size_t cut = std::min(output.rfind('\n', kept_at_each_end), kept_at_each_end);
    const std::size_t tail = output.size() - kept_at_each_end;
    const std::size_t line_end = output.find('\n', tail);
    output = output.substr(0, cut) + "\n[the middle was not kept]" +
             (line_end < output.size() - 1 ? output.substr(line_end) : "\n" + output.substr(tail));
  }
  execution.output = std::move(output);
  return execution;
}

ProgramJudgement judge_program(const Source& source, const ProgramOptions& options,
                               const gpu::CardInfo* card) {
  return conclude(source, options,
                  card != nullptr ? examine_on_both(source, options, *card)
                                  : examine_in_emulation(source, options));
}

}  // namespace euler::checker
