// What a run of large primes strikes from a segment. Include this from .cu files only.
//
// A large prime strikes too few numbers to occupy a team, which would spend its time waiting for
// the next prime. So a run of them is struck at once, and this list remembers who struck what.
#pragma once

#include "euler/engines/sums/survivors.hpp"

namespace euler::detail {

// A prime's work in a segment. The divisions for many of these are done side by side.
struct PrimeStep {
  u32 p;
  u32 start;
  u32 first_leaf;  // places among the cofactors
  u32 end_of_leaves;
  Loss loss;
};

// It lies in a team's memory. Every thread of the team must call strike().
class StrikeList {
 public:
  static constexpr u32 capacity = 768;
  static constexpr u32 longest_run = 128;

  // Strikes these primes, and enters their losses. False if the list has no room for them; then
  // nothing has changed. The team must sync afterwards.
  template <class Weight>
  EULER_HD bool strike(Team team, const Unstruck<Weight>& survivors, PrimeStep* steps, u32 count) {
    if (team.rank() == 0) count_ = clash_count_ = 0;
    team.sync();
    for_each_lane(team, count, [&](u32 step, u32 lane, u32 lanes) {
      const u32 p = steps[step].p;
      for (u32 i = steps[step].start + lane * p; i < survivors.places(); i += lanes * p) {
        if (!survivors.has(i)) continue;
        if (const u32 k = Team::add(&count_, 1); k < capacity) entries_[k] = i * longest_run + step;
      }
    });
    team.sync();
    if (count_ > capacity) return false;

    // Now and then two primes of the run divide one number. Whichever comes first keeps its entry,
    // and then hands it to the smallest.
    for (u32 k = team.rank(); k < count_; k += team.size()) {
      if (survivors.strike(entries_[k] / longest_run) != 0) continue;
      entries_[k] |= dropped;
      clashes_[Team::add(&clash_count_, 1)] = static_cast<u16>(k);
    }
    team.sync();
    for (u32 k = team.rank(); k < count_; k += team.size()) {
      u32 entry = entries_[k];
      if (entry >= dropped) continue;
      for (u32 i = 0; i < clash_count_; ++i) {
        const u32 rival = entries_[clashes_[i]] - dropped;
        if (rival / longest_run == entry / longest_run) entries_[k] = entry = min(entry, rival);
      }
      Loss& loss = steps[entry % longest_run].loss;
      Team::add(&loss.count, 1);
      if (Weight::needs_places) Team::add(&loss.places, entry / longest_run);
    }
    return true;
  }

  // What this step and the later ones have struck, up to and including a place.
  EULER_HD Loss struck_from(u32 step, u32 last_place) const {
    const u32 end = (last_place + 1) * longest_run;
    Loss loss{};
    for (u32 k = 0, count = count_; k < count; ++k) {
      const u32 entry = entries_[k];
      const bool counts = entry < end && entry % longest_run >= step;
      loss.count += counts ? 1 : 0;
      loss.places += counts ? entry / longest_run : 0;
    }
    return loss;
  }

  // Shares the team out among the steps: each gets work(step, lane, lanes) for all its lanes.
  template <class Work>
  EULER_HD static void for_each_lane(Team team, u32 steps, const Work& work) {
    const u32 lanes = max(team.size() / steps, 1U);
    for (u32 i = team.rank(); i < steps * lanes; i += team.size())
      work(i / lanes, i % lanes, lanes);
  }

 private:
  static constexpr u32 dropped = u32{1} << 31;

  u32 entries_[capacity];  // the place, times longest_run, plus the step
  u16 clashes_[capacity];  // which entries were dropped
  u32 count_;
  u32 clash_count_;
};

}  // namespace euler::detail
