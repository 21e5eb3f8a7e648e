// What one team does for the hard leaves of its segment; see hard_leaves.hpp. Include this from .cu
// files only.
#pragma once

#include "euler/engines/sums/strike_list.hpp"

namespace euler::detail {

// What a stretch of numbers reports about one prime.
template <class Amount>
struct Account {
  Amount weight;  // of its numbers with no prime factor below p
  u64 owed;       // how many times its leaves count the weight of all earlier ones; signed
};

// Adds an account to the one of all that precedes it, and returns what it was owed.
template <class Sum, class Amount>
EULER_HD Sum settle(Account<Sum>& earlier, const Account<Amount>& next) {
  const Sum payment = static_cast<Sum>(static_cast<i64>(next.owed)) * earlier.weight;
  earlier = {earlier.weight + next.weight, earlier.owed + next.owed};
  return payment;
}

template <class Weight>
struct SieveLeaves {
  using Sum = typename Weight::Sum;

  static constexpr u32 steps_at_once = StrikeList::longest_run;

  // The start of a team's memory. The segment follows.
  struct alignas(16) Board {
    StrikeList strikes;
    PrimeStep steps[steps_at_once];
    u64 lost;    // the weight that those steps have struck
    u32 leaves;  // of theirs, roughly
  };

  PrimeTables<Weight> tables;
  const Divisor* primes;  // from 17 on
  u32 prime_count;
  u32 most_places_by_words;  // of a segment that leaves room for running sums over its words
  const u64* edges;          // of the segments
  Account<u64>* ledger;      // by segment and then by prime
  Sum* sums;

  EULER_HD void operator()(Team team, u64 segment) const {
    const Range numbers{edges[segment], edges[segment + 1]};
    Board& board = *team.memory<Board>();
    const Unstruck<Weight> survivors(team, &board + 1, tables.wheel, numbers);
    u64 weight =
        tables.wheel.weight_up_to(numbers.end - 1) - tables.wheel.weight_up_to(numbers.begin - 1);
    Sum sum = 0;
    for (u32 first = 0; first < prime_count; first += steps_at_once) {
      const u32 count = min(prime_count - first, steps_at_once);
      Account<u64>* accounts = ledger + segment * prime_count + first;
      if (team.rank() == 0) board.leaves = 0;
      team.sync();
      for (u32 i = team.rank(); i < count; i += team.size()) {
        const PrimeStep step = board.steps[i] = prepare(primes[first + i], numbers);
        accounts[i].owed = 0;
        if (step.first_leaf < step.end_of_leaves)
          Team::add(&board.leaves, min(step.end_of_leaves - step.first_leaf, 1U << 20));
      }
      team.sync();
      const u32 length = run_length(team, survivors.places() / board.steps[0].p, board.leaves);
      for (u32 i = 0; i < count; i += length)
        sum += do_run(team, survivors, board.steps + i, min(length, count - i), accounts + i);
      weight = enter_weights(team, survivors, count, accounts, weight);
    }
    sum = team.sum(sum);
    if (team.rank() == 0) sums[segment] = sum;
  }

  EULER_HD PrimeStep prepare(Divisor divisor, Range numbers) const {
    const u64 p = divisor.prime;
    const u64 last = p * p > tables.z ? tables.y : tables.z;
    const Range leaves = tables.cofactors_in(
        max(max(divisor.into(tables.z), p), tables.x.over(p * numbers.end, last)),
        tables.x.over(p * max(p * p, numbers.begin), last));
    const u64 gap = (divisor.into(numbers.begin - 1) + 1) * p - numbers.begin;
    return {static_cast<u32>(p),
            static_cast<u32>(gap % 2 == 0 ? gap : gap + p) / 2,
            static_cast<u32>(leaves.begin),
            static_cast<u32>(leaves.end),
            {}};
  }

