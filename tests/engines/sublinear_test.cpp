#include "euler/engines/sums/sublinear.hpp"

#include <numeric>
#include <random>
#include <utility>

#include "euler/common/quotient.hpp"
#include "euler/common/roots.hpp"
#include "euler/cpu_ref/sieve.hpp"
#include "euler/cpu_ref/sums/terms.hpp"
#include "euler/engines/sums/sum_window.hpp"
#include "euler/tests/support/test.hpp"

namespace euler::test {
namespace {

constexpr u64 sieved_end = 3'000'000;

struct Plan {
  double split_scale = 1;
  u64 window = max_u64;
  u32 segment = Handicap().segment;
  u64 slices = 1;
};

constexpr Array<Summand, 4> summands{Summand::prime, Summand::prime_value, Summand::totient,
                                     Summand::moebius};

// Each run of parts gets an engine of its own, as if on another rank.
BigInt sum_in_pieces(Summand summand, u64 x, Plan plan) {
  const Handicapped handicapped({.segment = plan.segment, .window = plan.window});
  const SumPlan sum(summand, x, plan.split_scale);
  Sampler sampler{x};
  u128 total = 0;
  for (Range rest{0, sum.parts()}; !rest.empty();) {
    const std::unique_ptr<SumEngine> engine = start_sum(device(), sum);
    for (const Piece& piece : sum.pieces(rest.take(ceil_div(sum.parts(), plan.slices))))
      total += engine->add_up(piece, sampler);
  }
  return sum.unwrapped(total);
}

void check_against_sieve(u64 x, Plan plan) {
  static const std::vector<u64> primes = cpu_ref::primes_in({1, sieved_end});
  static const std::vector<u64> totients = cpu_ref::totients({1, sieved_end});
  static const std::vector<i64> mus = cpu_ref::moebius_values({1, sieved_end});
  CAPTURE(x);
  CAPTURE(plan.split_scale);
  const auto past = std::ranges::upper_bound(primes, x);
  REQUIRE(sum_in_pieces(Summand::prime, x, plan) == past - primes.begin());
  REQUIRE(sum_in_pieces(Summand::prime_value, x, plan) ==
          std::accumulate(primes.begin(), past, u64{0}));
  REQUIRE(sum_in_pieces(Summand::totient, x, plan) ==
          std::accumulate(totients.data(), totients.data() + x, u64{0}));
  REQUIRE(sum_in_pieces(Summand::moebius, x, plan) ==
          std::accumulate(mus.data(), mus.data() + x, i64{0}));
}

}  // namespace

TEST_CASE("a dividend's quotient is exact on both sides of a multiple, at every size") {
  std::mt19937_64 random(1);
  for (int trial = 0; trial < 200'000; ++trial) {
    const u64 d = (random() >> (2 + trial % 61)) | 1;
    const u128 multiple = u128{random() >> (trial % 23)} * d << trial % 2;
    for (const u128 n : {multiple - 1, multiple, multiple + 1, u128{max_u64}}) {
      if (Dividend(n).any_quotient(d) != n / d) FAIL(to_string(BigInt(n)), " / ", d);
      if (Dividend(n).over(d, 1'000'000) != min<u128>(n / d, 1'000'000)) FAIL(d);
    }
  }
}

TEST_CASE("a window of totients knows how often their sum has wrapped") {
  const Range numbers{power_of_ten(14), power_of_ten(14) + 700'000};
  std::vector<u128> sums{0};
  for (const u64 phi : cpu_ref::totients(numbers)) sums.push_back(sums.back() + phi);
  const std::vector<u64> cells(sums.begin(), sums.end());
  const SumWindow<u128> window{numbers, 7, cells.data(), true};
  REQUIRE(high_half(sums.back()) == 2);
  for (u64 i = 0; i < sums.size(); ++i) {
    if (window.sum_up_to(numbers.begin + i - 1) != 7 + sums[i]) FAIL(i);
  }
}

TEST_CASE("sublinear sums: the terms that are themselves past 2^64") {
  const u128 x = (u128{5} << 64) + 12'345;
  const SumPlan plan(Summand::totient, x, 0);
  const std::vector<i64> mus = cpu_ref::moebius_values(positive_up_to(plan.y));
  u128 expected = 0;
  for (u64 m = 1; m <= plan.y; m += 2) {
    const u64 turn = isqrt_104_bits(x / m) * 3 / 2;
    // phi(1) and phi(2) are 1.
    for (const u64 k : {1, 2}) expected -= ((x / m / k + 1) / 2 - (turn + 1) / 2) * mus[m - 1];
  }
  Sampler sampler;
  const std::unique_ptr<SumEngine> engine = start_sum(device(), plan);
  CHECK(engine->add_up({Term::quotients, {1, 3}}, sampler) == expected);
  CHECK(engine->add_up({Term::whole_rows, {1, 99}}, sampler) ==
        cpu_ref::FactorTerms{true, x, plan.y, true, 1}.whole_rows({1, 99}));
}

TEST_CASE("sublinear sums: a team that strikes runs of primes at once has the same totals") {
  const u64 x = on_gpu() ? 98'765'432'109'876 : 398'765'432'109;
  for (const Summand summand : {Summand::prime, Summand::prime_value}) {
    const i128 alone = sum_up_to(*Device::cpu(2), summand, x);
    for (const u32 segment : {20'000, 1 << 30}) {
      const Handicapped handicapped({.segment = segment, .team_size = 32});
      CHECK(sum_up_to(device(), summand, x, 0.4) == alone);
    }
  }
}

TEST_CASE("sublinear sums: beside the powers of primes, where the kinds of leaf change") {
  for (const u64 p : {3, 13, 17, 19, 37}) {
    for (u64 power = p * p; power < sieved_end; power *= p) {
      check_against_sieve(power - 1, {});
      check_against_sieve(power, {});
    }
  }
}

TEST_CASE("sublinear sums: random limits, with splits from the cube root to the square root") {
  std::mt19937_64 random(2);
  for (int trial = 0; trial < 60; ++trial) {
    const u64 x = random() % (sieved_end >> (trial % 12));
    check_against_sieve(x, {.split_scale = std::exp2(static_cast<double>(random() % 12) / 2),
                            .slices = 1 + random() % 4});
  }
}

TEST_CASE("sublinear sums: tiny windows and segments") {
  check_against_sieve(20'011, {.window = 7, .segment = 3});
  check_against_sieve(2'999'999, {.window = 1500, .segment = 512});
}

TEST_CASE("sublinear sums: no plan changes a large total") {
  const u64 x = on_gpu() ? 9'876'543'210'987 : 9'876'543'211;
  for (const Summand summand : summands) {
    const BigInt total = sum_in_pieces(summand, x, {});
    for (const Plan plan :
         {Plan{.split_scale = 0}, Plan{.split_scale = 20, .slices = 23},
          Plan{.window = on_gpu() ? 30'000'001U : 30'001U, .segment = 10'000, .slices = 3}})
      CHECK(sum_in_pieces(summand, x, plan) == total);
  }
}

TEST_CASE("sublinear sums: however the parts are sliced, the pieces meet end to end") {
  for (const Summand summand : summands) {
    const SumPlan plan(summand, largest_x(summand));
    std::vector<Piece> joined;
    for (Range rest{0, plan.parts()}; !rest.empty();) {
      for (const Piece& piece : plan.pieces(rest.take(rest.begin / 7 + 1))) {
        if (joined.empty() || joined.back().term != piece.term) {
          joined.push_back(piece);
        } else {
          REQUIRE(std::exchange(joined.back().positions.end, piece.positions.end) ==
                  piece.positions.begin);
        }
      }
    }
    REQUIRE(joined.size() == (plan.is_of_primes() ? 4 : 2));
    CHECK(joined.front().positions == positive_up_to(plan.z));
    CHECK(joined.back().positions.end == plan.x / (plan.y + 1) + 1);
  }
}

TEST_CASE("sublinear sums: a table that cannot fit is refused, with its size") {
  const auto small = Device::cpu(1);
  small->handicap.memory = 100 << 20;
  CHECK_CONTAINS(message_of<OutOfMemory>([&] { sum_up_to(*small, Summand::prime_value, max_u64); }),
                 "MiB of host memory");
}

}  // namespace euler::test
