#include "euler/primes/checked_sum.hpp"

#include <future>

#include "euler/common/roots.hpp"
#include "euler/cpu_ref/sums/values.hpp"
#include "euler/host/interrupt.hpp"
#include "euler/model/auditor.hpp"
#include "euler/primes/logarithmic_integral.hpp"
#include "euler/primes/part_solver.hpp"

namespace euler {
namespace {

// A sum up to here is over in a moment, and so is the reference's.
constexpr u64 small_x = 1 << 16;

// Odd, so that no multiple of it wraps to 0, and unlike any difference between two values of a
// leaf.
constexpr u64 leaf_tag = 0x9'e377'9b97'f4a7;

// A theorem's promise: the sum lies within `error` of `value`.
struct Bounds {
  double value;
  double error;
};

// Domain: x >= 2.
Bounds proved_bounds(Summand summand, double x) {
  if (summand == Summand::prime) return {logarithmic_integral(x), prime_count_error(x)};
  // The sum is x pi(x) less the integral of pi. With li for pi that comes to li(x^2), and each of
  // the two parts errs by at most x times the error of li(x).
  if (summand == Summand::prime_value)
    return {logarithmic_integral(x * x), 2 * x * prime_count_error(x)};
  // 2 Phi(x) - 1 is the sum of mu(d) floor(x/d)^2. Dropping the floors changes it by at most
  // 2 x (ln x + 1), and letting d run on for ever by at most x.
  if (summand == Summand::totient) return {3 * x * x / (M_PI * M_PI), x * (std::log(x) + 2)};
  // Hurst computed every M(x) up to 1e16. Beyond it, Cohen, Dress and El Marraki proved this much.
  return {0, x <= 1e16 ? std::sqrt(x) : x / 4345};
}

BigInt total_of(Stages& stages, Summand summand, u64 x, Stage::Way way) {
  if (x <= small_x) return sum_up_to(stages.device(), summand, x);
  const Stage stage{positive_up_to(x), way};
  const SumPlan plan = plan_of(summand, stage);
  std::future<u128> tags =
      std::async(std::launch::async, tags_of_leaves, plan, stages.device().threads());
  // Each slice's total has wrapped on its own.
  const BigInt wrap = BigInt(1) << 128;
  const u128 tagged = to_u128((stages.total(stage) % wrap + wrap) % wrap);
  return plan.unwrapped(tagged - tags.get());
}

void audit(Stages& stages, Summand summand, Range candidates, const BigInt& total,
           Coverage& coverage) {
  const BigInt second = second_total(stages, summand, candidates.end - 1, coverage) -
                        second_total(stages, summand, candidates.begin - 1, coverage);
  require(total == second, "the total of ", candidates, ", ", total,
          ", does not follow from a second one and the reference's values, which make it ", second);

  // An error in the formula itself would be in both.
  const u64 least = summand <= Summand::prime_value ? 4 * small_x : small_x;
  const u64 x = min(candidates.end - 1, least + mul_high(scramble(stages.seed), least));
  const BigInt ours = sum_up_to(stages.device(), summand, x);
  const BigInt theirs = reference_total(summand, positive_up_to(x), stages.device().threads());
  require(ours == theirs, "at the limit ", x, " the tuned solver has ", ours, " and the reference ",
          theirs);
  coverage["totals at small limits compared with the reference"] += 1;
  if (candidates.end > 2) coverage["totals held to proved bounds"] += candidates.begin > 2 ? 2 : 1;
}

}  // namespace

SumPlan plan_of(Summand summand, const Stage& stage) {
  const bool is_second = stage.way == Stage::Way::second;
  SumPlan plan(summand, stage.candidates.end - 1, is_second ? 0.8 : 1);
  if (is_second && plan.is_of_primes()) plan.tag = leaf_tag;
  return plan;
}

Staged sum_in_parts(Summand summand) {
  return {.cut =
              [=](const Stage& stage) {
                const SumPlan plan = plan_of(summand, stage);
                return search_of_parts(plan.text(), plan.parts(), part_solver(plan));
              },
          .solve =
              [=](Stages& stages, Range candidates) {
                const BigInt all = first_total(stages, summand, candidates.end - 1);
                return all - first_total(stages, summand, candidates.begin - 1);
              },
          .audit = [=](Stages& stages, Range candidates, const BigInt& total,
                       Coverage& coverage) { audit(stages, summand, candidates, total, coverage); },
          .prepare =
              [=](Range candidates, int threads) {
                return candidates.end <= small_x
                           ? nullptr
                           : prepare_reference(plan_of(summand, {candidates}), threads);
              },
          .has_second_total = true};
}

BigInt first_total(Stages& stages, Summand summand, u64 x) {
  BigInt total = total_of(stages, summand, x, Stage::Way::first);
  const Bounds bounds = proved_bounds(summand, std::max(static_cast<double>(x), 2.0));
  constexpr double rounding = 1e-12;
  require(std::abs(static_cast<double>(static_cast<i128>(total.low_bits())) - bounds.value) <=
              bounds.error + rounding * bounds.value,
          "the total up to ", x, ", ", total, ", is outside its proved bounds");
  return total;
}

BigInt second_total(Stages& stages, Summand summand, u64 x, Coverage& coverage) {
  // The leaves divide x by primes up to cbrt(x), so this gap changes every such quotient. The
  // reference would take too long to factor so many numbers.
  const u64 gap =
      x <= small_x ? x : max<u64>(summand <= Summand::prime_value ? icbrt(x) : 0, 1 << 14);
  std::future<BigInt> rest =
      std::async(std::launch::async, reference_total, summand, positive_up_to(x).last(gap),
                 max(stages.device().threads() - 1, 1));
  if (gap > 0) coverage["numbers by which the reference joined the total to a second one"] += gap;
  const BigInt below = total_of(stages, summand, x - gap, Stage::Way::second);
  if (summand <= Summand::prime_value && x - gap > small_x)
    coverage["totals in which the reference accounted for every leaf"] += 1;
  return below + rest.get();
}

BigInt reference_total(Summand summand, Range numbers, int threads) {
  const auto outcomes = Array<decltype(&cpu_ref::prime_marks), 4>{
      cpu_ref::prime_marks, cpu_ref::prime_outcomes, cpu_ref::totient_outcomes,
      cpu_ref::moebius_outcomes}[static_cast<u8>(summand)];
  // A wider window would have the reference list millions of primes first.
  const u64 size = summand <= Summand::prime_value || numbers.end >> 40 == 0 ? 1 << 12 : 4;
  std::vector<BigInt> sums(ceil_div(numbers.size(), size));
  parallel_for(threads, sums.size(), [&](u64 i) {
    stop_if_interrupted();
    for (const Outcome& outcome : outcomes(numbers.piece(i, size), 0)) sums[i] += outcome.score;
  });
  BigInt total;
  for (const BigInt& sum : sums) total += sum;
  return total;
}

}  // namespace euler
