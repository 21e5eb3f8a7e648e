// What one team does for the hard leaves of its segment; see hard_leaves.hpp. Include this from .cu
// files only.
#pragma once

#include "euler/common/quotient.hpp"
#include "euler/engines/sums/survivors.hpp"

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

  // A prime's work in a segment. The divisions for many of these are done side by side.
  struct Step {
    u64 x_over_p;
    u32 p;
    u32 start;
    u32 first_leaf;  // places among the cofactors
    u32 end_of_leaves;
    Loss loss;
  };
  static constexpr u32 steps_at_once = 128;

  PrimeTables<Weight> tables;
  const Divisor* primes;  // from 17 on
  u32 prime_count;
  const u64* edges;      // of the segments
  Account<u64>* ledger;  // by segment and then by prime
  Sum* sums;

  EULER_HD Step prepare(u64 p, Range numbers) const {
    const u64 x_over_p = tables.x / p;
    const Range leaves = tables.cofactors_in(
        max(max(tables.z / p, p), x_over_p / numbers.end),
        min(p * p > tables.z ? tables.y : tables.z, x_over_p / max(p * p, numbers.begin)));
    const u64 gap = p - 1 - (numbers.begin - 1) % p;
    return {x_over_p,
            static_cast<u32>(p),
            static_cast<u32>(gap % 2 == 0 ? gap : gap + p) / 2,
            static_cast<u32>(leaves.begin),
            static_cast<u32>(leaves.end),
            {}};
  }

  EULER_HD void operator()(Team team, u64 segment) const {
    const Range numbers{edges[segment], edges[segment + 1]};
    Step* steps = team.memory<Step>();
    const Unstruck<Weight> survivors(team, steps + steps_at_once, tables.wheel, numbers);
    u64 weight =
        tables.wheel.weight_up_to(numbers.end - 1) - tables.wheel.weight_up_to(numbers.begin - 1);
    Sum sum = 0;
    for (u32 first = 0; first < prime_count; first += steps_at_once) {
      const u32 count = min(prime_count - first, steps_at_once);
      Account<u64>* accounts = ledger + segment * prime_count + first;
      for (u32 i = team.rank(); i < count; i += team.size()) {
        steps[i] = prepare(primes[first + i].prime, numbers);
        accounts[i].owed = 0;
      }
      team.sync();
      for (u32 i = 0; i < count; ++i) {
        Step& step = steps[i];
        if (step.first_leaf < step.end_of_leaves) {
          survivors.accumulate();
          team.sync();
          sum += answer_leaves(team, survivors, step, accounts[i]);
          team.sync();
        }
        survivors.strike(step.p, step.start, step.loss);
        team.sync();
        if (team.rank() != team.size() - 1) continue;  // the thread with the fewest strikes
        accounts[i].weight = weight;
        weight -= Weight::of_set(step.loss.count, step.loss.places, numbers.begin);
      }
      team.sync();
    }
    sum = team.sum(sum);
    if (team.rank() == 0) sums[segment] = sum;
  }

  EULER_HD Sum answer_leaves(Team team, const Unstruck<Weight>& survivors, const Step& step,
                             Account<u64>& account) const {
    const u64 x_over_p = step.x_over_p;
    const u32 p = step.p;
    Sum sum = 0;
    u64 owed = 0;
    for (u32 i = step.first_leaf + team.rank(), end = step.end_of_leaves; i < end;
         i += team.size()) {
      const Cofactor cofactor = tables.cofactors[i];
      const i64 factor =
          -cofactor.mu_beyond(static_cast<i32>(p)) * static_cast<i64>(Weight::of(cofactor.m));
      if (factor == 0) continue;
      sum += static_cast<Sum>(factor) *
             (survivors.weight_up_to(quotient(x_over_p, cofactor.m)) + tables.tag);
      owed += factor;
    }
    if (owed != 0) atomic_add(&account.owed, owed);
    return sum * Weight::of(p);
  }
};

}  // namespace euler::detail
