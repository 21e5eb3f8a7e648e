// The one interface of the three ways to an answer: reference, plain and tuned.
#pragma once

#include <cmath>
#include <exception>
#include <map>
#include <string>

#include "euler/model/result.hpp"

namespace euler {

class Auditor;

// What was checked, as a plural phrase for the report, and how many: {"hits recomputed", 12}.
using Coverage = std::map<std::string, u64>;

// A piece of a search, by the ranks of its candidates.
struct Slice {
  Range range;
  Range watched{};       // the part of the range whose values go into Tally::digest
  bool audited = false;  // whether an audit will want evidence

  // The essentials of the merged result of all candidates below `frontier`. The frontier is
  // range.begin, or less while other ranks are still at work on the slices in between.
  Result before{};
  u64 frontier = 0;

  double aimed_seconds = HUGE_VAL;  // a solver that would take many times as long may throw:
};

// The runner then asks for the part before `end` alone, which is not empty.
struct SliceTooLong : std::exception {
  explicit SliceTooLong(u64 earlier_end) : end(earlier_end) {}

  u64 end;
};

class Solver {
 public:
  virtual ~Solver() = default;

  // Must work for any part of the problem's range: audits and narrowing ask for small ones. Hits
  // that `before` already beats may be left out.
  virtual Tally search(const Slice& slice) = 0;

  // A slice of fewer ranks than this, from `begin` on, would take just as long. max_u64 where a
  // part costs as much as the whole; the runner then asks for everything at once.
  virtual u64 least_slice(u64 /*begin*/) const { return 1; }

  // For work that comes in clumps: a slice of more ranks than this might take far too long.
  virtual u64 most_slice(u64 /*begin*/) const { return max_u64; }

  // Runs after search() at level `sampled`. The runner has by then compared the digest, if there is
  // one, and had the reference recompute the hits. The default, for a solver without a digest,
  // solves the watched window again and compares that.
  virtual void audit(Auditor& auditor, const Slice& slice, const Tally& tally);
};

}  // namespace euler
