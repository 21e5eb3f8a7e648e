// Everything the runner and the command line know about a problem.
#pragma once

#include <memory>

#include "euler/model/function.hpp"
#include "euler/model/method.hpp"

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

  // Of an answer that is one number; 0 for none.
  BigInt number() const { return BigInt::parse(text.value_or("0")).value(); }
};

// The total of a sum or count, the winning candidate, or the list of all hits.
Answer usual_answer(const Goal& goal, const Domain& domain, const Result& result);

// For Problem::answer. The score of the winner or the first hit, unless that is 0.
Answer first_score(const Result& result, u64 limit);

// Likewise: the scores of all hits, added up.
Answer sum_of_scores(const Result& result, u64 limit);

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
  u64 tables = 0;  // a hash of them, since they may come from a file; 0 for none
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
  std::string function_fingerprint{};   // of the function alone, if the first covers more
  std::string caveat{};                 // what agreement with its reference does not show
  std::string objection{};              // why it cannot be run as it stands, though it has a table

  // Such as "CPython 3.12", if that is the reference and finishes what the device cannot.
  std::string interpreter{};
  bool is_only_interpreted = false;   // for want of a compiler
  std::optional<u64> small_checks{};  // of a modular reference, once that has stood in for it
  std::string costliest{};            // the line that is likely to hold most of the function's time
};

struct Problem {
  struct Limit {
    std::string means{};  // a few words, such as "starts below"
    u64 usual = 1'000'000;
    u64 least = 0;
    u64 most = max_u64;
    u64 most_for_plain = max_u64;  // past it plain is hopeless, and is refused at once
    std::string why_fixed{};  // why a search cannot be extended to a larger limit; empty if it can

    // For a problem that is made for one limit past its usual range. It is run with max_u64.
    std::optional<BigInt> wide{};
    BigInt in_full(u64 limit) const { return wide.value_or(limit); }
  };

  // A candidate's value, as `table` prints it and `check` asks for it.
  struct Value {
    std::string name{};  // empty where the problem has no value per candidate

    // The n below which it is defined. Where candidates are tuples, the table is that of a limit,
    // and this is the largest.
    u64 end = max_u64;

    Exercise exercise{};
  };

  // Plain is the definition on every candidate.
  struct Plain {
    SolverFactory solver{};                  // replaces the usual one, unless it gives null
    std::function<double(u64 rank)> cost{};  // as Reference::cost, where plain is far the slower
  };

  std::string id;
  std::string title;
  std::string explanation{};  // the statement, the limit, the methods, the integer types
  std::string source{};       // the file that defines a built-in problem

  // The question.
  Limit limit{};
  Goal keep = Keep::sum;
  std::function<Answer(const Result&, u64 limit)> answer{};  // usual_answer if empty
  Value value{};
  Compiled compiled{};

  // For Keep::first_hit with an open range: about where the hit is expected, which decides the
  // verification level and the progress line. max_u64 if nobody knows.
  std::function<u64(u64 limit)> expected_end{};

  // The three ways to its answer.
  Reference reference{};  // if empty, the definition on big integers
  Plain plain{};
  Method tuned{};

  // Rough seconds that one CPU core needs for tuned with its audits, if that is known.
  std::function<double(u64 limit)> core_seconds{};

  std::optional<UserBuild> user{};

  bool has_tuned() const { return !std::holds_alternative<std::monostate>(tuned); }
  bool has_candidates() const { return !reference.of_limit; }

  // Whether the value is a function of one number, which is what `euler check` can judge.
  bool has_value_per_number() const {
    return !value.name.empty() && compiled.candidates(limit.usual).is_of_numbers();
  }
};

}  // namespace euler
