#include "euler/cli/suite/check_report.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <sstream>

#include "euler/cli/program.hpp"
#include "euler/cli/suite/paragraph.hpp"
#include "euler/host/text.hpp"

namespace euler::cli {
namespace {

using namespace checker;
using Json = nlohmann::ordered_json;

// The first lines of a log. Of a long report by the address sanitizer, only its summary.
std::string log_excerpt(const std::string& log) {
  constexpr int most_lines = 15;
  const std::size_t summary = log.rfind("SUMMARY: AddressSanitizer");
  const bool summarised = summary != std::string::npos;
  std::istringstream lines(summarised ? log.substr(summary) : log);
  std::string excerpt;
  std::string line;
  for (int left = summarised ? 1 : most_lines; left > 0 && std::getline(lines, line); --left)
    excerpt += line + "\n";
  return excerpt;
}

// The start and the end of a long output. Control characters would act on the terminal.
std::string output_excerpt(const std::string& output) {
  constexpr std::size_t lines_at_each_end = 40;
  constexpr std::size_t most_columns = 2000;
  std::vector<std::string> lines;
  std::istringstream text(output);
  for (std::string line; std::getline(text, line);) {
    std::erase_if(line, [](unsigned char c) { return c < ' ' && c != '\t'; });
    if (line.size() > most_columns)
      line = line.substr(0, most_columns / 2) + " [...] " +
             line.substr(line.size() - most_columns / 2);
    lines.push_back(line);
  }
  std::string excerpt;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    if (i == lines_at_each_end && lines.size() > 2 * lines_at_each_end + 1) {
      excerpt += "[" + counted(lines.size() - 2 * lines_at_each_end, "more line") + "]\n";
      i = lines.size() - lines_at_each_end;
    }
    excerpt += lines[i] + "\n";
  }
  return excerpt;
}

template <class Integer>
Json text_or_null(const std::optional<Integer>& number) {
  return number ? Json(euler::to_string(u128{*number})) : Json();
}

Json text_or_null(const std::string& text) { return text.empty() ? Json() : Json(text); }

// The edge's own lesson holds only where the edge's own fault was seen.
std::string pitfall_of(const EdgeFailure& failure) {
  if (failure.cause) return failure.cause->pitfall;
  return failure.got ? failure.edge.pitfall : "";
}

void add_trust(Json& json, const Judgement& judgement) {
  json["speed"] = {{"inputs", judgement.speed.inputs.size()},
                   {"seconds", judgement.speed.seconds},
                   {"plain_seconds", judgement.speed.plain_seconds}};
  json["sampled"] = {{"inputs", judgement.sampled},
                     {"up_to", std::to_string(judgement.last_sample)}};
  json["edges_passed"] = Json::array();
  for (const Edge& edge : judgement.edges_passed)
    json["edges_passed"].push_back(std::to_string(edge.input));
  json["edge_failure"] = nullptr;
  if (const auto& failure = judgement.edge_failure) {
    json["edge_failure"] = {{"input", std::to_string(failure->edge.input)},
                            {"what", failure->edge.what},
                            {"pitfall", text_or_null(pitfall_of(*failure))},
                            {"cause", text_or_null(failure->cause ? failure->cause->text : "")},
                            {"verdict", to_string(failure->verdict)},
                            {"got", text_or_null(failure->got)},
                            {"expected", std::to_string(failure->expected)}};
  }
}

// The fields that every report has.
Json fields_of(const Device& device, const Judgement& judgement) {
  return {{"problem", nullptr},
          {"limit", nullptr},
          {"device", device.is_gpu() ? "gpu" : "cpu"},
          {"device_name", device.name()},
          {"emulation", !device.is_gpu()},
          {"verdict", to_string(judgement.verdict)},
          {"first_wrong", text_or_null(judgement.first_wrong)},
          {"got", text_or_null(judgement.got)},
          {"expected", text_or_null(judgement.expected)},
          {"pitfall", text_or_null(judgement.cause.pitfall)},
          {"symptom", text_or_null(judgement.symptom)},
          {"cause", text_or_null(judgement.cause.text)},
          {"kind", judgement.cause.fault == checker::Fault::none
                       ? Json()
                       : Json(kind_of(judgement.cause.fault).name)},
          {"log", text_or_null(log_excerpt(judgement.log))},
          {"line", judgement.cause.line > 0 ? Json(judgement.cause.line) : Json()},
          {"notes", judgement.notes}};
}

// A report quotes the user's file and its output, which need not be UTF-8.
std::string one_line(Json json) {
  json["version"] = version();
  return json.dump(-1, ' ', false, Json::error_handler_t::replace) + "\n";
}

std::string paragraphs(const std::string& label, const std::vector<std::string>& texts) {
  std::string all;
  for (const std::string& text : texts) all += paragraph(label, text);
  return all;
}

std::string with_log(const std::string& text, const std::string& log) {
  return log.empty() ? text : text + "\n" + log_excerpt(log);
}

std::string lesson_line(const std::string& pitfall) {
  return pitfall.empty() ? "" : paragraph("Lesson", "euler pitfall " + pitfall);
}

std::string speed_text(const Speed& speed, bool on_gpu) {
  return fmt::format("{:.3f} ms for {} from {}; our plain kernel takes {:.3f} ms{}",
                     1e3 * speed.seconds, counted(speed.inputs.size(), "input"), speed.inputs.begin,
                     1e3 * speed.plain_seconds,
                     on_gpu ? "."
                            : " on one CPU thread. Yours ran under watch, and neither "
                              "time says anything about a GPU.");
}

std::string edges_text(const Judgement& judgement) {
  std::string text;
  if (!judgement.edges_passed.empty()) {
    text = fmt::format("Right at {} beyond the limit, up to {}. ",
                       counted(judgement.edges_passed.size(), "edge input"),
                       judgement.edges_passed.back().input);
  }
  const auto& failure = judgement.edge_failure;
  if (!failure)
    return paragraph("Edges", text.empty() ? "" : text + "Those between were not tried.");
  // What sets an edge apart would mislead if the kernel fails there for another reason.
  const bool as_foreseen = !failure->cause || (!failure->edge.pitfall.empty() &&
                                               failure->cause->pitfall == failure->edge.pitfall);
  const std::string where =
      std::to_string(failure->edge.input) + (as_foreseen ? ", " + failure->edge.what : "");
  if (failure->verdict == Verdict::timeout && !failure->cause) {
    return paragraph("Edges", text) +
           paragraph("Beyond", "It is too slow to probe, or never ends, at " + where + ".");
  }
  const std::string how = failure->got ? fmt::format("{} for {}", *failure->got, failure->expected)
                                       : to_string(failure->verdict);
  return paragraph("Edges", text) +
         paragraph("Beyond", fmt::format("It fails at {}: {}. {}", where, how,
                                         failure->cause ? failure->cause->text : "")) +
         lesson_line(pitfall_of(*failure));
}

std::string values_text(const CheckReport& report) {
  const Judgement& judgement = report.judgement;
  std::string text = fmt::format(
      "All {} agree with the reference{}.", grouped(judgement.compared),
      report.subject.runs_on_device() ? fmt::format(", over {} grids", judgement.launches) : "");
  if (judgement.sampled > 0)
    text += fmt::format(" So do {} samples from the rest of the puzzle's range, up to {}.",
                        grouped(judgement.sampled), grouped(judgement.last_sample));
  return text;
}

std::string what_was_checked(const CheckReport& report) {
  const Subject& subject = report.subject;
  const bool is_function = subject.kind == Subject::Kind::device_function ||
                           subject.kind == Subject::Kind::host_function;
  std::string where = subject.kind == Subject::Kind::host_function
                          ? "on the CPU"
                          : "by emulation on the CPU, one thread at a time";
  if (report.device.is_gpu()) where = "on " + report.device.name();
  return fmt::format(
      "Problem {} below {}, {}{}", report.problem.id, grouped(report.options.limit), where,
      is_function ? fmt::format(". {}(n) should give {}.", subject.name, report.problem.value.name)
                  : "");
}

}  // namespace

