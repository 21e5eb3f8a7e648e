#include "euler/tests/support/problem_checks.hpp"

#include "euler/model/compare.hpp"
#include "euler/runner/scope.hpp"
#include "euler/runner/table.hpp"

namespace euler::test {
namespace {

using Search = std::function<Tally(Solver& real, const Slice&)>;

// Searches in another way, and is audited like the real one.
class FaultySolver : public Solver {
 public:
  FaultySolver(std::unique_ptr<Solver> real, Search search)
      : real_(std::move(real)), search_(std::move(search)) {}

  Tally search(const Slice& slice) override { return search_(*real_, slice); }
  u64 least_slice(u64 begin) const override { return real_->least_slice(begin); }
  void audit(Auditor& auditor, const Slice& slice, const Tally& tally) override {
    real_->audit(auditor, slice, tally);
  }

 private:
  std::unique_ptr<Solver> real_;
  Search search_;
};

Problem searching_by(Problem problem, Algorithm algorithm, const Search& search) {
  const SolverFactory faulty = [real = problem, search, algorithm](Device& device, u64 limit) {
    return std::make_unique<FaultySolver>(Scope(real, {limit}).make_solver(algorithm, device),
                                          search);
  };
  (algorithm == Algorithm::tuned ? solver_in(problem) : problem.plain.solver) = faulty;
  return problem;
}

// Limits that a problem refuses, such as a window's end, are fine for its solvers.
Problem without_limits(const std::string& id) {
  Problem problem = find_problem(id);
  problem.limit.most = max_u64;
  problem.compiled.candidates = Compiled().candidates;
  return problem;
}

}  // namespace

std::string solve(const Problem& problem, u64 limit, Algorithm algorithm, Verify verify) {
  return run(problem, {.limit = limit, .algorithm = algorithm, .verify = verify}, machine())
      .answer.text.value_or("none");
}

void check_known_answers(const std::string& id, u64 largest_on_cpu, u64 largest_on_gpu,
                         Algorithm algorithm) {
  int checked = 0;
  for (const auto& row : read_rows("answers/" + id + ".tsv")) {
    const u64 limit = std::stoull(row[0]);
    if (limit > (on_gpu() ? largest_on_gpu : largest_on_cpu)) continue;
    CAPTURE(limit);
    CHECK(solve(find_problem(id), limit, algorithm) == row[1]);
    ++checked;
  }
  CHECK(checked > 0);
}

void check_every_limit(const std::string& id, Range limits) {
  for (u64 limit = limits.begin; limit < limits.end; ++limit) {
    CAPTURE(limit);
    REQUIRE(disagreement(find_problem(id), limit, Verify::full) == "nothing was thrown");
  }
}

void check_sampled(const std::string& id, u64 limit, Algorithm algorithm) {
  const RunReport report =
      run(find_problem(id), {.limit = limit, .algorithm = algorithm, .verify = Verify::sampled},
          machine());
  CHECK(report.options.verify == Verify::sampled);
  CHECK_FALSE(report.state.audited.empty());
  std::optional<std::string> expected;
  for (const auto& row : read_rows("answers/" + id + ".tsv")) {
    if (row[0] == std::to_string(limit)) expected = row[1];
  }
  if (!expected) {
    Machine other({.kind = DeviceChoice::Kind::cpu}, {});
    const bool is_large = on_gpu() && report.timings.solver.kernel_seconds > 0.005;
    expected =
        run(find_problem(id), {.limit = limit, .verify = Verify::off}, is_large ? machine() : other)
            .answer.text.value_or("none");
  }
  CHECK(report.answer.text.value_or("none") == *expected);
}

std::vector<BigInt> table_values(const Problem& problem, Range range) {
  std::vector<BigInt> values;
  RunOptions options{.limit = range.end, .verify = Verify::full, .from = range.begin};
  const Problem table = table_search(problem, false, options);
  run(table, options, machine(),
      {.found = [&](const Domain& /*domain*/, std::span<const Hit> rows) {
        for (const Hit& row : rows) values.push_back(row.score);
      }});
  return values;
}

SolverFactory& solver_in(Problem& problem) {
  if (auto* in_parts = std::get_if<InParts>(&problem.tuned)) return in_parts->in_full.solver;
  if (!std::holds_alternative<Sliced>(problem.tuned)) problem.tuned = Sliced{};
  return std::get<Sliced>(problem.tuned).solver;
}

Problem with_planted_fault(Problem problem, const Tampering& tamper, Algorithm algorithm) {
  return searching_by(std::move(problem), algorithm, [tamper](Solver& real, const Slice& slice) {
    Tally tally = real.search(slice);
    tamper(slice, tally);
    return tally;
  });
}

Problem with_fault_in_parts(Problem problem, const Tampering& tamper, bool in_second) {
  auto* in_parts = std::get_if<InParts>(&problem.tuned);
  Staged& faulty =
      in_parts != nullptr ? in_parts->parts : *std::get<Shortcut>(problem.tuned).staged;
  faulty.cut = [=, real = faulty.cut](const Stage& stage) {
    const bool is_hit = (stage.way == Stage::Way::second) == in_second;
    return is_hit ? with_planted_fault(real(stage), tamper) : real(stage);
  };
  return problem;
}

Problem with_lost_candidates(Problem problem, u64 first_lost) {
  return searching_by(std::move(problem), Algorithm::tuned,
                      [first_lost](Solver& real, const Slice& slice) {
                        Slice shorter = slice;
                        shorter.range = slice.range.intersect({0, first_lost});
                        Tally tally = real.search(shorter);
                        tally.visited += slice.range.size() - shorter.range.size();
                        return tally;
                      });
}

Tampering wrong_value_beyond(u64 from) {
  return [from](const Slice& slice, Tally& tally) {
    if (slice.watched.end > from) ++tally.digest->hash;
  };
}

Result check_range(const std::string& id, u64 limit, Solver& solver, Range range) {
  INFO("at the limit ", limit, ", in ", to_string(range));
  const Problem problem = without_limits(id);
  const Slice slice{.range = range, .watched = range};
  const Tally tally = solver.search(slice);
  REQUIRE(tally.visited + tally.skipped == range.size());
  REQUIRE(agree(problem.keep, {}, tally,
                Scope(problem, {limit}).make_reference(machine().threads())->search(slice)));
  return tally.result;
}

Result check_range(const std::string& id, u64 limit, Range range) {
  const Problem problem = without_limits(id);
  const Scope scope(problem, {limit});
  check_range(id, limit, *scope.make_solver(Algorithm::plain, device()), range);
  return check_range(id, limit, *scope.make_solver(Algorithm::tuned, device()), range);
}

void check_window(const std::string& id, Range window) { check_range(id, window.end, window); }

Result check_in_segments(const std::string& id, u64 limit, u32 cells, Range range) {
  const Handicapped handicapped({.segment = cells});
  return check_range(id, limit, *sliced_of(find_problem(id).tuned)->solver(device(), limit), range);
}

std::string disagreement(const Problem& problem, u64 limit, Verify verify, Algorithm algorithm) {
  return message_of<Disagreement>([&] { solve(problem, limit, algorithm, verify); });
}

}  // namespace euler::test
