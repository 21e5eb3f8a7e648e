#include "euler/common/traced.hpp"
#include "euler/tests/support/test.hpp"

namespace euler::test {
namespace {

BigInt big(const Checked128& x) { return x.negative() ? -BigInt(x.magnitude()) : x.magnitude(); }

TEST_CASE("binomials, factorials and recurrences follow their definitions up to the last bit") {
  std::vector<BigInt> row{1};
  for (u32 n = 0; n <= 131; ++n) {  // the last row whose middle fits 128 bits
    for (u32 k = 0; k <= n; ++k)
      CHECK(big(theory::binomial(Checked128(n), Checked128(k))) == row[k]);
    row.push_back(0);
    for (u32 k = n + 1; k > 0; --k) row[k] += row[k - 1];
  }
  CHECK_THROWS_AS(theory::binomial(Checked128(132), 66), ArithmeticFault);
  CHECK(theory::binomial(BigInt(3), 5) == 0);
  CHECK(to_string(big(theory::factorial(Checked128(34)))) ==
        "295232799039604140847618609643520000000");
  CHECK_THROWS_AS(theory::factorial(Checked128(35)), ArithmeticFault);
  CHECK(theory::falling_factorial(BigInt(10), 3) == 720);
  CHECK(theory::fibonacci(Checked64(93)).magnitude() == 12'200'160'415'121'876'738UL);
  for (u32 n = 1; n < 200; ++n)
    CHECK(theory::fibonacci(BigInt(2 * n)) ==
          theory::fibonacci(BigInt(n)) * theory::lucas(BigInt(n)));
}

TEST_CASE("inverses, primitive roots and divisor sums equal a search for them") {
  for (u32 m = 2; m < 130; ++m) {
    u32 root = 0;
    u64 cubes = 0;
    for (u32 a = m; a >= 1; --a) {
      cubes += m % a == 0 ? a * a * a : 0;
      if (gcd(a, m) != 1) {
        CHECK_THROWS_AS(theory::mod_inverse(Checked64(a), Checked64(m)), ArithmeticFault);
        continue;
      }
      CHECK(theory::mod_inverse(-Checked64(a), Checked64(m)).magnitude() * (m - a) % m == 1);
      if (multiplicative_order(a, m) == totient(m)) root = a;
    }
    CHECK(theory::primitive_root(Checked64(m)).magnitude() == root);
    CHECK(theory::divisor_power_sum(BigInt(m), 3) == cubes);
  }
}

TEST_CASE("the Baillie-PSW test is not fooled by what fools either of its halves") {
  for (u64 n = 1001; n < 200'000; n += 2)
    REQUIRE(theory::baillie_psw::passes(Checked64(n)) == is_prime(n));

  const auto fools_lucas = [](u64 n) {  // OEIS A217255
    return theory::baillie_psw::passes_lucas(BigInt(n), detail::Ring<BigInt>(BigInt(n)));
  };
  std::vector<u64> found;
  for (u64 n = 1001; n < 20'000; n += 2) {
    if (!is_prime(n) && fools_lucas(n)) found.push_back(n);
  }
  CHECK(found == std::vector<u64>{5459, 5777, 10877, 16109, 18971});
  CHECK_FALSE(theory::baillie_psw::passes(Checked64(1093 * 1093)));  // a square that passes base 2

  CHECK_FALSE(theory::is_probable_prime(Checked128(first_unproved_prime())));
  CHECK_FALSE(theory::is_probable_prime(BigInt(first_unproved_prime())));
  CHECK(theory::is_probable_prime(Checked128(max_u128 / 2)));
  CHECK(theory::is_probable_prime((BigInt(1) << 521) - 1));
  CHECK_FALSE(theory::is_probable_prime((BigInt(1) << 523) - 1));
  CHECK(theory::next_probable_prime(power(BigInt(10), 100)) == power(BigInt(10), 100) + 267);
  CHECK(theory::previous_probable_prime(Checked128(max_u128)).magnitude() == max_u128 - 158);
}

TEST_CASE("an audit traces them alike in every kind of integer") {
  const auto trace_in = []<class Int>(const Int& n) {
    trace_of_this_thread() = 0;
    theory::binomial(Traced<Int>(n), 3);
    theory::is_probable_prime(theory::fibonacci(Traced<Int>(n)));
    return trace_of_this_thread();
  };
  CHECK(trace_in(Checked128(131)) == trace_in(BigInt(131)));
  CHECK(trace_in(Checked128(131)) != trace_in(BigInt(132)));
}

}  // namespace
}  // namespace euler::test