std::string as_json(const CheckReport& report) {
  Json json = fields_of(report.device, report.judgement);
  json["problem"] = report.problem.id;
  json["limit"] = std::to_string(report.options.limit);
  if (report.judgement.verdict == Verdict::correct) add_trust(json, report.judgement);
  return one_line(json);
}

std::string as_json(const ProgramReport& report) {
  const ProgramJudgement& judgement = report.judgement;
  Json json = fields_of(report.device, {.verdict = judgement.verdict,
                                        .log = judgement.log,
                                        .notes = judgement.notes,
                                        .cause = judgement.cause});
  json["further_faults"] = judgement.further_faults;
  json["answer_line"] = text_or_null(judgement.answer_line);
  json["output"] = judgement.output;
  return one_line(json);
}

std::string as_text(const CheckReport& report) {
  const Judgement& judgement = report.judgement;
  std::string text = paragraph("Checked", what_was_checked(report)) +
                     paragraph("Verdict", to_string(judgement.verdict));
  if (judgement.verdict == Verdict::correct) {
    text += paragraph("Values", values_text(report)) +
            paragraph("Speed", speed_text(judgement.speed, report.device.is_gpu())) +
            edges_text(judgement);
  } else {
    text += paragraph("Found", judgement.symptom) + paragraph("Cause", judgement.cause.text) +
            lesson_line(judgement.cause.pitfall);
  }
  return with_log(text + paragraphs("Note", judgement.notes), judgement.log);
}

std::string as_text(const ProgramReport& report) {
  const ProgramJudgement& judgement = report.judgement;
  std::string where = "by emulation on the CPU, one thread at a time";
  if (report.device.is_gpu()) {
    where = "on " + report.device.name();
    for (const std::string& means : judgement.means)
      where += (&means == &judgement.means.front() ? ", with " : " and ") + means;
  }
  std::string text = paragraph("Checked", report.path + " as a whole program, " + where) +
                     paragraph("Verdict", to_string(judgement.verdict));
  if (judgement.verdict == Verdict::correct) {
    text += paragraph(
        "Found",
        report.expected.empty()
            ? "No fault showed in this run, which does not prove its answer right. "
              "If you know the answer, give it with --expect."
            : "No fault showed in this run, and its final answer is " + report.expected + ".");
  }
  if (!judgement.answer_line.empty()) {
    const std::string line = output_excerpt(judgement.answer_line);
    text += paragraph("Answer", "Taken from the line `" + line.substr(0, line.size() - 1) + "`.");
  }
  text += paragraph(judgement.verdict == Verdict::unfinished ? "Found" : "Cause",
                    judgement.cause.text) +
          lesson_line(judgement.cause.pitfall) + paragraphs("Also", judgement.further_faults) +
          paragraphs("Note", judgement.notes);
  if (!judgement.output.empty()) text += "Output\n" + indented(output_excerpt(judgement.output));
  return with_log(text, judgement.log);
}

}  // namespace euler::cli
