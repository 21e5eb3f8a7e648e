// Compares one window of a real launch with the function's quick reference. It touches neither the
// device nor an interpreter, so it can run on other threads while the search goes on.
#pragma once

#include "euler/engines/plain/folded.hpp"
#include "euler/model/function.hpp"

namespace euler {

// What the device made of some ranks.
struct SeenWindow {
  Range ranks;
  Folded traced{};  // each candidate is an entry, with its trace for a score
  Folded alone{};   // by the real code, as if they were the whole search

  // Of the real launch, if it watched this window: its summary, and the ranks that it left.
  std::optional<Summary> summary{};
  std::vector<u64> left{};
};

struct CheckedWindow {
  Range ranks;
  u64 compared = 0;
  std::optional<Result> result{};  // if the reference could follow every candidate
  std::vector<Entry> doubtful{};   // a few that the device finished and the reference could not
  double seconds = 0;
};

// What the device made of one candidate, as far as that is known.
struct WindowSample {
  u64 rank;
  std::optional<u64> trace{};
  std::optional<u128> score{};  // modulo 2^128
  std::vector<u32> branches{};  // of which it is the example
};

struct WindowCheck {
  QuickReference reference;
  Domain domain;
  Goal goal;
  int threads;

  // Throws Disagreement. It gives up on the rest of the window once `stop` is true.
  CheckedWindow operator()(SeenWindow window, const std::atomic<bool>& stop) const;

  // Throws Disagreement. Returns how many the reference could follow.
  u64 compare(const std::vector<WindowSample>& samples) const;
};

// Throws Disagreement unless they are equal. `who` is the side that is believed.
void require_same_trace(const Domain& domain, u64 rank, u64 solvers, u64 theirs, const char* who);
void require_same_score(const Domain& domain, u64 rank, u128 solvers, const BigInt& theirs);

}  // namespace euler
