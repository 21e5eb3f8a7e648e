#include "euler/common/number_theory.hpp"

#include <random>

#include "euler/tests/support/test.hpp"

namespace euler::test {
namespace {

u128 wide(const std::string& digits) { return to_u128(BigInt::from_digits(digits)); }

// Numbers of every length, and those at the edges of 64 and 128 bits.
std::vector<u128> samples() {
  std::vector<u128> numbers{1,       2, max_u64, u128{max_u64} + 1, u128{max_u64} + 2, max_u128 - 1,
                            max_u128};
  std::mt19937_64 random(1);
  for (int unused_bits = 0; unused_bits < 128; unused_bits += 5) {
    const u128 high = random();
    numbers.push_back(((high << 64 | random()) >> unused_bits) + 1);
  }
  return numbers;
}

TEST_CASE("modular products and powers in 128 bits equal those in big integers") {
  const std::vector<u128> numbers = samples();
  for (const u128 modulus : numbers) {
    for (std::size_t i = 0; i < numbers.size(); ++i) {
      const u128 a = numbers[i];
      const u128 b = numbers[(7 * i + 3) % numbers.size()];
      CHECK(mul_mod(Checked128(a), b, modulus).word() == BigInt(a) * b % modulus);
      CHECK(pow_mod(Checked128(a), b, modulus).word() == pow_mod(BigInt(a), b, modulus));
    }
  }
}

TEST_CASE("modular powers have known values") {
  const u128 mersenne_prime = max_u128 / 2;
  CHECK(pow_mod(Checked128(3), mersenne_prime - 1, mersenne_prime).word() == 1);
  CHECK(pow_mod(Checked64(2), 10, 1000).word() == 24);
  CHECK(pow_mod(BigInt(-2), 3, 5) == 2);
  CHECK(pow_mod(BigInt(0), 0, 7) == 1);
  CHECK(pow_mod(BigInt(5), 0, 1) == 0);
  CHECK(multiplicative_order(10, Checked64(7)).word() == 6);
}

TEST_CASE("roots are exact on both sides of a perfect power") {
  for (const u128 sample : samples()) {
    const BigInt root = BigInt(sample) * sample + 1;
    CHECK(isqrt(root * root) == root);
    CHECK(isqrt(root * root - 1) == root - 1);
    CHECK(icbrt(root * root * root) == root);
    CHECK(icbrt(root * root * root - 1) == root - 1);
    CHECK(is_square(root * root));
    CHECK_FALSE(is_square(root * root + 1));
    CHECK(isqrt(Checked128(sample)).word() == isqrt(BigInt(sample)));
    CHECK(icbrt(Checked128(sample)).word() == icbrt(BigInt(sample)));
  }
  CHECK(isqrt(Checked128(max_u128)).word() == max_u64);
  CHECK_FALSE(is_square(BigInt(-4)));
}

TEST_CASE("gcd and lcm take any integers") {
  CHECK(gcd(BigInt(6) << 200, BigInt(-9) << 70) == BigInt(3) << 70);
  CHECK(gcd(Checked128(max_u128), 0).word() == max_u128);
  CHECK(gcd(0, Checked64(0)).word() == 0);
  CHECK(lcm(BigInt(-4), 6) == 12);
  CHECK(lcm(Checked64(0), 0).word() == 0);
  CHECK(lcm(Checked64(max_u64), 3).word() == max_u64);
}

TEST_CASE("a power overflows only if its result does") {
  CHECK(power(Checked64(2), 63).word() == u64{1} << 63);
  CHECK_THROWS_AS(power(Checked64(2), 64), ArithmeticFault);
  CHECK(power(BigInt(-1), max_u64) == -1);
  CHECK(power(0, Checked64(0)).word() == 1);
}

TEST_CASE("primality is exact past 64 bits, up to its stated bound") {
  const u128 two_to_64 = u128{1} << 64;
  std::vector<int> offsets;
  for (int offset = -60; offset < 100; ++offset) {
    if (is_prime(Checked128(two_to_64 + offset))) offsets.push_back(offset);
  }
  CHECK(offsets == std::vector{-59, 13, 37, 51, 81, 93});
  CHECK_FALSE(is_prime(BigInt(wide("318665857834031151167461"))));  // passes the first 12 bases
  CHECK_FALSE(is_prime(BigInt(-7)));
  const u128 bound = wide("3317044064679887385961981");
  CHECK_FALSE(is_prime(Checked128(bound - 1)));
  CHECK_THROWS_AS(is_prime(Checked128(bound)), ArithmeticFault);
}

TEST_CASE("the functions of the factors equal their definitions") {
  for (u64 n = 1; n < 300; ++n) {
    u64 count = 0;
    u64 sum = 0;
    u64 coprime = 0;
    for (u64 d = 1; d <= n; ++d) {
      count += n % d == 0 ? 1 : 0;
      sum += n % d == 0 ? d : 0;
      coprime += gcd(n, d) == 1 ? 1 : 0;
    }
    CHECK(divisor_count(Checked64(n)).word() == count);
    CHECK(divisor_sum(Checked64(n)).word() == sum);
    CHECK(totient(Checked64(n)).word() == coprime);
  }
  CHECK_THROWS_AS(divisor_sum(Checked64(max_u64)), ArithmeticFault);
  CHECK(divisor_sum(Checked128(max_u64)).word() == u128{4} * 6 * 18 * 258 * 642 * 65538 * 6700418);
}

TEST_CASE("an argument outside the domain is a fault") {
  CHECK_THROWS_AS(isqrt(BigInt(-1)), ArithmeticFault);
  CHECK_THROWS_AS(pow_mod(Checked64(2), 3, 0), ArithmeticFault);
  CHECK_THROWS_AS(pow_mod(BigInt(2), -1, 5), ArithmeticFault);
  CHECK_THROWS_AS(mul_mod(BigInt(2), 3, -5), ArithmeticFault);
  CHECK_THROWS_AS(power(BigInt(2), -1), ArithmeticFault);
  CHECK_THROWS_AS(power(BigInt(2), max_u64), ArithmeticFault);
  CHECK_THROWS_AS(totient(BigInt(1) << 64), ArithmeticFault);
}

}  // namespace
}  // namespace euler::test
