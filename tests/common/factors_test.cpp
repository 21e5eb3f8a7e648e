#include "euler/common/factors.hpp"

#include <algorithm>
#include <array>
#include <random>
#include <set>

#include "euler/common/big_int.hpp"
#include "euler/common/traced.hpp"
#include "euler/tests/support/test.hpp"

namespace euler::test {
namespace {

using Powers = std::vector<std::pair<u64, u32>>;

Powers listed(const Factors& factors) {
  Powers powers;
  for (const PrimePower& power : factors) powers.emplace_back(power.prime, power.exponent);
  return powers;
}

template <class Number>
auto functions_of(const Number& n) {
  std::vector<IntOf<Number>> values{totient(n), divisor_count(n), divisor_sum(n),
                                    omega(n),   big_omega(n),     moebius(n)};
  for_each_factor(n, [&](auto prime, auto exponent) { values.push_back(prime + exponent); });
  return values;
}

template <class Int>
u64 trace_of_product(u64 a, u64 b) {
  using Number = Factored<Traced<Int>>;
  trace_of_this_thread() = 0;
  for (const Traced<Int>& value : functions_of(Number(a) * Number(b))) value.seen();
  return trace_of_this_thread();
}

}  // namespace

TEST_CASE("Factors gives back what was put in, with each rank as large as it can be") {
  std::mt19937_64 random(24);
  // Packing does not ask whether a number is prime.
  const std::vector<u64> largest{max_u64, 0xffff'ffff, 2'642'245, 65'535, 7131, 1625, 565, 255,
                                 138,     84,          56,        40,     30,   23,   19};
  for (u32 count = 0; count <= 15; ++count) {
    Powers powers;
    for (u32 rank = count; rank-- > 0;) powers.emplace_back(largest[rank], 63 - rank);
    Factors pushed;
    for (const auto& [prime, exponent] : powers) pushed.push({prime, exponent});
    CHECK(listed(pushed) == powers);
    CHECK(pushed.largest_prime() == (count == 0 ? 0 : max_u64));

    std::shuffle(powers.begin(), powers.end(), random);
    Factors inserted;
    for (const auto& [prime, exponent] : powers) inserted.insert({prime, exponent - 1});
    for (const auto& [prime, exponent] : powers) inserted.insert({prime, 1});
    CHECK(listed(inserted) == listed(pushed));
  }
}

TEST_CASE_TEMPLATE("a product's functions are those of its value", Int, Checked64, Checked128,
                   BigInt) {
  std::mt19937_64 random(24);
  for (int i = 0; i < 200; ++i) {
    const Int a(1 + random() % (u64{2} << i % 20));
    const Int b(1 + random() % (u64{2} << i % 19));
    REQUIRE((functions_of(Factored(a)) == functions_of(a)));
    REQUIRE((functions_of(Factored(a) * Factored(b)) == functions_of(a * b)));
    REQUIRE((functions_of(Factored(a).template to_the<3>()) == functions_of(a * a * a)));
    REQUIRE((functions_of(Factored(a) * Factored(a + 1) / Factored<Int>(2)) ==
             functions_of(a * (a + 1) / 2)));
  }
  CHECK_THROWS_AS(Factored<Int>(6) / Factored<Int>(4), ArithmeticFault);
  const Factored<Int> zero(0);
  CHECK_THROWS_AS(totient(zero), ArithmeticFault);
}

TEST_CASE("a product overflows where its primes do not fit, and wider integers hold it") {
  const auto count = []<class Int>(Int /*kind*/, u64 a, u64 b) {
    return to_u64(omega(Factored(Int(a)) * Factored(Int(b))));
  };
  // Too large a prime for the ranks 1, 3 and 7, and a sixteenth prime.
  for (const auto [a, b, primes] : {std::array<u64, 3>{4'294'967'311, 4'294'967'357, 2},
                                    {65'537UL * 65'539, 65'543UL * 65'551, 4},
                                    {257UL * 263 * 269 * 271, 277UL * 281 * 283 * 293, 8},
                                    {614'889'782'588'491'410, 53, 16}}) {
    CHECK_THROWS_AS(count(Checked64(), a, b), ArithmeticFault);
    CHECK(count(Checked128(), a, b) == primes);
  }
}

TEST_CASE("a product leaves the same trace in every kind of Int") {
  CHECK(trace_of_product<Checked64>(360, 1001) == trace_of_product<BigInt>(360, 1001));
}

TEST_CASE("the divisors of the numbers with the most come once each, from 1 to the number") {
  for (const u64 n : {u64{1}, u64{1} << 63, max_u64, 18'401'055'938'125'660'800UL,
                      614'889'782'588'491'410UL, 12'157'665'459'056'928'801UL}) {
    std::vector<u64> divisors;
    for_each_divisor(Checked64(n), [&](Checked64 d) { divisors.push_back(to_u64(d)); });
    CHECK((divisors.front() == 1 && divisors.back() == n));
    CHECK(std::ranges::all_of(divisors, [n](u64 d) { return n % d == 0; }));
    CHECK(std::set(divisors.begin(), divisors.end()).size() == divisors.size());
    CHECK(divisors.size() == to_u64(divisor_count(Checked64(n))));
  }
}

TEST_CASE("an order on words is that of the definition, for primes, pseudoprimes and the rest") {
  const auto check = [](u64 base, u64 n) {
    CAPTURE(n);
    if (gcd(base, n) == 1) {
      REQUIRE(multiplicative_order(base, n) == to_u64(multiplicative_order(BigInt(base), n)));
    } else {
      REQUIRE_THROWS_AS(multiplicative_order(base, n), ArithmeticFault);
    }
  };
  for (const u64 base : {0, 1, 2, 3, 10, 64}) {
    for (u64 n = 1; n < 600; ++n) check(base, n);
    for (const u64 n : {1729UL, 65'537UL, 3'215'031'751UL, max_u64 - 58, max_u64}) check(base, n);
  }
}

}  // namespace euler::test
