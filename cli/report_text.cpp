#include <fmt/core.h>

#include "euler/cli/output.hpp"
#include "euler/cli/report.hpp"
#include "euler/common/text.hpp"

namespace euler::cli {
namespace {

using Rows = std::vector<std::vector<std::string>>;

std::string on_threads(const RunReport& report) {
  return "on " + counted(report.threads, "CPU thread");
}

std::string on_device(const RunReport& report) {
  return report.on_gpu ? "on " + report.device_name : on_threads(report);
}

std::string answer_text(const Answer& answer) {
  std::string details;
  for (const auto& detail : answer.details) {
    details +=
        fmt::format("{}{} {}", details.empty() ? "" : ", ", detail.name, to_string(detail.value));
  }
  return answer.text.value_or("none") + (details.empty() ? "" : "  (" + details + ")");
}

void add_times(Rows& rows, const RunReport& report) {
  const Timings& timings = report.timings;
  const auto add_solver = [&](const char* name, const Timing& timing) {
    const std::string kernels =
        report.on_gpu ? " (kernels " + duration_text(timing.kernel_seconds) + ")" : "";
    rows.push_back({name, duration_text(timing.seconds), on_device(report) + kernels});
  };
  add_solver(to_string(report.options.algorithm), timings.solver);
  if (report.plain_ran) add_solver("plain", timings.plain);
  if (report.options.verify != Verify::off) {
    rows.push_back({report.options.verify == Verify::full ? "reference" : "audits",
                    duration_text(timings.reference_seconds), on_threads(report)});
  }
  if (report.on_gpu) {
    rows.push_back({"set-up",
                    duration_text(timings.solver.setup_seconds + timings.plain.setup_seconds),
                    "to start the GPU, once; not in the times above"});
  }
}

// Only plain and reference do equal work: the same function on every candidate.
void add_speed_up(Rows& rows, const RunReport& report) {
  const Timing& plain = report.plain_ran ? report.timings.plain : report.timings.solver;
  if (report.options.verify != Verify::full || !report.on_gpu || report.state.fully_compared == 0)
    return;
  rows.push_back({"speed-up", fmt::format("{:.3g}x: plain on the GPU against the reference {}",
                                          report.timings.reference_seconds / plain.seconds,
                                          on_threads(report))});
}

void add_verification(Rows& rows, const Problem& problem, const RunReport& report) {
  const SearchState& state = report.state;
  if (report.options.verify == Verify::off) {
    rows.push_back({"verified", "no: this answer is not verified"});
    return;
  }
  if (report.options.verify == Verify::full) {
    rows.push_back({"verified", fmt::format("full: the reference recomputed all {}, and agrees",
                                            counted(state.fully_compared, "candidate"))});
  } else {
    rows.push_back({"verified", fmt::format("sampled, with seed {}; these checks agree:",
                                            report.options.seed)});
    if (state.fully_compared > 0)
      rows.push_back({"", grouped(state.fully_compared) + " candidates compared in full"});
    for (const auto& [what, count] : state.audited)
      rows.push_back({"", grouped(count) + " " + what});
    rows.push_back({"", fmt::format("coverage: {} visited + {} skipped by the method",
                                    grouped(report.visited), grouped(report.skipped))});
  }
  if (!problem.reference_caveat.empty()) rows.push_back({"", problem.reference_caveat});
}

}  // namespace

std::string report_text(const Problem& problem, const RunReport& report) {
  Rows rows{{"problem", problem.id + ": " + problem.title},
            {"limit", std::to_string(report.options.limit)},
            {"answer", answer_text(report.answer)}};
  add_times(rows, report);
  add_speed_up(rows, report);
  if (report.widened.to_128_bits > 0) {
    rows.push_back({"widened", fmt::format("{} to 128 bits, {} of them to big integers",
                                           counted(report.widened.to_128_bits, "candidate"),
                                           grouped(report.widened.to_big_int))});
  }
  add_verification(rows, problem, report);
  return aligned(rows);
}

std::string summary_text(std::span<const Problem> problems, std::span<const RunReport> reports) {
  Rows rows{{"problem", "limit", "answer", "solver", "plain", "reference", "verified"}};
  for (std::size_t i = 0; i < reports.size(); ++i) {
    const RunReport& report = reports[i];
    const bool verified = report.options.verify != Verify::off;
    rows.push_back({problems[i].id, std::to_string(report.options.limit),
                    report.answer.text.value_or("none"),
                    duration_text(report.timings.solver.seconds),
                    report.plain_ran ? duration_text(report.timings.plain.seconds) : "-",
                    verified ? duration_text(report.timings.reference_seconds) : "-",
                    verified ? to_string(report.options.verify) : "not verified"});
  }
  const RunReport& last = reports.back();
  return aligned(rows) + fmt::format("The {} solvers ran {}, the reference {}.\n",
                                     to_string(last.options.algorithm), on_device(last),
                                     on_threads(last));
}

}  // namespace euler::cli
