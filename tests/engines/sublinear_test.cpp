#include "euler/engines/sums/sublinear.hpp"

#include <numeric>
#include <random>
#include <utility>

#include "euler/common/quotient.hpp"
#include "euler/cpu_ref/sieve.hpp"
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

TEST_CASE("quotient: exact on both sides of a multiple, at every size") {
  std::mt19937_64 random(1);
  for (int trial = 0; trial < 200'000; ++trial) {
    const u64 d = (random() >> (11 + trial % 53)) | 1;
    const u64 multiple = (random() >> (trial % 16)) / d * d;
    for (const u64 n : {multiple - 1, multiple, multiple + 1, max_u64})
      if (quotient(n, d) != n / d) FAIL(n, " / ", d);
  }
  CHECK(quotient(max_u64, 1) == max_u64);
  CHECK(quotient(max_u64, (u64{1} << 53) - 1) == 2048);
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
    const SumPlan plan(summand, max_u64 - 1);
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
