#include "euler/primes/checked_sum.hpp"

#include <future>
#include <numeric>

#include "euler/common/arithmetic.hpp"
#include "euler/common/roots.hpp"
#include "euler/cpu_ref/sieve.hpp"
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

BigInt whole_number(double x) {
  const int shift = std::max(std::ilogb(std::abs(x) + 1) - 62, 0);
  return BigInt(static_cast<i64>(std::ldexp(x, -shift))) << shift;
}

BigInt total_of(Stages& stages, Summand summand, u128 x, Stage::Way way) {
  if (x <= small_x) return sum_up_to(stages.device(), summand, low_half(x));
  const Stage stage = Stage::up_to(x, way);
  const SumPlan plan = plan_of(summand, stage);
  std::future<u128> tags =
      std::async(std::launch::async, tags_of_leaves, plan, stages.device().threads());
  // The total has wrapped. But its bounds are far closer together than 2^64, or 2^128 if that is
  // where it wraps, so they tell how often.
  const BigInt estimate = whole_number(proved_bounds(summand, static_cast<double>(x)).value);
  const BigInt excess = stages.total(stage) - estimate;
  return estimate + plan.unwrapped(to_u128(excess & max_u128) - tags.get());
}

void compare_totals(const std::string& what, const BigInt& total, const BigInt& second) {
  require(total == second, "the total ", what, ", ", total,
          ", does not follow from a second one and the reference's values, which make it ", second);
}

std::shared_ptr<void> prepare(Summand summand, u128 x, int threads) {
  if (x < small_x) return nullptr;
  return prepare_reference(plan_of(summand, Stage::up_to(x, Stage::Way::first)), threads);
}

void audit(Stages& stages, Summand summand, Range candidates, const BigInt& total,
           Coverage& coverage) {
  const BigInt second = second_total(stages, summand, candidates.end - 1, coverage) -
                        second_total(stages, summand, candidates.begin - 1, coverage);
  compare_totals(text("of ", candidates), total, second);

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
  SumPlan plan(summand, stage.last(), is_second ? 0.8 : 1);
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
          .prepare = [=](Range candidates,
                         int threads) { return prepare(summand, candidates.end - 1, threads); },
          .has_second_total = true};
}

Staged wide_sum_in_parts(Summand summand, u128 x) {
  Staged method = sum_in_parts(summand);
  method.solve = [=](Stages& stages, Range) { return first_total(stages, summand, x); };
  method.audit = [=](Stages& stages, Range, const BigInt& total, Coverage& coverage) {
    compare_totals(text("up to ", x), total, second_total(stages, summand, x, coverage));
    coverage["totals held to proved bounds"] += 1;
  };
  method.prepare = [=](Range, int threads) { return prepare(summand, x, threads); };
  return method;
}

BigInt first_total(Stages& stages, Summand summand, u128 x) {
  BigInt total = total_of(stages, summand, x, Stage::Way::first);
  const Bounds bounds = proved_bounds(summand, std::max(static_cast<double>(x), 2.0));
  constexpr double rounding = 1e-12;
  require(abs(total - whole_number(bounds.value)) <=
              whole_number(bounds.error + rounding * bounds.value + 2),
          "the total up to ", x, ", ", total, ", is outside its proved bounds");
  return total;
}

BigInt second_total(Stages& stages, Summand summand, u128 x, Coverage& coverage) {
  // The leaves divide x by primes up to cbrt(x), so this gap changes every such quotient. The
  // reference would take too long to factor so many numbers.
  const u64 gap = x <= small_x
                      ? low_half(x)
                      : max<u64>(summand <= Summand::prime_value ? icbrt_104_bits(x) : 0, 1 << 14);
  std::future<BigInt> rest =
      std::async(std::launch::async, [=, threads = stages.device().threads()] {
        return reference_total(summand, x, gap, max(threads / 2, 1));  // audits need the others
      });
  if (gap > 0) coverage["numbers by which the reference joined the total to a second one"] += gap;
  const BigInt below = total_of(stages, summand, x - gap, Stage::Way::second);
  if (summand <= Summand::prime_value && x - gap > small_x)
    coverage["totals in which the reference accounted for every leaf"] += 1;
  return below + rest.get();
}

double core_seconds_of_sum(Summand summand, double x) {
  return Array<double, 4>{2e-10, 6e-10, 1.4e-8, 1.2e-8}[static_cast<u8>(summand)] *
         std::cbrt(x * x);
}

BigInt reference_total(Summand summand, Range numbers, int threads) {
  // A wider window would have the reference list millions of primes first.
  const u64 size = summand <= Summand::prime_value ? 1 << 14 : numbers.end >> 40 == 0 ? 1 << 12 : 4;
  std::vector<BigInt> sums(ceil_div(numbers.size(), size));
  parallel_for(threads, sums.size(), [&](u64 i) {
    stop_if_interrupted();
    const Range piece = numbers.piece(i, size);
    const auto sum_of = [](const auto& all) {
      return std::accumulate(all.begin(), all.end(), i128{0});
    };
    sums[i] = summand == Summand::prime         ? cpu_ref::primes_in(piece).size()
              : summand == Summand::prime_value ? sum_of(cpu_ref::primes_in(piece))
              : summand == Summand::totient     ? sum_of(cpu_ref::totients(piece))
                                                : sum_of(cpu_ref::moebius_values(piece));
  });
  return std::accumulate(sums.begin(), sums.end(), BigInt());
}

BigInt reference_total(Summand summand, u128 last, u64 count, int threads) {
  if (last < max_u64)
    return reference_total(summand, positive_up_to(low_half(last)).last(count), threads);
  const u64 size = summand <= Summand::prime_value ? 1 << 15 : 4;
  std::vector<BigInt> sums(ceil_div(count, size));
  parallel_for(threads, sums.size(), [&](u64 i) {
    stop_if_interrupted();
    const Range piece = Range{0, count}.piece(i, size);
    const u128 first = last + 1 - count + piece.begin;
    sums[i] = summand == Summand::totient ? cpu_ref::wide_totients(first, piece.size())
              : summand == Summand::moebius
                  ? cpu_ref::wide_moebius(first, piece.size())
                  : cpu_ref::wide_primes(first, piece.size(), summand == Summand::prime_value);
  });
  return std::accumulate(sums.begin(), sums.end(), BigInt());
}

}  // namespace euler
