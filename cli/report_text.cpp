#include <fmt/core.h>

#include "euler/cli/arguments.hpp"
#include "euler/cli/output.hpp"
#include "euler/cli/program.hpp"
#include "euler/cli/report.hpp"
#include "euler/host/text.hpp"
#include "euler/model/evidence.hpp"

namespace euler::cli {
namespace {

using Rows = std::vector<std::vector<std::string>>;

std::string on_device(const RankShare& rank) {
  return "on " + (rank.on_gpu ? rank.device_name : counted(rank.threads, "CPU thread"));
}

int ranks_at_work(const RunReport& report) {
  int count = 0;
  for (const RankShare& share : report.ranks) count += share.candidates > 0 ? 1 : 0;
  return count;
}

// Whether the times are all of this process.
bool ran_here(const RunReport& report) {
  return ranks_at_work(report) == (report.ranks.empty() || report.ranks[0].candidates == 0 ? 0 : 1);
}

std::string on_device(const RunReport& report) {
  if (!ran_here(report))
    return "on " + counted(ranks_at_work(report), report.ranks_are_devices ? "device" : "rank");
  return on_device(RankShare{report.on_gpu, report.device_name, report.threads});
}

std::string on_threads(const RunReport& report) {
  if (!ran_here(report) && !report.ranks_are_devices)
    return "on the CPUs of " + counted(ranks_at_work(report), "rank");
  return "on " + counted(report.threads, "CPU thread");
}

std::string details_text(const Answer& answer) {
  std::string details;
  for (const auto& detail : answer.details)
    details += text(details.empty() ? "" : ", ", detail.name, " ", detail.value);
  return details.empty() ? "" : "  (" + details + ")";
}

constexpr std::size_t label_width = 11;

// Below its label, in lines of about a hundred characters.
void write_hits(const char* label, const RunReport& report, const TextSink& write) {
  write(fmt::format("{:{}}", label, label_width - 1));
  std::size_t column = label_width;
  report.state.for_each_hit([&](std::span<const Hit> hits) {
    for (const Hit& hit : hits) {
      const std::string word = " " + candidate_text(report.domain, hit.candidate);
      if (column + word.size() > 100) {
        write(fmt::format("\n{:{}}", "", label_width - 1));
        column = label_width;
      }
      write(word);
      column += word.size();
    }
  });
  write("\n");
}

// The widest label sets the first column, so that blocks of rows line up with each other.
std::string lined_up(Rows rows) {
  for (auto& row : rows) row[0].resize(label_width - 2, ' ');
  return aligned(rows);
}

std::string interpreter_of(const Problem& problem) {
  return problem.user ? problem.user->interpreter : "";
}

void add_times(Rows& rows, const Problem& problem, const RunReport& report) {
  const Timings& timings = report.timings;
  const std::string interpreter = interpreter_of(problem);
  const bool is_compiled = !problem.user || !problem.user->is_only_interpreted;
  const std::string reference_place =
      interpreter.empty() ? on_threads(report) : "in " + interpreter;
  const auto add_solver = [&](const char* name, const Timing& timing) {
    const std::string kernels =
        report.on_gpu ? " (kernels " + duration_text(timing.kernel_seconds) + ")" : "";
    rows.push_back({name, duration_text(timing.seconds),
                    is_compiled ? on_device(report) + kernels : reference_place});
  };
  add_solver(to_string(report.options.algorithm), timings.solver);
  if (report.plain_ran) add_solver("plain", timings.plain);
  const std::string checking = duration_text(timings.reference_seconds);
  if (report.options.verify == Verify::full) {
    rows.push_back({"reference", checking, reference_place});
  } else if (report.options.verify == Verify::sampled) {
    rows.push_back({"audits", checking, "with the reference " + reference_place});
  }
  if (report.estimate_seconds > 0.1)
    rows.push_back({"estimate", duration_text(report.estimate_seconds), "to choose how to verify"});
  std::string setup = report.on_gpu ? "start the GPU" : "";
  if (!interpreter.empty() && is_compiled) setup += report.on_gpu ? " and compile" : "compile";
  if (!setup.empty()) {
    rows.push_back({"set-up",
                    duration_text(timings.solver.setup_seconds + timings.plain.setup_seconds),
                    "to " + setup + ", once; not in the times above"});
  }
}

// What a user's tuned search applied, and where the time of its launches went.
void add_method(Rows& rows, const Problem& problem, const RunReport& report) {
  const char* label = "applied";
  for (const std::string& each : report.applied) rows.push_back({std::exchange(label, ""), each});
  double all = 0;
  double in_function = 0;
  for (const auto& [kernel, seconds] : report.kernels) {
    all += seconds;
    in_function += kernel.ends_with(" bits") ? seconds : 0;  // as Pass::name() does
  }
  if (all < 0.05 || report.options.algorithm != Algorithm::tuned) return;
  const std::string& line = problem.user->costliest;
  rows.push_back(
      {"time", fmt::format("{:.0f}% in sieves and tables, {:.0f}% in the function{}",
                           100 * (1 - in_function / all), 100 * in_function / all,
                           line.empty() ? "" : "; by estimate, most of that at " + line)});
}

// Only plain and reference do equal work: the same function on every candidate.
void add_speed_up(Rows& rows, const RunReport& report) {
  const Timing& plain = report.plain_ran ? report.timings.plain : report.timings.solver;
  if (report.options.verify != Verify::full || !report.on_gpu || report.state.fully_compared == 0)
    return;
  if (report.resumed_from || report.saved_parts > 0 || !ran_here(report)) return;
  const double reference = report.timings.reference_seconds;
  const double setup = report.timings.solver.setup_seconds + report.timings.plain.setup_seconds;
  rows.push_back(
      {"speed-up",
       fmt::format("{:.3g}x without the set-up, {:.3g}x with it: {} against the reference",
                   reference / plain.seconds, reference / (plain.seconds + setup),
                   report.plain_ran ? "plain" : to_string(report.options.algorithm))});
}

void add_devices(Rows& rows, const RunReport& report) {
  const char* label = "devices";
  for (const RankShare& share : report.ranks) {
    if (share.candidates == 0) continue;
    const std::string device = share.on_gpu
                                   ? text("GPU ", share.ordinal, ", ", share.device_name, ",")
                                   : counted(share.threads, "CPU thread");
    rows.push_back(
        {std::exchange(label, ""),
         text(device, " did ", counted(share.candidates, report.in_parts ? "part" : "candidate"))});
  }
}

// Ranks with like devices share a row, since there may be hundreds.
void add_ranks(Rows& rows, const RunReport& report) {
  if (report.ranks_are_devices) return add_devices(rows, report);
  if (report.ranks.size() <= 1) return;
  std::map<std::string, std::pair<int, u64>> by_device;
  for (const RankShare& share : report.ranks) {
    if (share.candidates == 0) continue;
    auto& [ranks, candidates] = by_device[on_device(share)];
    ++ranks;
    candidates += share.candidates;
  }
  rows.push_back({"ranks", std::to_string(report.ranks.size())});
  for (const auto& [device, work] : by_device) {
    rows.push_back({"", fmt::format("{} {} did {}", work.first, device,
                                    counted(work.second, report.in_parts ? "part" : "candidate"))});
  }
}

void add_widenings(Rows& rows, const Problem& problem, const Widenings& widened) {
  std::string climbs;
  for (u32 rung = 1; rung <= top_rung; ++rung) {
    const u64 count = widened.ending_on(rung);
    if (count == 0) continue;
    climbs += text(climbs.empty() ? counted(count, "candidate") : ", " + grouped(count), " to ",
                   Ladder::bits_at(rung), " bits");
  }
  const std::string interpreter = interpreter_of(problem);
  if (widened.to_big_int > 0) {
    climbs += text(climbs.empty() ? counted(widened.to_big_int, "candidate")
                                  : text("; ", grouped(widened.to_big_int), " of them"),
                   " to ", interpreter.empty() ? "big integers on the CPU" : interpreter,
                   ", which took ", duration_text(widened.host_seconds));
  }
  if (!climbs.empty()) rows.push_back({"widened", climbs});
  if (problem.user && interpreter.empty() && widened.host_seconds > 0.1 &&
      widened.to_rung[top_rung] == 0)
    rows.push_back({"",
                    "a definition's `static constexpr u32 most_bits = 512;`, or up to 4096, keeps "
                    "them on the device"});
  if (widened.met_probable_prime)
    rows.push_back({"primes", "above 2^64, each is a probable prime, by the Baillie-PSW test"});
}

std::string unverified_text(const SearchState& state) {
  if (state.fully_compared == 0 && state.audited.empty()) return "no: this answer is not verified";
  return "no: this answer is not verified, since " + counted(state.unverified, "candidate") +
         " ran with --verify off";
}

std::string full_text(const RunReport& report) {
  const u64 count = report.by_shortcut ? report.visited : report.state.fully_compared;
  if (report.by_shortcut && count == 0)
    return "full: the reference computed the answer too, and agrees";
  if (report.domain.kind == Domain::Kind::primes)
    return text("full: the reference recomputed every prime among ", counted(count, "number"),
                ", and agrees");
  return text("full: the reference recomputed all ", counted(count, "candidate"), ", and agrees");
}

std::string branches_text(const BranchCoverage& branches) {
  const u64 missing = branches.not_compared.size();
  const std::string counts = text(branches.reached, branches.reached == 1 ? " branch" : " branches",
                                  " reached, and ", branches.reached - missing, " compared");
  return missing == 0 ? counts : counts + "; not compared: " + branches.not_compared.front();
}

void add_verification(Rows& rows, const Problem& problem, const RunReport& report) {
  const SearchState& state = report.state;
  if (report.options.verify == Verify::off) {
    rows.push_back({"verified", report.by_shortcut ? unverified_text({}) : unverified_text(state)});
    return;
  }
  if (report.options.verify == Verify::full) {
    rows.push_back({"verified", full_text(report)});
  } else {
    const std::string since = report.resumed_from ? " since resuming" : "";
    const std::string seed =
        report.only_shown ? "" : text(", with seed ", report.options.seed, since);
    rows.push_back({"verified", "sampled" + seed + "; these checks agree:"});
    if (state.fully_compared > 0)
      rows.push_back({"", grouped(state.fully_compared) + " candidates compared in full"});
    const BranchCoverage branches(state.audited);
    for (const auto& [what, count] : branches.rest)
      rows.push_back({"", grouped(count) + " " + what});
    if (branches.reached > 0) rows.push_back({"", branches_text(branches)});
    if (report.counted) {
      rows.push_back({"", fmt::format("coverage{}: {} visited + {} skipped by the method", since,
                                      grouped(report.visited), grouped(report.skipped))});
    }
    if (const u64 rarest = rarest_fault_caught(state.audited); rarest > 0) {
      rows.push_back(
          {"evidence", text("a fault in 1 candidate of every ", grouped(rarest),
                            ", all along the range, would have been caught 99 times in 100")});
    }
  }
  if (problem.user && !problem.user->caveat.empty()) rows.push_back({"", problem.user->caveat});
  if (problem.user && problem.user->small_checks) {
    rows.push_back(
        {"", text("where the numbers as written are too large for ", interpreter_of(problem),
                  ", a modular reference stood in; the two agree on ",
                  counted(*problem.user->small_checks, "small candidate"))});
  }
}

Rows question_rows(const Problem& problem, const RunReport& report) {
  Rows rows{{"problem", problem.id + (problem.title.empty() ? "" : ": " + problem.title)},
            {"limit", to_string(problem.limit.in_full(report.options.limit))}};
  std::string settings;
  for (const auto& [name, value] : report.options.settings)
    settings += text(settings.empty() ? "" : ", ", name, " = ", value);
  if (!settings.empty()) rows.push_back({"with", settings});
  if (report.by_shortcut) return rows;

  // Where a search ends at its hit, the end of its range means nothing.
  const bool is_endless = problem.expected_end && !report.only_shown;
  rows.push_back({"range", is_endless ? "from " + candidate_text(report.domain, report.range.begin)
                                      : range_text(report.domain, report.range)});
  if (const std::optional<Axis>& values = problem.keep.values) {
    rows.push_back({"values", text(values->first, " to ", (*values)[values->count - 1],
                                   values->step == 1 ? "" : text(" in steps of ", values->step))});
  }
  return rows;
}

}  // namespace

void write_answer(const RunReport& report, const TextSink& write) {
  if (report.answer.text || !report.state.earlier)
    return write(report.answer.text.value_or("none"));
  const char* separator = "";
  report.state.for_each_hit([&](std::span<const Hit> hits) {
    for (const Hit& hit : hits)
      write(std::exchange(separator, " ") + candidate_text(report.domain, hit.candidate));
  });
}

bool has_hits_beyond_answer(const Problem& problem, const RunReport& report) {
  const bool is_summed_up =
      problem.keep == Keep::records || (problem.keep.is_list() && problem.answer);
  return is_summed_up && problem.keep != Keep::values && report.state.hit_count() > 1;
}

void write_report(const Problem& problem, const RunReport& report, const TextSink& write) {
  write(lined_up(question_rows(problem, report)));
  write(fmt::format("{:{}}", report.is_partial ? "so far" : "answer", label_width));
  write_answer(report, write);
  write(details_text(report.answer) + "\n");
  if (has_hits_beyond_answer(problem, report))
    write_hits(problem.keep == Keep::records ? "records" : "hits", report, write);

  Rows rows;
  if (report.resumed_from) {
    const std::string from =
        report.domain.rank_is_candidate()
            ? text("from ", *report.resumed_from)
            : "with all " + frontier_text(report.domain, *report.resumed_from) + " done";
    rows.push_back({"resumed", from + "; times and widenings leave out the work below that"});
  }
  if (report.saved_parts > 0) {
    rows.push_back({report.only_shown ? "saved" : "resumed",
                    counted(report.saved_parts, "part") +
                        (report.only_shown
                             ? " of the work to the limit, which give no result until all are done"
                             : " were saved; the times leave them out")});
  }
  if (!report.only_shown) {
    add_ranks(rows, report);
    add_times(rows, problem, report);
    add_speed_up(rows, report);
    add_method(rows, problem, report);
  }
  add_widenings(rows, problem, report.widened);
  add_verification(rows, problem, report);
  rows.push_back({"version", text("euler ", version())});
  write(lined_up(rows));
}

void write_in_format(const FormatArguments& format, const Problem& problem, const RunReport& report,
                     const TextSink& write) {
  if (format.json) return write_json(problem, report, write);
  if (!format.quiet) return write_report(problem, report, write);
  write_answer(report, write);
  write("\n");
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
  if (last.ranks.size() > 1 && !last.ranks_are_devices)
    return aligned(rows) + fmt::format("Each problem ran on up to {} ranks, in euler {}.\n",
                                       last.ranks.size(), version());
  return aligned(rows) + fmt::format("The solvers ran {}, the reference {}, in euler {}.\n",
                                     on_device(last), on_threads(last), version());
}

}  // namespace euler::cli
