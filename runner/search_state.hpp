// "Everything below the frontier is done, and this is the merged result."
#pragma once

#include "euler/model/solver.hpp"
#include "euler/runner/hit_log.hpp"
#include "euler/runner/options.hpp"

namespace euler {

// In the problem's own terms: free of device, algorithm and tuning.
struct SearchState {
  u64 frontier = 0;
  Result result{};
  // How the candidates below the frontier were verified; each is counted at one level or at none.
  u64 fully_compared = 0;
  u64 unverified = 0;
  Coverage audited{};

  // The hits that come before those of the result, if a long list has moved to disk.
  std::shared_ptr<HitLog> earlier{};

  // Adds the candidates from the frontier to `end`, once they have been checked at that level.
  void advance(const Goal& goal, u64 end, const Result& more, Verify level, const Coverage& audits);

  // Whether nothing is left to do in `candidates`.
  bool finished(const Goal& goal, Range candidates) const;

  // The level that is true of all candidates from `first` to the frontier.
  Verify level(u64 first) const;

  // Puts the hits of a list where the store wants them.
  void store_hits(const Goal& goal, HitStore store);

  // These cover the earlier hits too.
  u64 hit_count() const { return result.hits.size() + (earlier ? earlier->count() : 0); }
  u64 digest() const { return result.digest() + (earlier ? earlier->hash() : 0); }
  void for_each_hit(const HitSink& take) const;
};

}  // namespace euler
