// The three kinds of tuned method: Sliced, InParts and Shortcut.
#pragma once

#include <variant>

#include "euler/model/reference.hpp"

namespace euler {

class Device;
struct Problem;

using SolverFactory = std::function<std::unique_ptr<Solver>(Device& device, u64 limit)>;

// Finds what plain does in any part of the range.
struct Sliced {
  SolverFactory solver;
  bool needs_all_before = false;  // so that with --from, plain has to serve
};

// A search that a method asks for on its way to the result.
struct Stage {
  enum class Way : u8 {
    first,           // a total in parts
    second,          // the same again, from other terms
    one_by_one,      // a total as a usual search, by the algorithm and at the level of the run
    every_candidate  // the problem's own plain search
  };

  Range candidates;
  Way way = Way::first;
  u64 high_end = 0;  // times 2^64, this adds to their end

  static Stage up_to(u128 last, Way way) {
    return {{1, low_half(last + 1)}, way, high_half(last + 1)};
  }
  u128 last() const { return (u128{high_end} << 64 | candidates.end) - 1; }
};

// The runner's side of a Staged.
class Stages {
 public:
  virtual ~Stages() = default;

  virtual BigInt total(const Stage& stage) = 0;
  virtual Device& device() = 0;

  // What was asked of the run.
  bool is_plain = false;
  bool is_full = false;
  u64 seed = 0;
};

// Makes one number out of stages. Each has a frontier, and so progress, checkpoints and MPI. A
// resumed method starts again from its top, and what was saved comes back at once. So it must ask
// for the same stages each time, and do little else.
struct Staged {
  // The search of a stage, usually from search_of_parts().
  std::function<Problem(const Stage&)> cut;

  std::function<BigInt(Stages&, Range candidates)> solve;

  // What the audits of the slices leave to be done. It throws Disagreement.
  std::function<void(Stages&, Range candidates, const BigInt& total, Coverage&)> audit;

  // Begins, on other threads, what the audits will need. It is kept as long as the result is.
  std::function<std::shared_ptr<void>(Range candidates, int threads)> prepare{};

  bool has_second_total = false;
};

// For a total of which a piece of the range would cost as much as the whole. The work itself is cut
// into numbered parts, which the runner searches like candidates.
struct InParts {
  Sliced in_full;  // where every candidate is compared with the reference
  Staged parts;
};

// Goes straight from a limit to an answer, and has no candidates to slice or count. The runner
// compares it with the reference at small limits.
struct Shortcut {
  using Solve = std::function<BigInt(Device& device, u64 limit)>;
  using Audit = std::function<void(Device&, u64 limit, const BigInt& answer, Coverage&)>;

  Solve solve;

  // At level `sampled`, where the reference cannot redo the run. It throws Disagreement, and enters
  // what it checked in the coverage.
  Audit audit{};

  bool zero_is_an_answer = false;  // else 0 means that there is none

  // For a search that tells more than the answer, and so is the default as far as it reaches.
  bool only_past_plain = false;

  // For one that may take long: it stands in for the first two, with 1 to the limit as candidates.
  std::optional<Staged> staged{};
};

// Without one, plain serves.
using Method = std::variant<std::monostate, Sliced, InParts, Shortcut>;

// The method's part of that type, or null.
const Sliced* sliced_of(const Method& method);
const Staged* staged_of(const Method& method);

// The search whose candidates are the parts 0 to count - 1. Saved parts are taken up only under the
// same `plan`. A part has no reference, so the solver must have an audit of its own, and leave no
// digest. Its slice.watched begins at a number drawn from the seed.
Problem search_of_parts(std::string plan, u64 count, SolverFactory solver);

// A shortcut that needs no device.
struct OnHost {
  BigInt (*method)(u64 limit);

  BigInt operator()(Device& /*device*/, u64 limit) const { return method(limit); }
};

inline Shortcut::Solve on_host(BigInt (*method)(u64 limit)) { return OnHost{method}; }

// An audit in which the reference reaches the answer by a quick way of its own. `how` completes
// "recomputed by the reference, ...".
Shortcut::Audit recomputed_by(BigInt (*second_method)(u64 limit), const char* how);

// An audit in which the reference tests the answer and looks for a better one. `rivals` says what
// it tried, as a plural phrase.
Shortcut::Audit certified_by(Certificate (*certify)(u64 limit, const BigInt& answer),
                             const char* rivals);

}  // namespace euler
