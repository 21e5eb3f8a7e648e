#include "euler/tests/support/problem_checks.hpp"

#include "euler/runner/solvers.hpp"
#include "euler/runner/table.hpp"

namespace euler::test {
namespace {

class TamperedSolver : public Solver {
 public:
  TamperedSolver(std::unique_ptr<Solver> real, Tampering tamper)
      : real_(std::move(real)), tamper_(std::move(tamper)) {}

  Tally search(const Slice& slice) override {
    Tally tally = real_->search(slice);
    tamper_(slice, tally);
    return tally;
  }

  bool sliceable() const override { return real_->sliceable(); }
  void audit(Auditor& auditor, const Slice& slice, const Tally& tally) override {
    real_->audit(auditor, slice, tally);
  }

 private:
  std::unique_ptr<Solver> real_;
  Tampering tamper_;
};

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
}

std::vector<u128> table_values(const Problem& problem, Range range) {
  std::vector<u128> values;
  tabulate(problem, range, machine(), [&](u64 /*n*/, u128 value) { values.push_back(value); });
  return values;
}

Problem with_planted_fault(Problem problem, const Tampering& tamper, Algorithm algorithm) {
  const SolverFactory tampered = [real = problem, tamper, algorithm](Device& device, u64 limit) {
    return std::make_unique<TamperedSolver>(make_solver(real, algorithm, device, limit), tamper);
  };
  (algorithm == Algorithm::tuned ? problem.tuned : problem.plain) = tampered;
  return problem;
}

std::string disagreement(const Problem& problem, u64 limit, Verify verify, Algorithm algorithm) {
  return message_of<Disagreement>([&] { solve(problem, limit, algorithm, verify); });
}

}  // namespace euler::test
