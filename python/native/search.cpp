#include "euler/python/native/search.hpp"

#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include <cstring>

#include "euler/cli/job.hpp"
#include "euler/cli/report.hpp"
#include "euler/cli/saving.hpp"
#include "euler/host/interrupt.hpp"
#include "euler/python/native/compiled_function.hpp"
#include "euler/runner/checkpoint/saver.hpp"
#include "euler/runner/ranks/launcher.hpp"
#include "euler/runner/ranks/patience.hpp"

namespace euler::python {

namespace nb = nanobind;

namespace {

std::string text_in(nb::handle object, const char* attribute) {
  return nb::cast<std::string>(object.attr(attribute));
}

over::Progression progression_of(nb::handle range) {
  return over::range(to_big_int(range.attr("start")), to_big_int(range.attr("stop")),
                     to_big_int(range.attr("step")));
}

// From a Domain of euler/domains.py.
Domain domain_of(nb::handle domain) {
  using Kind = Domain::Kind;
  const std::string kind = text_in(domain, "kind");
  const nb::object ranges = domain.attr("ranges");
  if (kind == "permutations")
    return over::permutations(nb::cast<std::vector<i64>>(domain.attr("items")));
  if (kind == "naturals" || kind == "primes") {
    const BigInt begin = to_big_int(ranges[0].attr("start"));
    const BigInt end = to_big_int(ranges[0].attr("stop"));
    return kind == "primes" ? over::primes(begin, end) : over::naturals(begin, end);
  }
  std::vector<over::Progression> axes;
  for (const nb::handle range : ranges) axes.push_back(progression_of(range));
  if (kind == "range") return axes.front();
  const Kind ascending = kind == "combinations" ? Kind::combinations : Kind::multisets;
  return over::tuples(kind == "product" ? Kind::product : ascending, axes,
                      nb::cast<u64>(domain.attr("size")));
}

Goal goal_of(nb::handle host) {
  const std::map<std::string, Keep> keeps{
      {"hits", Keep::all_hits},   {"first", Keep::first_hit}, {"count", Keep::count},
      {"total", Keep::sum},       {"maximum", Keep::maximum}, {"minimum", Keep::minimum},
      {"records", Keep::records}, {"least", Keep::least},     {"values", Keep::values}};
  Goal goal(keeps.at(text_in(host, "keep")));
  if (const nb::object values = host.attr("values"); !values.is_none())
    goal.values = progression_of(values).axes[0];
  return goal;
}

std::vector<u64> words_of(const nb::bytes& bytes) {
  std::vector<u64> words(bytes.size() / sizeof(u64));
  if (!words.empty()) std::memcpy(words.data(), bytes.c_str(), bytes.size());
  return words;
}

Findings findings_of(const Problem& problem, const RunReport& report) {
  Findings findings;
  cli::write_report(problem, report, [&](std::string_view text) { findings.report += text; });
  cli::write_json(problem, report, [&](std::string_view text) { findings.json += text; });
  const Result& result = report.state.result;
  findings.rows = problem.keep.is_total() ? to_string(result.total)
                                          : cli::table_rows(report.domain, result.hits, ' ');
  return findings;
}

// The hits have been told already, so the report leaves them out.
Findings findings_for_loop(const Problem& problem, RunReport report) {
  const std::string rows = state_text(report.state, 0);
  report.state.result.hits.clear();
  report.answer = {};
  Findings findings = findings_of(problem, report);
  findings.rows = rows;
  return findings;
}

// MPI can be started only once, so a script's searches share it.
struct Job {
  Ranks* ranks = nullptr;
  int failure = 0;  // the exit code of an error that left the other ranks waiting
} job;

Ranks* joined_ranks() {
  if (job.failure != 0)
    throw CannotRun("an earlier search of this MPI job failed, and its other ranks still wait");
  if (job.ranks == nullptr && launched_processes() > 1)
    job.ranks = join_ranks(launched_processes()).release();
  return job.ranks;
}

}  // namespace

// Every rank runs the whole script, and must take the same branches after the search.
bool share_text(std::string& text, Interpreter& interpreter) {
  Ranks* ranks = joined_ranks();
  if (ranks == nullptr) return true;
  const Placement& placement = ranks->placement();
  if (placement.rank == 0) {
    for (int rank = 1; rank < placement.ranks; ++rank) ranks->send(rank, text);
    return true;
  }
  std::optional<Message> message;
  for (const Patience patience; !(message = ranks->try_receive()); patience.nap())
    interpreter.heed_signals();
  text = std::move(message->bytes);
  return false;
}

Search::Search(nb::handle host)
    : host_(host),
      domain_(domain_of(host.attr("domain"))),
      callers_(host, domain_, turn_),
      tables_(words_of(nb::cast<nb::bytes>(host.attr("tables")))),
      has_host_compiler_(nb::cast<bool>(host.attr("has_host_compiler"))),
      problem_{.id = text_in(host, "keep"),
               .title = text_in(host, "title"),
               .limit = {.usual = nb::cast<u64>(host.attr("domain").attr("limit"))},
               .keep = goal_of(host),
               .user = UserBuild{.fingerprint = text_in(host, "fingerprint"),
                                 .version_2_fingerprint = text_in(host, "version_2_fingerprint"),
                                 .function_fingerprint = text_in(host, "function_fingerprint"),
                                 .interpreter = text_in(host, "interpreter")}} {
  problem_.user->costliest = text_in(host, "costliest");
  callers_.after_small_checks = [this](u64 count) { problem_.user->small_checks = count; };
  problem_.reference = {.of_candidate = [this](const Candidate& candidate,
                                               u64) { return interpreter().outcome(candidate); },
                        .in_turn =
                            [this](u64 count, const std::function<void(u64)>& task) {
                              interpreter().in_turn(count, task);
                            }};
  problem_.compiled.candidates = [this](const Question&) { return domain_; };
  problem_.compiled.function = [this](Device& device, const Question&) {
    return compiled_function(device, interpreter(), tables_);
  };
  problem_.plain.solver = [this](Device& device, u64) { return make_solver(device); };
}

Interpreter& Search::interpreter() {
  if (turn_->is_callers()) return callers_;
  const auto turn = turn_->take(stop_if_interrupted);
  const nb::gil_scoped_acquire gil;
  return others_.try_emplace(std::this_thread::get_id(), host_, domain_, turn_).first->second;
}

std::unique_ptr<Solver> Search::make_solver(Device& device) {
  const u64 limit = problem_.limit.usual;
  if (device.is_gpu() || has_host_compiler_) return nullptr;
  UserBuild& user = *problem_.user;
  if (!std::exchange(user.is_only_interpreted, true))
    device.note(
        "there is no C++ compiler, so CPython does the work; g++ would be far faster: 'sudo "
        "apt-get install g++', or without root 'conda install -c conda-forge gxx'");
  user.caveat = "there is no C++ compiler, so CPython did the work, and was compared with itself";
  return make_reference_solver(problem_.reference, domain_, problem_.keep, limit, true, 1);
}

Findings Search::run(const Keywords& keywords) {
  return run_problem(problem_, problem_.limit.usual, keywords, callers_);
}

Findings run_problem(const Problem& problem, u64 limit, const Keywords& keywords,
                     Interpreter& interpreter) {
  RunOptions options = keywords.arguments.options(limit, max_u64);
  if (keywords.is_plain) options.algorithm = Algorithm::plain;
  keywords.arguments.device.choice();  // so that all ranks refuse a bad one alike
  if (keywords.saves) options.saving = cli::saving_in(keywords.checkpoint);
  // A sum gives Python's signal handlers their turn only between slices, which this keeps short.
  if (!problem.user) options.saving.interval = std::min(options.saving.interval, 0.8);
  options.saving.at_any_interrupt = true;
  options.saving.same_function = keywords.same_function;
  options.saving.show_command = "euler show";

  Findings findings;
  const Observer observer = interpreter.observer();
  // What is done past the turn that ends the run is wasted, so the slices are short.
  if (observer.has_enough) options.saving.interval = 0.8;
  const auto lead = [&](std::span<const Task> /*tasks*/, Machine& machine, Ranks* ranks) {
    const RunReport report = euler::run(problem, options, machine, observer, ranks);
    findings =
        observer.has_enough ? findings_for_loop(problem, report) : findings_of(problem, report);
    if (options.saving.kind == Saving::Kind::automatic && report.saved_in)
      discard_automatic_checkpoint(*report.saved_in);
  };
  Ranks* ranks = keywords.arguments.no_mpi ? nullptr : joined_ranks();
  try {
    cli::take_part(
        keywords.arguments, [&] { return std::vector<Task>{{&problem, options}}; }, lead, ranks,
        observer);
    for (std::string* part : {&findings.report, &findings.json, &findings.rows}) {
      if (ranks != nullptr) share_text(*part, interpreter);
    }
  } catch (const Error& error) {
    if (ranks != nullptr) job.failure = error.exit_code();
    throw;
  }
  return findings;
}

void leave_ranks(bool has_failed) {
  if (job.ranks == nullptr) return;
  if (job.failure != 0 || has_failed) job.ranks->abort(max(job.failure, 1));
  delete std::exchange(job.ranks, nullptr);
}

}  // namespace euler::python
