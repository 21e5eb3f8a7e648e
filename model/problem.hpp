// Everything the runner and the command line know about a problem.
#pragma once

#include <memory>

#include "euler/model/function.hpp"
#include "euler/model/reference.hpp"

namespace euler {

struct Answer {
  // One more fact about the answer, such as {"steps", 685}.
  struct Detail {
    std::string name;
    BigInt value;
    bool may_pass_2_53 = false;  // JSON then gets a string
  };

  std::optional<std::string> text;  // none where the search has no winner
  std::vector<Detail> details{};
};

// The total of a sum or count, the winning candidate, or the list of all hits.
Answer usual_answer(const Goal& goal, const Domain& domain, const Result& result);

// For Problem::answer. The score of the winner or the first hit, unless that is 0.
Answer first_score(const Result& result, u64 limit);

// Likewise: the scores of all hits, added up.
Answer sum_of_scores(const Result& result, u64 limit);

using SolverFactory = std::function<std::unique_ptr<Solver>(Device& device, u64 limit)>;

// The second, simpler kind of method: an answer from a limit, with no candidates to slice or count.
// An answer of 0 means that there is none, unless `zero_is_an_answer`.
struct Shortcut {
  using Method = std::function<BigInt(Device& device, u64 limit)>;
  using Audit = std::function<void(Device&, u64 limit, const BigInt& answer,
                                   std::map<std::string, u64>& coverage)>;

  Method tuned;

  // At level `sampled`, where the reference cannot redo the run. It throws Disagreement, and enters
  // what it checked in the coverage. The runner also compares both sides at small limits.
  Audit audit{};

  bool zero_is_an_answer = false;

  // For a search that tells more than the answer, and so is the default as far as it reaches.
  bool only_past_plain = false;

  // Only for a problem that has no definition. Its plain method is that of Problem::in_parts.
  std::function<BigInt(u64 limit, int threads)> reference{};
  std::function<double(u64 limit)> reference_seconds{};  // roughly, on one core
};

// An input at which kernels that were right so far tend to fail.
struct Edge {
  u64 input;
  std::string what;       // completes "fails at N, ..."
  std::string pitfall{};  // the lesson on that failure, if there is one
};

// What `euler check` asks of a user's kernel.
struct Exercise {
  std::optional<u64> limit{};  // below which it tries every input
  std::vector<Edge> edges{};
  std::optional<u64> inputs_end{};  // of the puzzle, where that is not its limit
};

// What a definition turned out to depend on, once it was set up.
struct Dependencies {
  Settings parameters{};  // all that it has, with the values in force
  bool reads_limit = false;
};

// The part of a problem that comes from its definition; see engines/plain/definition.hpp.
struct Compiled {
  std::function<Domain(const Question&)> candidates = [](const Question& question) {
    return Domain{.ranks = positive_below(question.limit)};
  };
  std::function<std::shared_ptr<const Function>(Device&, const Question&)> function{};
  std::function<Dependencies(const Question&)> dependencies{};  // empty if it has no parameters
  bool has_score = false;
};

// Marks a user's search. The built-in problems have none, since their definitions never change.
struct UserBuild {
  std::string fingerprint{};            // of the source; a checkpoint with another is refused
  std::string version_2_fingerprint{};  // what a version 2 file has in its place; empty if unknown
  std::string caveat{};                 // what agreement with its reference does not show
  std::string objection{};              // why it cannot be run as it stands, though it has a table

  // Such as "CPython 3.12", if that is the reference and finishes what outgrows 128 bits.
  std::string interpreter{};
  bool is_only_interpreted = false;  // for want of a compiler
};

struct InParts;

struct Problem {
  std::string id;
  std::string title;
  std::string limit_means{};  // a few words, such as "starts below"
  std::string explanation{};  // the statement, the limit, the methods, the integer types
  u64 default_limit = 1'000'000;
  u64 min_limit = 0;
  u64 max_limit = max_u64;
  u64 max_plain_limit = max_u64;  // past it plain is hopeless, and is refused at once

  Goal keep = Keep::sum;
  std::function<Answer(const Result&, u64 limit)> answer{};  // usual_answer if empty

  // For Keep::first_hit with an open range: about where the hit is expected, which decides the
  // verification level and the progress line. max_u64 if nobody knows.
  std::function<u64(u64 limit)> expected_end{};

  // Why a finished search cannot be extended to a larger limit. Empty if it can.
  std::string depends_on_limit{};

  // What `table` and `check` call a candidate's value, and the n below which it is defined.
  // The name is empty where the problem has no value per candidate. Where candidates are tuples,
  // the table is that of a limit, and this is the largest.
  std::string value_name{};
  u64 table_end = max_u64;
  Exercise exercise{};

  // Plain is the definition on every candidate. Tuned is one of these two, or else plain.
  SolverFactory tuned{};
  std::optional<Shortcut> shortcut{};
  std::shared_ptr<const InParts> in_parts{};  // beside either, if it is long and cannot be sliced
  bool tuned_needs_all_before = false;        // so that with --from, plain has to serve

  Reference reference{};  // if empty, the definition on big integers

  // Rough seconds that one core needs for the reference at this rank. If empty, it is measured.
  std::function<double(u64 rank)> reference_cost{};

  // The same for plain, where that is far slower than the reference.
  std::function<double(u64 rank)> plain_cost{};

  Compiled compiled{};
  SolverFactory plain{};  // replaces the usual plain solver
  std::string source{};   // the file that defines a built-in problem
  std::optional<UserBuild> user{};

  bool has_tuned() const { return tuned || shortcut; }

  // Whether the value is a function of one number, which is what `euler check` can judge.
  bool has_value_per_number() const {
    return !value_name.empty() && compiled.candidates(default_limit).is_of_numbers();
  }
};

}  // namespace euler
