#include "euler/engines/sieve/sieve.hpp"

#include <numeric>

#include "euler/cpu_ref/sieve.hpp"
#include "euler/tests/support/test.hpp"

namespace euler::test {
namespace {

void check_primes(Range range, u32 segment = Handicap().segment) {
  INFO(range.begin, " to ", range.end);
  const Handicapped handicapped({.segment = segment});
  const std::vector<u64> expected = cpu_ref::primes_in(range);
  REQUIRE(primes_in(device(), range) == expected);

  PrimeSieve sieve(device());
  sieve.sieve(range);
  sieve.list();
  const u64 middle = range.begin + range.size() / 2;
  REQUIRE(sieve.count_below(middle) ==
          std::ranges::lower_bound(expected, middle) - expected.begin());
}

Range around(u64 n, u64 reach) { return {n - reach, n + reach}; }

}  // namespace

TEST_CASE("sieve: the reference agrees with the definitions") {
  for (u64 n = 1; n < 400; ++n) {
    u64 count = 0;
    u64 sum = 0;
    u64 coprime = 0;
    u64 primes = 0;
    for (u64 d = 1; d <= n; ++d) {
      if (std::gcd(d, n) == 1) ++coprime;
      if (n % d != 0) continue;
      ++count;
      sum += d;
      if (cpu_ref::primality({d, d + 1})[0]) ++primes;
    }
    const Range window{(n + 1) / 2, n + 1};
    CAPTURE(n);
    REQUIRE(cpu_ref::primality(window).back() == (count == 2));
    REQUIRE(cpu_ref::divisor_counts(window).back() == count);
    REQUIRE(cpu_ref::divisor_sums(window).back() == sum);
    REQUIRE(cpu_ref::totients(window).back() == coprime);
    REQUIRE(cpu_ref::distinct_prime_counts(window).back() == primes);
  }
}

TEST_CASE("sieve: primes of every small range") {
  for (u64 begin = 0; begin < 12; ++begin) {
    for (u64 end = begin; end < 140; ++end) check_primes({begin, end});
  }
}

TEST_CASE("sieve: primes across segments, and up to 2^64") {
  for (const u32 words : {1, 3, 64}) check_primes({0, 30'000}, words);
  check_primes(around(u64{1} << 32, 300'000));
  check_primes({4400, 4600});  // 67^2 is the first composite that no pattern strikes
  check_primes(around(u64{3'200'003} * 3'200'003, 100'000));  // the first to survive in this window
  check_primes(around(4'000'000'000'000'000'000, 2000), 7);
  check_primes({max_u64 - 3000, max_u64});
  CHECK(primes_on_device(device(), {0, 10'000'000}).size() == 664'579);
  if (on_gpu()) CHECK(primes_on_device(device(), {0, 3'000'000'000}).size() == 144'449'537);
}

TEST_CASE("sieve: a range outside the domain is refused") {
  CHECK_THROWS_AS(primes_in(device(), {0, max_u64}), std::out_of_range);
}

}  // namespace euler::test
