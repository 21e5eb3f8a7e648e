#include "euler/common/digits.hpp"

#include <algorithm>
#include <numeric>

#include "euler/common/big_int.hpp"
#include "euler/tests/support/test.hpp"

namespace euler::test {
namespace {

template <class Work>
bool faults_with(Fault fault, const Work& work) {
  try {
    work();
  } catch (const ArithmeticFault& thrown) {
    return thrown.fault == fault;
  }
  return false;
}

template <class Int>
bool agrees_with_a_list_of_digits(u32 n, u32 base) {
  std::vector<u32> digits{n % base};
  for (u32 rest = n / base; rest != 0; rest /= base) digits.push_back(rest % base);
  u32 reversed = 0;
  for (const u32 digit : digits) reversed = reversed * base + digit;
  const auto number = static_cast<Int>(n);
  const auto radix = static_cast<Int>(base);
  return to_u64(digit_count(number, radix)) == digits.size() &&
         to_u64(digit_sum(number, radix)) == std::accumulate(digits.begin(), digits.end(), 0U) &&
         to_u64(reverse_digits(number, radix)) == reversed &&
         is_palindrome(number, radix) == std::equal(digits.begin(), digits.end(), digits.rbegin());
}

}  // namespace

TEST_CASE_TEMPLATE("digits: every small number", Int, int, u64, u128, Checked64, Checked128,
                   BigInt) {
  for (const u32 base : {2U, 3U, 10U, 16U, 1000U}) {
    for (u32 n = 0; n < 3000; ++n)
      REQUIRE_MESSAGE(agrees_with_a_list_of_digits<Int>(n, base), n, " in base ", base);
  }
}

TEST_CASE_TEMPLATE("digits: the top of 64 bits", Int, u64, Checked64) {
  const Int top = max_u64;  // 18446744073709551615
  CHECK(to_u64(digit_count(top)) == 20);
  CHECK(to_u64(digit_sum(top)) == 87);
  CHECK(to_u64(digit_sum(top, 2)) == 64);
  CHECK(to_u64(digit_sum(top, 0xffff'ffff)) == 3);
  CHECK(to_u64(reverse_digits(top, 16)) == max_u64);
  CHECK(faults_with(Fault::overflow, [&] { reverse_digits(top); }));
  CHECK_FALSE(is_palindrome(top));
  CHECK(is_palindrome(top, 2));
  CHECK(is_palindrome(Int{18'446'744'066'044'764'481U}));
}

TEST_CASE_TEMPLATE("digits: the top of 128 bits", Int, u128, Checked128) {
  const Int top(max_u128);  // 340282366920938463463374607431768211455
  CHECK(to_u64(digit_count(top)) == 39);
  CHECK(to_u64(digit_sum(top)) == 165);
  CHECK(faults_with(Fault::overflow, [&] { reverse_digits(top); }));
  CHECK_FALSE(is_palindrome(top));
  CHECK(is_palindrome(top, 256));
}

TEST_CASE("digits: narrow types") {
  CHECK(digit_count(u8{255}, 1000) == 1);
  CHECK(reverse_digits(u8{152}) == 251);
  CHECK(faults_with(Fault::overflow, [] { reverse_digits(u8{162}); }));
  CHECK(reverse_digits(1'463'847'412) == 2'147'483'641);
  CHECK(faults_with(Fault::overflow, [] { reverse_digits(1'563'847'412); }));
}

TEST_CASE("digits: big integers") {
  const std::string half = "1234567890123456789012345678901234567890123";
  const std::string mirrored(half.rbegin(), half.rend());
  CHECK(reverse_digits(*BigInt::parse(half)) == *BigInt::parse(mirrored));
  CHECK(is_palindrome(*BigInt::parse(half + mirrored)));
  CHECK_FALSE(is_palindrome(*BigInt::parse(half + "01" + mirrored)));
  CHECK(digit_count(BigInt(1) << 1000) == 302);
  CHECK(digit_sum(BigInt(1) << 1000) == 1366);
}

TEST_CASE_TEMPLATE("digits: words agree with big integers at every length", Int, Checked64,
                   Checked128) {
  const BigInt end = BigInt(1) << 8 * sizeof(typename Int::Magnitude);
  u64 seed = 0;
  const auto compare = [&](const std::string& text) {
    const BigInt big = *BigInt::parse(text);
    if (big >= end) return;
    const Int n(big.low_bits());
    INFO(text);
    REQUIRE(is_palindrome(n) == std::equal(text.begin(), text.end(), text.rbegin()));
    REQUIRE(is_palindrome(n, 2) == is_palindrome(big, 2));
    REQUIRE(to_u64(digit_sum(n)) == to_u64(digit_sum(big)));
    REQUIRE(to_u64(digit_mask(n)) == to_u64(digit_mask(big)));
    REQUIRE(to_u64(digit_counts(n)) == to_u64(digit_counts(big)));
  };
  for (u32 length = 1; length <= 39; ++length) {
    for (u32 turn = 0; turn < 150; ++turn) {
      // Runs of 0 and 9 put a number next to the bounds of the test of its ends.
      std::string text(length, "09"[turn % 2]);
      for (u32 i = 0; i < length && i < turn / 2 % 25; ++i)
        text[i] = static_cast<char>('0' + scramble(++seed) % 10);
      if (text[0] == '0') text[0] = '1';
      compare(text);
      std::copy_n(text.begin(), length / 2, text.rbegin());
      compare(text);
    }
  }
}

TEST_CASE("digits: eight are packed as they are written") {
  for (u32 four = 0; four < 10'000; ++four) {
    for (const u32 n : {10'001 * four, 10'000 * four + 9999, 99'990'000 + four})
      REQUIRE(detail::pack_eight_digits(n) == std::stoul(std::to_string(n), nullptr, 16));
  }
}

TEST_CASE_TEMPLATE("digits: masks, counts and powers", Int, Checked64, Checked128, BigInt) {
  CHECK(to_u64(digit_mask(Int(0))) == 1);
  CHECK(to_u64(digit_mask(Int(9009))) == 0b10'0000'0001);
  CHECK(to_u64(digit_counts(Int(2001))) == 2 + (1 << 6) + (1 << 12));
  for (Int digit = 0; digit <= 9; ++digit) {
    for (Int e = 0; e <= 20; ++e) REQUIRE(digit_power(digit, e) == power(digit, e));
  }
  CHECK(to_u64(digit_power(Int(2), 63)) == u64{1} << 63);
  CHECK(to_u64(digit_power(Int(1), 1000) + digit_power(Int(0), 1000)) == 1);
  CHECK(faults_with(Fault::overflow, [] { digit_power(Checked64(3), 41); }));
  CHECK(faults_with(Fault::overflow, [] { digit_power(Checked128(2), 1000); }));
  CHECK(digit_power(Checked128(9), 40) == power(Checked128(9), 40));
  CHECK(faults_with(Fault::out_of_domain, [] { digit_power(Int(10), 2); }));
  CHECK(faults_with(Fault::out_of_domain, [] { digit_mask(Int(-1)); }));
  CHECK(faults_with(Fault::out_of_domain, [] { digit_counts(Int(-1)); }));
  CHECK(faults_with(Fault::out_of_domain, [] { digit_counts(power(BigInt(10), 63)); }));
}

TEST_CASE("digits: a negative number or a base below 2 is a fault") {
  CHECK(faults_with(Fault::out_of_domain, [] { digit_sum(-1); }));
  CHECK(faults_with(Fault::out_of_domain, [] { reverse_digits(BigInt(-12)); }));
  CHECK(faults_with(Fault::out_of_domain, [] { digit_count(Checked64(5), 1); }));
  CHECK(faults_with(Fault::out_of_domain, [] { is_palindrome(5, 0); }));
}

}  // namespace euler::test
