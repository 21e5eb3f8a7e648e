#include "euler/common/factor.hpp"

#include <numeric>
#include <random>

#include "euler/common/big_int.hpp"
#include "euler/common/few_primes.hpp"
#include "euler/common/number_theory.hpp"
#include "euler/common/probable_primes.hpp"
#include "euler/common/range.hpp"
#include "euler/tests/support/test.hpp"

namespace euler::test {
namespace {

std::map<u64, unsigned> factor_map(u64 n, Factors (*find)(u64) = [](u64 x) { return factor(x); }) {
  std::map<u64, unsigned> factors;
  for (const PrimePower& power : find(n)) {
    REQUIRE(factors.lower_bound(power.prime) == factors.end());  // ascending
    factors[power.prime] = power.exponent;
  }
  return factors;
}

}  // namespace

TEST_CASE("primality and factoring equal the reference's, from 1 and next to 2^32 and 2^64") {
  for (const Range range :
       {Range{1, 80'000}, Range{0xffff'fe00, 0x1'0000'0200}, Range{max_u64 - 100, max_u64}}) {
    for (u64 n = range.begin; n < range.end; ++n) {
      CAPTURE(n);
      REQUIRE(is_prime(n) == Textbook::is_prime(n));
      REQUIRE(factor_map(n) == factor_map(n, Textbook::factor));
    }
  }
  CHECK_THROWS_AS(factor(0), ArithmeticFault);
}

TEST_CASE("the least strong pseudoprime to each number of bases is composite") {
  // OEIS A014233.
  for (const u64 n : {2'047UL, 1'373'653UL, 25'326'001UL, 3'215'031'751UL, 2'152'302'898'747UL,
                      3'474'749'660'383UL, 341'550'071'728'321UL, 3'825'123'056'546'413'051UL}) {
    CHECK_FALSE(is_prime(n));
  }
}

TEST_CASE("each half of the Baillie-PSW test is fooled by the known numbers, and by no others") {
  std::vector<u64> fool_base_two;
  std::vector<u64> fool_lucas;
  for (u64 n = 53; n < 40'000; n += 2) {
    const Montgomery<u64> ring(n);
    if (passes_base(ring, 2) != Textbook::is_prime(n)) fool_base_two.push_back(n);
    if (std::gcd(n, 614'889'782'588'491'410UL) == 1 &&
        detail::passes_lucas(ring) != Textbook::is_prime(n))
      fool_lucas.push_back(n);
  }
  CHECK(fool_base_two ==
        std::vector<u64>{2047, 3277, 4033, 4681, 8321, 15'841, 29'341});  // A001262
  // Those of A217719 that have no factor below 53.
  CHECK(fool_lucas == std::vector<u64>{5777, 10'877, 27'971, 29'681, 30'739, 39'059});
  for (const u64 wieferich : {1093UL, 3511UL}) CHECK_FALSE(is_prime(wieferich * wieferich));
}

TEST_CASE("the Lucas test takes the least parameter, on which its proof rests") {
  std::mt19937_64 random(24);
  for (int found = 0; found < 6000;) {
    const u64 n = random();
    if (std::gcd(n, 614'889'782'588'491'410UL) != 1) continue;
    ++found;
    u64 least = 3;
    while (jacobi(Checked64(least * least - 4), Checked64(n)) == 1) ++least;
    const bool has_factor = std::gcd(least * least - 4, n) != 1;
    REQUIRE(detail::lucas_parameter(n) == (has_factor ? 0 : least));
  }
}

TEST_CASE("the tests of wide words equal those of big integers") {
  std::mt19937_64 random(25);
  int primes = 0;
  for (int i = 0; i < 2000; ++i) {
    const u128 wide = (u128{random()} << 64 | random()) >> i % 5 * 15 | 1;
    const u128 n = i < 200 ? max_u128 - i : wide;
    const bool is_prime = theory::is_probable_prime(BigInt(n));
    REQUIRE(theory::is_probable_prime(Checked128(n)) == is_prime);
    REQUIRE(theory::may_be_prime(Checked128(n)) == is_prime);
    primes += is_prime ? 1 : 0;
  }
  CHECK(primes > 30);
  for (i64 n = -3; n < 2047; ++n) {
    REQUIRE(theory::may_be_prime(Checked64(n)) == is_prime(n));
    REQUIRE(theory::may_be_prime(BigInt(n)) == is_prime(n));
  }
}

TEST_CASE("factoring splits prime powers and the most distinct primes") {
  using Map = std::map<u64, unsigned>;
  CHECK(factor_map(4'294'967'291UL * 4'294'967'291UL) == Map{{4'294'967'291, 2}});
  CHECK(factor_map(257UL * 257 * 257 * 263 * 263) == Map{{257, 3}, {263, 2}});
  for (u64 p = 503; p < 700; p = to_u64(next_prime(Checked64(p)))) {
    REQUIRE(factor_map(p * p) == Map{{p, 2}});
    REQUIRE(factor_map(p * p * p * 701) == Map{{p, 3}, {701, 1}});
  }
  CHECK(factor(614'889'782'588'491'410).size() == 15);
  CHECK(totient(1) == 1);
  CHECK(totient(max_u64) == 9'208'981'628'670'443'520UL);
}

TEST_CASE("modular arithmetic equals big integers") {
  std::mt19937_64 random(26);
  for (int i = 0; i < 3000; ++i) {
    const u64 a = random() >> i % 61;
    const u64 b = random() >> i % 7;
    const u64 modulus = i < 20 ? max_u64 - i : std::max<u64>(random() >> i % 64, 1);
    const u64 exponent = i % 20;
    BigInt power = 1;
    for (u64 e = 0; e < exponent; ++e) power *= a;
    REQUIRE(pow_mod(a, exponent, modulus) == power % modulus);
    REQUIRE(mul_mod(a, b, modulus) == BigInt(a) * b % modulus);
    REQUIRE(gcd(a, b) == std::gcd(a, b));
  }
  for (const u64 even : {u64{2}, u64{6}, u64{1} << 63, u64{3} << 62, max_u64 - 1}) {
    for (const u64 base : {u64{0}, u64{2}, u64{3}, even - 1, max_u64}) {
      for (const u64 exponent : {u64{0}, u64{1}, u64{63}, max_u64})
        CHECK(pow_mod(base, exponent, even) == pow_mod(BigInt(base), exponent, even));
    }
  }
  CHECK_THROWS_AS(pow_mod(2, 2, 0), ArithmeticFault);
  CHECK_THROWS_AS(multiplicative_order(10, 15), ArithmeticFault);
}

TEST_CASE("roots are exact on both sides of each perfect power") {
  for (const u64 root : {1UL, 2UL, 4097UL, 67'108'865UL, 94'906'267UL, 4'294'967'295UL}) {
    CHECK(isqrt(root * root) == root);
    CHECK(isqrt(root * root - 1) == root - 1);
  }
  for (u64 root = 1; root <= 2'642'245; root += 21) {
    REQUIRE(icbrt(root * root * root) == root);
    REQUIRE(icbrt(root * root * root - 1) == root - 1);
  }
  CHECK(isqrt(max_u64) == 4'294'967'295);
  CHECK(icbrt(max_u64) == 2'642'245);
}

TEST_CASE("no number is shown to have fewer primes than it has, and most have far fewer than 20") {
  std::mt19937_64 random(7);
  int shown = 0;
  for (int trial = 0; trial < 3000; ++trial) {
    // Primes of about one size make the bound tight.
    const u64 least = u64{1} << trial % 12;
    std::map<u64, int> exponents;
    u128 n = 1;
    int count = 0;
    for (; bit_length(n) < 20 + trial % 90; ++count) {
      u64 prime = least + random() % (trial % 2 == 0 ? 8 : 200);
      while (!is_prime(prime)) ++prime;
      n *= prime;
      ++exponents[prime];
    }
    const int distinct = static_cast<int>(exponents.size());
    REQUIRE_FALSE(shows_fewer_primes<Repeats::count_each>(n, count));
    REQUIRE_FALSE(shows_fewer_primes<Repeats::count_once>(n, distinct));
    REQUIRE_FALSE(shows_fewer_primes<Repeats::count_each>(Wide<256>(n) * 9, count + 2));
    shown += shows_fewer_primes<Repeats::count_each>(random() | 1, 20) ? 1 : 0;
  }
  CHECK(shown > 2990);
}

}  // namespace euler::test