  // How many primes to strike at once, if each has about so many multiples. One of those in six is
  // still unstruck, and each leaf of the run has to look through them all.
  EULER_HD static u32 run_length(Team team, u32 multiples, u32 leaves) {
    constexpr u32 most_entries_for_each_step = 160;
    const u32 entries = multiples / 6 + 1;
    const auto rounds = [&](u32 length) { return leaves / (steps_at_once / length) / team.size(); };
    u32 length = steps_at_once;
    while (length > 4 && (10 * length * entries > 7 * StrikeList::capacity || rounds(length) > 0))
      length /= 2;
    const bool repays =
        team.size() > 1 && entries * (rounds(length) + 1) < most_entries_for_each_step;
    return repays && rounds(length) < 2 ? length : 1;
  }

  EULER_HD Sum do_run(Team team, const Unstruck<Weight>& survivors, PrimeStep* steps, u32 count,
                      Account<u64>* accounts) const {
    StrikeList& strikes = team.memory<Board>()->strikes;
    Sum sum = 0;
    if (count == 1 || !strikes.strike(team, survivors, steps, count)) {
      for (u32 i = 0; i < count; ++i) sum += do_step(team, survivors, steps[i], accounts[i]);
      return sum;
    }
    survivors.accumulate();
    team.sync();
    StrikeList::for_each_lane(team, count, [&](u32 i, u32 lane, u32 lanes) {
      sum += answer_leaves<true>(steps[i], lane, lanes, accounts[i], [&](u64 v) {
        const u32 place = survivors.place_of(v);
        return survivors.weight_up_to(place) + survivors.weight_of(strikes.struck_from(i, place));
      });
    });
    team.sync();
    return sum;
  }

  EULER_HD Sum do_step(Team team, const Unstruck<Weight>& survivors, PrimeStep& step,
                       Account<u64>& account) const {
    Sum sum = 0;
    if (const u32 leaves = step.end_of_leaves - step.first_leaf; leaves > 0) {
      const bool by_words =
          leaves > survivors.places() / 512 && survivors.places() <= most_places_by_words;
      if (by_words) survivors.accumulate_words();
      survivors.accumulate();
      team.sync();
      if (by_words) {
        sum = answer_leaves(step, team.rank(), team.size(), account, [survivors](u64 v) {
          return survivors.template weight_up_to<true>(survivors.place_of(v));
        });
      } else {
        sum = answer_leaves(step, team.rank(), team.size(), account, [survivors](u64 v) {
          return survivors.weight_up_to(survivors.place_of(v));
        });
      }
      team.sync();
    }
    survivors.strike(step.p, step.start, step.loss);
    team.sync();
    return sum;
  }

  template <bool IsOfRun = false, class WeightUpTo>
  EULER_HD Sum answer_leaves(const PrimeStep& step, u32 lane, u32 lanes, Account<u64>& account,
                             const WeightUpTo& weight_up_to) const {
    const u32 p = step.p;
    Sum sum = 0;
    u64 owed = 0;
    for_each_cofactor<IsOfRun>(tables.cofactors, {step.first_leaf + lane, step.end_of_leaves},
                               lanes, p, [&](u32 m, int mu) {
                                 const i64 factor = -mu * static_cast<i64>(Weight::of(m));
                                 sum += static_cast<Sum>(factor) *
                                        weight_up_to(tables.x.over(u64{p} * m));
                                 owed += factor;
                               });
    if (owed != 0) atomic_add(&account.owed, owed);
    return (sum + static_cast<Sum>(static_cast<i64>(owed)) * tables.tag) * Weight::of(p);
  }

  // `weight` is that of the survivors before these steps. Returns the same after them.
  EULER_HD static u64 enter_weights(Team team, const Unstruck<Weight>& survivors, u32 count,
                                    Account<u64>* accounts, u64 weight) {
    Board& board = *team.memory<Board>();
    const u32 share = (count + team.size() - 1) / team.size();
    const u32 begin = share * team.rank();
    const u32 end = min(count, begin + share);
    u64 lost = 0;
    for (u32 i = begin; i < end; ++i) lost += survivors.weight_of(board.steps[i].loss);
    lost = team.sum_of_lower_ranks(lost);
    for (u32 i = begin; i < end; ++i) {
      accounts[i].weight = weight - lost;
      lost += survivors.weight_of(board.steps[i].loss);
    }
    if (team.rank() == team.size() - 1) board.lost = lost;
    team.sync();
    return weight - board.lost;
  }
};

}  // namespace euler::detail
