// A sublinear sum as the runner takes it: in parts, and then again from other terms.
#pragma once

#include "euler/engines/sums/plan.hpp"
#include "euler/model/problem.hpp"

namespace euler {

SumPlan plan_of(Summand summand, const Stage& stage);

Staged sum_in_parts(Summand summand);

// The same for one x past 2^64, whatever candidates it is given.
Staged wide_sum_in_parts(Summand summand, u128 x);

// The sum up to x. Throws Disagreement if it is outside the bounds that a theorem gives.
BigInt first_total(Stages& stages, Summand summand, u128 x);

// The same from other terms: a second total a little below x, which the reference takes the rest
// of the way.
BigInt second_total(Stages& stages, Summand summand, u128 x, Coverage& coverage);

// What both totals take of one CPU core, as measured on an EPYC.
double core_seconds_of_sum(Summand summand, double x);

// By the reference. Any 64-bit numbers will do, if they are few.
BigInt reference_total(Summand summand, Range numbers, int threads);

// The same for `count` numbers up to any `last`.
BigInt reference_total(Summand summand, u128 last, u64 count, int threads);

}  // namespace euler
