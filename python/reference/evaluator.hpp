// The reference for searches from Python: an interpreter of the IR as the front end gives it. It
// shares no arithmetic with the compiled code. See docs/internals/compiler.md.
#pragma once

#include <atomic>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "euler/model/candidates.hpp"

namespace euler::python {

struct Recomputed {
  BigInt value;
  u64 trace;
};

class Evaluator {
 public:
  // Takes what euler/emit/steps.py wrote.
  explicit Evaluator(std::string_view program);

  // One result for each candidate. There is nothing where Python would raise, where the IR gives
  // up, where the candidate needs more than a second or 128 MB, and once `stop` is true. Any number
  // of threads may call, without the GIL. Candidates that lie close together are quicker.
  std::vector<std::optional<Recomputed>> run(std::span<const Candidate> candidates,
                                             const std::atomic<bool>& stop) const;

 private:
  struct Program;
  std::shared_ptr<const Program> program_;
};

}  // namespace euler::python
