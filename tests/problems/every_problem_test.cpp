// The checks that need to know nothing of a problem but its known answers. They take up each
// problem whose file in tests/data/answers/ has the column on_cpu. That says which algorithms are
// quick enough for a row without a card: both, tuned or neither. A card runs all that are in reach.

#include "euler/cli/suite/bench.hpp"
#include "euler/tests/support/problem_checks.hpp"

namespace euler::test {
namespace {

struct Known {
  u64 limit;
  std::string answer;
  std::string on_cpu;

  bool is_affordable(Algorithm algorithm) const {
    return on_gpu() || on_cpu == "both" || on_cpu == to_string(algorithm);
  }
};

using Check = std::function<void(const Problem&, const std::vector<Known>&)>;

// Each in a subcase, so that --subcase=52 picks one.
void for_each_problem(const Check& check) {
  for (const Problem& problem : all_problems()) {
    std::vector<Known> known;
    for (const auto& row : read_rows("answers/" + problem.id + ".tsv")) {
      if (row.size() < 4) break;
      REQUIRE((row[2] == "both" || row[2] == "tuned" || row[2] == "neither"));
      known.push_back({std::stoull(row[0]), row[1], row[2]});
    }
    if (known.empty()) continue;
    SUBCASE(problem.id.c_str()) { check(problem, known); }
  }
}

void check_rows(const Problem& problem, const std::vector<Known>& known, Algorithm algorithm) {
  const u64 reach = algorithm == Algorithm::plain
                        ? min(problem.limit.most, problem.limit.most_for_plain)
                        : problem.limit.most;
  for (const Known& row : known) {
    CAPTURE(row.limit);
    if (row.limit > reach) {
      CHECK_THROWS_AS(solve(problem, row.limit, algorithm), BadInput);
    } else if (row.is_affordable(algorithm)) {
      CHECK(solve(problem, row.limit, algorithm) == row.answer);
    }
  }
}

// The shortcut, if there is one, gives this answer, and its audit accepts it.
void check_shortcut(const Problem& problem, u64 limit, const std::string& answer) {
  const auto* shortcut = std::get_if<Shortcut>(&problem.tuned);
  if (shortcut == nullptr) return;
  const BigInt number = BigInt::parse(answer).value_or(0);
  REQUIRE(shortcut->solve(device(), limit) == number);
  Coverage coverage;
  shortcut->audit(device(), limit, number, coverage);
}

// The first known limit that plain refuses, if there is one, and else the puzzle's own.
u64 limit_past_plain(const Problem& problem, const std::vector<Known>& known) {
  for (const Known& row : known) {
    if (row.limit > problem.limit.most_for_plain && row.on_cpu != "neither") return row.limit;
  }
  return problem.limit.usual;
}

// The puzzle's own, unless plain needs a card for that; then the largest known one that it does
// not.
u64 limit_for_plain(const Problem& problem, const std::vector<Known>& known) {
  u64 quick = 0;
  for (const Known& row : known) {
    if (row.is_affordable(Algorithm::plain)) quick = row.limit;
    if (row.limit == problem.limit.usual) return quick;
  }
  return problem.limit.usual;
}

// Its tuned method is one too high at this limit, and right at all others.
Problem with_wrong_answer(Problem problem, u64 limit) {
  if (auto* shortcut = std::get_if<Shortcut>(&problem.tuned)) {
    shortcut->only_past_plain = false;
    shortcut->solve = [real = shortcut->solve, limit](Device& on, u64 at) {
      return real(on, at) + (at == limit ? 1 : 0);
    };
    return problem;
  }
  return with_planted_fault(problem, [](const Slice&, Tally& tally) {
    ++(tally.result.hits.empty() ? tally.result.total : tally.result.hits.back().score);
    ++tally.evidence.total;
  });
}

}  // namespace

TEST_CASE("tuned gives each known answer") {
  for_each_problem([](const Problem& problem, const std::vector<Known>& known) {
    check_rows(problem, known, Algorithm::tuned);
  });
}

TEST_CASE("plain gives each known answer, or refuses the limit") {
  for_each_problem([](const Problem& problem, const std::vector<Known>& known) {
    check_rows(problem, known, Algorithm::plain);
  });
}

TEST_CASE("a shortcut's audit accepts each known answer") {
  for_each_problem([](const Problem& problem, const std::vector<Known>& known) {
    for (const Known& row : known) {
      CAPTURE(row.limit);
      if (row.limit <= problem.limit.most) check_shortcut(problem, row.limit, row.answer);
    }
  });
}

TEST_CASE("at every small limit, both algorithms agree with the reference in full") {
  for_each_problem([](const Problem& problem, const std::vector<Known>& /*known*/) {
    for (u64 limit = problem.limit.least; limit <= min<u64>(problem.limit.usual, 101); ++limit) {
      CAPTURE(limit);
      const std::string answer = solve(problem, limit, Algorithm::tuned, Verify::full);
      REQUIRE(answer == solve(problem, limit, Algorithm::plain));
      check_shortcut(problem, limit, answer);
    }
  });
}

TEST_CASE("sampled runs pass, and say what they compared") {
  for_each_problem([](const Problem& problem, const std::vector<Known>& known) {
    check_sampled(problem.id, limit_past_plain(problem, known));
    check_sampled(problem.id, limit_for_plain(problem, known), Algorithm::plain);
  });
}

TEST_CASE("a wrong tuned answer is caught at both levels") {
  for_each_problem([](const Problem& problem, const std::vector<Known>& known) {
    const u64 small = max<u64>(problem.limit.least, min<u64>(problem.limit.usual / 2, 500));
    CHECK_CONTAINS(disagreement(with_wrong_answer(problem, small), small, Verify::full),
                   "the tuned solver has");
    // The audit must object to this very answer, not the comparison at small limits.
    const u64 large = limit_past_plain(problem, known);
    const std::string message =
        disagreement(with_wrong_answer(problem, large), large, Verify::sampled);
    CHECK_CONTAINS(message, "the reference");
    CHECK_FALSE(message.starts_with("at the limit"));
  });
}

TEST_CASE("a wrong value in plain is caught at both levels") {
  for_each_problem([](const Problem& problem, const std::vector<Known>& /*known*/) {
    const Problem faulty = with_planted_fault(problem, wrong_value_beyond(0), Algorithm::plain);
    const u64 limit = max<u64>(problem.limit.least, min<u64>(problem.limit.usual / 2, 500));
    for (const Verify verify : {Verify::full, Verify::sampled})
      CHECK_CONTAINS(disagreement(faulty, limit, verify, Algorithm::plain),
                     "first wrong candidate");
  });
}

TEST_CASE("a limit past plain's reach is refused, with the remedy") {
  for_each_problem([](const Problem& problem, const std::vector<Known>& /*known*/) {
    if (problem.limit.most_for_plain >= problem.limit.most) return;
    const auto refusal = [&](Algorithm algorithm, Verify verify) {
      return message_of<BadInput>(
          [&] { solve(problem, problem.limit.most_for_plain + 1, algorithm, verify); });
    };
    CHECK_CONTAINS(refusal(Algorithm::plain, Verify::off), "use --algorithm tuned");
    CHECK_CONTAINS(refusal(Algorithm::tuned, Verify::full), "use --verify sampled");
  });
}

TEST_CASE("a table's values agree with the reference, and are not all the same") {
  for_each_problem([](const Problem& problem, const std::vector<Known>& /*known*/) {
    const u64 numbers = min(problem.value.end, problem.value.exercise.limit.value_or(2000));
    const u64 limit = problem.has_value_per_number() ? numbers : 6;
    const std::vector<BigInt> values = table_values(problem, {1, limit});
    if (problem.has_value_per_number()) CHECK(values.size() == limit - 1);
    CHECK(std::set(values.begin(), values.end()).size() > 1);
  });
}

TEST_CASE("bench has a limit for plain") {
  for_each_problem([](const Problem& problem, const std::vector<Known>& /*known*/) {
    CHECK(bench_limits(problem).front() <= problem.limit.most_for_plain);
  });
}

}  // namespace euler::test
