// The k-th prime: count the primes up to a guess, and sieve the rest of the way.
#include "euler/cpu_ref/sums/values.hpp"
#include "euler/engines/sieve/sieve.hpp"
#include "euler/engines/sums/sublinear.hpp"
#include "euler/model/auditor.hpp"
#include "euler/primes/checked_sum.hpp"
#include "euler/primes/functions.hpp"
#include "euler/primes/logarithmic_integral.hpp"
#include "euler/primes/wide_walk.hpp"

namespace euler {
namespace {

// The x near the k-th prime, by Newton's method. li counts prime squares and cubes too, by a half
// and a third, and its slope is 1 / ln x.
u128 likely_place(u128 k) {
  constexpr double lowest = 8;
  double x = lowest;
  for (int step = 0; step < 30; ++step) {
    const double count = logarithmic_integral(x) - logarithmic_integral(std::sqrt(x)) / 2 -
                         logarithmic_integral(std::cbrt(x)) / 3;
    x = std::fmax(lowest, x + (static_cast<double>(k) - count) * std::log(x));
  }
  // The last bits differ between machines, and saved parts serve only the very same x.
  const int unsure_bits = max(bit_length(static_cast<u128>(x)) - 38, 0);
  return static_cast<u128>(x) >> unsure_bits << unsure_bits;
}

// From x, up to which there are `count` primes.
u64 walk_to_prime(Device& device, u64 k, u64 x, u64 count) {
  // A window that most likely holds this many primes.
  const auto width = [mean_gap = std::log(static_cast<double>(x))](u64 primes) {
    return static_cast<u64>(std::fmin(mean_gap * (1.02 * static_cast<double>(primes) + 8), 1e8));
  };
  PrimeSieve sieve(device);
  while (true) {
    const bool upwards = count < k;
    const Range window = upwards ? Range{x + 1, max_u64}.first(width(k - count))
                                 : Range{1, x + 1}.last(width(count - k));
    sieve.sieve(window);
    const Buffer<u64>& primes = sieve.list();
    const u64 found = sieve.count_below(window.end);
    const u64 below = upwards ? count : count - found;
    if (below < k && k <= below + found) return primes.get(k - below - 1);
    x = upwards ? window.end - 1 : window.begin - 1;
    count = upwards ? below + found : below;
  }
}

BigInt at_once(Device& device, u64 k) {
  if (k == 0) return 0;
  const u64 x = low_half(likely_place(k));
  return walk_to_prime(device, k, x, static_cast<u64>(sum_up_to(device, Summand::prime, x)));
}

// Tuned, it is held to proved bounds: from a count that is far off, the walk would all but never
// end.
BigInt count_up_to(Stages& stages, u64 x) {
  if (!stages.is_plain && !stages.is_full) return first_total(stages, Summand::prime, x);
  return stages.total({positive_up_to(x), Stage::Way::one_by_one});
}

BigInt in_stages(Stages& stages, Range up_to_k) {
  const u64 k = up_to_k.size();
  if (k == 0) return 0;
  const u64 x = low_half(likely_place(k));
  const u64 count = to_u64(count_up_to(stages, x));
  return walk_to_prime(stages.device(), k, x, count);
}

void require_prime(u128 p) {
  require(reference_total(Summand::prime, p, 1, 1) == 1, "the reference finds that the answer ", p,
          " is no prime");
}

void require_place(u128 p, const BigInt& place, u128 k) {
  require(place == k, "the answer ", p, " is prime number ", place, ", not ", k,
          ", by the reference and a second count");
}

// The count up to the answer owes nothing to the walk, which is so checked too.
void audit_answer(Stages& stages, Range up_to_k, const BigInt& answer, Coverage& coverage) {
  const u64 k = up_to_k.size();
  if (k == 0) return;
  const u64 p = to_u64(answer);
  const auto primes_among = [&](Range numbers) {
    return reference_total(Summand::prime, numbers, stages.device().threads());
  };
  require_prime(p);
  const u64 x = low_half(likely_place(k));
  const BigInt place = stages.is_full
                           ? count_up_to(stages, x) + primes_among({x + 1, max(x, p) + 1}) -
                                 primes_among({min(x, p) + 1, x + 1})
                           : second_total(stages, Summand::prime, p, coverage);
  require_place(p, place, k);
}

Problem search_of(const Stage& stage) {
  if (stage.way != Stage::Way::one_by_one) return sum_in_parts(Summand::prime).cut(stage);
  Problem search = sum_problem(Summand::prime);
  search.title = text("every number in ", stage.candidates);
  search.compiled.candidates = [=](const Question&) { return Domain{.ranks = stage.candidates}; };
  return search;
}

std::shared_ptr<void> prepare_count(Range up_to_k, int threads) {
  return sum_in_parts(Summand::prime)
      .prepare(positive_up_to(low_half(likely_place(up_to_k.size()))), threads);
}

}  // namespace

Problem nth_prime_problem() {
  return {.id = "prime",
          .title = "The prime whose place is the limit",
          .limit = {.usual = 10'001, .least = 1, .most = 400'000'000'000'000'000},
          .reference = {.of_limit = cpu_ref::nth_prime, .cost = cpu_ref::nth_prime_seconds},
          .tuned = Shortcut{.solve = at_once,
                            .staged = {{search_of, in_stages, audit_answer, prepare_count, true}}},
          .core_seconds = [](u64 k) {
            return core_seconds_of_sum(Summand::prime, static_cast<double>(likely_place(k)));
          }};
}

Staged wide_nth_prime(u128 k) {
  const u128 x = likely_place(k);
  Staged method = wide_sum_in_parts(Summand::prime, x);
  method.solve = [=](Stages& stages, Range) -> BigInt {
    const BigInt missing = BigInt(k) - first_total(stages, Summand::prime, x);
    return prime_near(stages.device(), x, static_cast<i64>(missing.low_bits()));
  };
  method.audit = [=](Stages& stages, Range, const BigInt& answer, Coverage& coverage) {
    const u128 p = to_u128(answer);
    require_prime(p);
    require_place(p, second_total(stages, Summand::prime, p, coverage), k);
  };
  return method;
}

}  // namespace euler
