// The words past 128 bits, against Boost's integers.
#include <random>

#include "euler/common/number_theory.hpp"
#include "euler/tests/support/test.hpp"

namespace euler::test {
namespace {

template <class Word>
BigInt big(const Word& x) {
  if constexpr (BuiltinInteger<Word>) {
    return x;
  } else {
    return BigInt::of_limbs(x.limbs.data(), Word::size, 0);
  }
}

template <class Word>
BigInt big(const Checked<Word>& x) {
  return x.negative() ? -big(x.magnitude()) : big(x.magnitude());
}

template <class Word>
Word word_of(const BigInt& x) {
  Word word = 0;
  for (u32 i = limbs_in<Word>; i-- > 0;) word = word << 64 | to_u64(x >> 64 * i & max_u64);
  return word;
}

// Carries and quotient digits go wrong at limbs that are nearly empty or nearly full.
template <class Word>
class Draws {
 public:
  Word word() {
    constexpr std::array<u64, 8> edges{
        0, 1, max_u64, max_u64 - 1, u64{1} << 63, max_u64 / 2, 0xffff'ffff, u64{1} << 32};
    const u32 length = random_() % 3 == 0 ? limbs_in<Word> : 1 + random_() % limbs_in<Word>;
    Word x = 0;
    for (u32 i = 0; i < length; ++i)
      x = x << 64 | (random_() % 3 == 0 ? random_() : edges[random_() % edges.size()]);
    return random_() % 4 == 0 ? x >> random_() % 64 : x;
  }

  Checked<Word> number() { return Checked<Word>::of(word(), random_() % 3 == 0); }
  u32 below(u32 end) { return random_() % end; }

 private:
  std::mt19937_64 random_{sizeof(Word)};
};

// It has the exact value if that fits, and is a fault if not.
template <class Word, class Operation, class... Numbers>
void check_exact(const Operation& operation, const Checked<Word>& first, const Numbers&... others) {
  const BigInt expected = operation(big(first), big(others)...);
  if (expected.bits() > 8 * sizeof(Word)) {
    REQUIRE_THROWS_AS(operation(first, others...), ArithmeticFault);
  } else {
    const Checked<Word> found = operation(first, others...);
    REQUIRE(big(found) == expected);
    REQUIRE(found.low_bits() == expected.low_bits());
  }
}

#define CHECK_EXACT(expression)                                                           \
  check_exact([]<class Int>([[maybe_unused]] const Int& a, [[maybe_unused]] const Int& b, \
                            [[maybe_unused]] const Int& m) { return Int(expression); },   \
              x, y, modulus)

// Each has other loops: written out, in registers or in memory.
#define EULER_WIDE_WORDS Wide<192>, Wide<512>, Wide<768>, Wide<4096>

TEST_CASE("a limb's reciprocal is exact, also where its first guess changes") {
  std::mt19937_64 random(3);
  for (u64 trial = 0; trial < 500'000; ++trial) {
    const u64 near_edge = (trial % 256 << 55) + (random() >> (9 + trial % 55)) * (trial % 3 - 1);
    const u64 d = (trial % 5 == 0 ? random() : near_edge) | u64{1} << 63;
    if (detail::LimbDivisor::reciprocal_of(d) != low_half(max_u128 / d)) FAIL(d);
  }
  CHECK(detail::LimbDivisor::reciprocal_of(max_u64) == 1);
}

TEST_CASE_TEMPLATE("wide arithmetic is exact or overflows", Word, EULER_WIDE_WORDS) {
  using Int = Checked<Word>;
  Draws<Word> draws;
  for (int turn = 0; turn < 3000; ++turn) {
    const Int x = draws.number(), y = draws.number();
    const Int modulus(draws.below(8 * sizeof(Word)));
    CAPTURE(big(x));
    CAPTURE(big(y));
    CHECK_EXACT(a + b);
    CHECK_EXACT(a - b);
    CHECK_EXACT(a * b);
    CHECK_EXACT(a * (b >> m));
    CHECK_EXACT(b == 0 ? a : a / b);
    CHECK_EXACT(b == 0 ? a : a % b);
    CHECK_EXACT(a / (m + 1) + a % (m + 1));
    CHECK_EXACT(a & b);
    CHECK_EXACT(a | b);
    CHECK_EXACT(bit_xor(a, b));
    CHECK_EXACT(a << m);
    CHECK_EXACT(a >> m);
    CHECK_EXACT(Int(a < b) + 2 * Int(a == b) + 4 * Int(a == a));
  }
}

TEST_CASE_TEMPLATE("the library's functions hold for wide numbers", Word, EULER_WIDE_WORDS) {
  using Int = Checked<Word>;
  Draws<Word> draws;
  for (u32 turn = 0; turn < 6000 / sizeof(Word); ++turn) {
    const Int x = abs(draws.number()), y = draws.number(), modulus = max(abs(draws.number()), 1);
    CAPTURE(big(x));
    CAPTURE(big(y));
    CAPTURE(big(modulus));
    CHECK_EXACT(bit_length(b) + 5000 * count_ones(b));
    CHECK_EXACT(valuation(m, 2) + valuation(m, 3));
    CHECK_EXACT(gcd(a, b));
    CHECK_EXACT(jacobi(b, m | 1));
    CHECK_EXACT(isqrt(a));
    CHECK_EXACT(Int(is_square(a)) + 2 * Int(is_square(power(isqrt(a), 2))));
    CHECK_EXACT(iroot(a, m % 9 + 1));
    CHECK_EXACT(mul_mod(a, b, m));
    CHECK_EXACT(pow_mod(b, a % power(Int(7), 60), m));
    CHECK_EXACT(pow_mod(2, a % power(Int(7), 60), m));
    CHECK_EXACT(pow_mod(b, a, Int(1) << m % 150));
    CHECK_EXACT(m > 1 && gcd(a, m) == 1 ? theory::mod_inverse(a, m) : m);
    CHECK_EXACT(digit_sum(a) + (digit_mask(a) << 20) + (digit_count(a) << 40));
    CHECK_EXACT(digit_sum(a, 7));
    CHECK_EXACT(reverse_digits(a));
    CHECK_EXACT(Int(is_palindrome(a)) + 2 * Int(is_palindrome(power(Int(10), m % 50) + 1)));
  }
}

// A card's way, with its carry flag emulated.
TEST_CASE_TEMPLATE("both of Montgomery's products agree", Word, Wide<128>, Wide<256>, Wide<1024>) {
  constexpr u32 bits = 8 * sizeof(Word);
  Draws<Word> draws;
  for (int turn = 0; turn < 3000; ++turn) {
    const Word m = draws.word() | 1, a = draws.word() % m,
               b = turn % 2 == 0 ? m - 1 : draws.word() % m;
    const u64 inverse = 0 - inverse_mod_2_64(low_half(m));
    const u32 length = max(m.length(), detail::fewest_rows<bits>);
    const Word by_rows = detail::product_by_rows(a, b, m, inverse, length, true);
    REQUIRE(big(by_rows) < big(m));
    REQUIRE((big(by_rows) << 64 * length) % big(m) == big(a) * big(b) % big(m));
    REQUIRE(
        (by_rows == detail::product_by_columns<bits, true, false>(a, b, m, inverse, length, true)));
    REQUIRE((detail::product_by_rows(a, a, m, inverse, Word::size, true) ==
             detail::product_by_columns<bits, false, true>(a, a, m, inverse, Word::size, true)));
  }
}

TEST_CASE("Baillie-PSW knows its hard cases past 128 bits") {
  const auto is_prime_in = [](const BigInt& n) {
    const bool verdict = theory::is_probable_prime(Checked<Wide<768>>(word_of<Wide<768>>(n)));
    if (n.bits() <= 192) CHECK(passes_baillie_psw(word_of<Wide<192>>(n)) == verdict);
    return verdict;
  };
  // Every 2^p - 1 with a prime p, and every Fermat number, passes the base 2.
  for (u32 p = 61; p < 700; p += 2) {
    const bool is_mersenne_prime =
        p == 61 || p == 89 || p == 107 || p == 127 || p == 521 || p == 607;
    CHECK(is_prime_in((BigInt(1) << p) - 1) == is_mersenne_prime);
  }
  for (const u32 k : {64, 128, 256, 512}) CHECK_FALSE(is_prime_in((BigInt(1) << k) + 1));
  // Arnault's number passes every prime base below 307.
  const BigInt p = *BigInt::parse(
      "29674495668685510550154174642905332730771991799853043350995075531276838753171770199594238596"
      "428121188033664754218345562493168782883");
  const auto arnault = word_of<Wide<1536>>(p * (313 * (p - 1) + 1) * (353 * (p - 1) + 1));
  CHECK(is_prime_in(p));
  CHECK(passes_miller_rabin(arnault));
  CHECK_FALSE(passes_baillie_psw(arnault));
  for (const BigInt& first : {BigInt(1) << 128, (BigInt(1) << 192) - 999, power(BigInt(10), 100)}) {
    for (BigInt n = first; n < first + 999; ++n)
      REQUIRE(is_prime_in(n) == theory::is_probable_prime(n));
  }
}

template <class Int>
BigInt hash_of_factors(const Int& n) {
  BigInt hash;
  for_each_factor(n, [&](const Int& prime, const Int& exponent) {
    hash = (hash << 300) + (BigInt(prime.low_bits()) << 20) + to_u64(exponent);
  });
  return hash;
}

TEST_CASE_TEMPLATE("numbers past 2^64 are factored", Word, u128, Wide<256>) {
  Draws<Word> draws;
  for (int turn = 0; turn < (sizeof(Word) == sizeof(u128) ? 60 : 10); ++turn) {
    // The last prime fills the word, and is too large to be found.
    BigInt n = 1;
    for (u32 count = draws.below(5); count > 0; --count) {
      const BigInt prime = next_prime(BigInt(draws.below(~0U) >> draws.below(32)));
      const BigInt next = n * power(prime, 1 + draws.below(5) / 2);
      if (next.bits() < 120) n = next;
    }
    const u64 room = (8 * sizeof(Word) - 5 - n.bits()) / (1 + turn % 2);
    n *= power(theory::next_probable_prime(BigInt(1) << room), 1 + turn % 2);
    CAPTURE(n);
    const Checked<Word> x(word_of<Word>(n));
    REQUIRE(hash_of_factors(x) == hash_of_factors(n));
    REQUIRE(big(totient(x)) == totient(n));
    REQUIRE(big(divisor_count(x) + 1000 * big_omega(x)) == divisor_count(n) + 1000 * big_omega(n));
    if (n.bits() > 128) continue;
    BigInt sum;
    for_each_divisor(x, [&](const Checked<Word>& divisor) { sum += big(divisor); });
    REQUIRE(sum == divisor_sum(n));
  }
  const Checked<Word> hard(u128{1'000'000'000'000'037} * 1'000'000'000'000'091);
  CHECK(big(divisor_sum(hard)) == BigInt(1'000'000'000'000'038) * 1'000'000'000'000'092);
}

TEST_CASE("a wide number with two large primes is given up") {
  const BigInt prime = theory::next_probable_prime(BigInt(1) << 120);
  const Checked<Wide<256>> n(word_of<Wide<256>>(prime * theory::next_probable_prime(prime)));
  CHECK_THROWS_AS(omega(n), ArithmeticFault);
}

TEST_CASE_TEMPLATE("residues equal those of the numbers themselves", Word, u128, Wide<192>) {
  using Int = Checked<Word>;
  Draws<Word> draws;
  for (u32 turn = 0; turn < 600; ++turn) {
    const BigInt n = draws.below(300), k = draws.below(200);
    const BigInt m =
        turn % 3 == 0 ? max(big(draws.word()), 1) : power(BigInt(1 + draws.below(99)), turn % 13);
    const auto in_word = [](const BigInt& x) { return Int(word_of<Word>(x)); };
    const auto check = [&](const BigInt& whole, const auto& residue) {
      REQUIRE(big(residue(in_word(n), in_word(k), in_word(m))) == whole % m);
      REQUIRE(residue(n, k, m) == whole % m);
    };
    check(theory::fibonacci(n), [](auto a, auto, auto c) { return theory::fibonacci_mod(a, c); });
    check(theory::lucas(n), [](auto a, auto, auto c) { return theory::lucas_mod(a, c); });
    check(theory::factorial(n), [](auto a, auto, auto c) { return theory::factorial_mod(a, c); });
    check(theory::falling_factorial(n, k),
          [](auto... all) { return theory::falling_factorial_mod(all...); });
    check(theory::binomial(n, k), [](auto... all) { return theory::binomial_mod(all...); });
  }
}

}  // namespace
}  // namespace euler::test
