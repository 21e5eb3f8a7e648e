#include "euler/engines/sieve/form_sieve.hpp"

#include <random>

#include "euler/common/number_theory.hpp"
#include "euler/tests/engines/searches.hpp"
#include "euler/tests/support/test.hpp"

namespace euler::test {
namespace {

// NOLINTNEXTLINE(bugprone-throwing-static-initialization): it allocates a few bytes
const Polynomial x = Polynomial::x();

template <class T>
std::vector<T> on_host(const T* items, u64 count) {
  std::vector<T> copy(count);
  if (count > 0) device().copy(copy.data(), items, count * sizeof(T));
  return copy;
}

Polynomial random_polynomial(std::mt19937_64& random, u32 degree) {
  Polynomial polynomial = 1 + random() % 6;
  for (u32 i = 0; i < degree; ++i) polynomial = polynomial * x + (BigInt(random() % 41) - 20);
  return polynomial / polynomial.content();
}

}  // namespace

TEST_CASE("a polynomial's bounds hold its values, and its text reads as one would write it") {
  const Polynomial hump = (x - 3) * (40 - x) * x;
  const auto [low, high] = hump.bounds_at({2, 50});
  for (u64 n = 2; n < 50; ++n) CHECK((low <= hump.at(n)[0] && hump.at(n)[0] <= high));
  CHECK((x * x + 1).bounds_at({10, 21}).high == 401);
  CHECK(to_string(Form{hump + 1, 2}) == "(-n^3 + 43 n^2 - 120 n + 1) / 2");
  CHECK(polynomial_like([&](u64 n) { return hump.at(n)[0]; }) == hump);
  CHECK_FALSE(polynomial_like([](u64 n) { return BigInt(n / 2); }));
  CHECK_THROWS_AS(power(x, 33), BadInput);
}

TEST_CASE("the roots modulo each prime are all found, once each") {
  std::mt19937_64 random(1);
  std::vector<Polynomial> cases{power(x, 8) + 1, power(x - 5, 3) * x * x, x + (BigInt(1) << 200),
                                (x * x - 2) * (x * x - 3) * (x * x - 6), 67 * x * x + 71 * x + 1};
  for (u32 degree = 1; degree <= 6; ++degree) cases.push_back(random_polynomial(random, degree));
  for (const Polynomial& polynomial : cases) {
    CAPTURE(to_string(polynomial));
    std::vector<std::pair<u32, u32>> expected;
    for (u32 p = 2; p <= 300; ++p) {
      for (u32 n = 0; is_prime(p) && n < p; ++n) {
        if (polynomial.at(n)[0] % p == 0) expected.emplace_back(p, n);
      }
    }
    Roots roots(device(), {polynomial});
    roots.up_to(100);
    roots.up_to(5000);
    const DeviceSpan<Root> span = roots.up_to(300);
    std::vector<std::pair<u32, u32>> found;
    for (const Root& root : on_host(span.items, span.count))
      found.emplace_back(root.prime, root.root);
    std::ranges::sort(found);
    CHECK(found == expected);
  }
}

TEST_CASE("a sieve of forms keeps each rank at which all are prime, and proves what it claims") {
  std::mt19937_64 random(2);
  const Handicapped handicapped({.segment = 37});
  u64 hits = 0;
  for (u32 trial = 0; trial < 24; ++trial) {
    const bool of_primes = trial % 3 == 0;
    std::vector<Form> forms{{of_primes ? x : random_polynomial(random, 1 + trial % 2)}};
    if (trial % 4 != 1) forms.push_back({random_polynomial(random, 1)});
    const u64 begin = trial < 21 ? 1000 + random() % 1'000'000 : max_u64 - 5000;
    const Range ranks = Range{begin, max_u64}.first(trial % 2 == 0 ? 20'000 : 3000);
    CAPTURE(trial);

    FormSieve sieve(device(), forms, of_primes);
    const Sieved sieved = sieve.sieve(ranks).value();
    std::vector<u64> kept = on_host(sieved.ranks, sieved.count);
    std::ranges::sort(kept);
    CHECK(std::ranges::adjacent_find(kept) == kept.end());
    u64 wrong = std::ranges::count_if(kept, [&](u64 rank) { return !ranks.contains(rank); });
    for (u64 rank = ranks.begin; rank < ranks.end; ++rank) {
      const bool is_kept = std::ranges::binary_search(kept, rank);
      bool is_hit = true;
      for (const Form& form : forms) {
        const BigInt value = form.numerator.at(rank)[0];
        if (theory::is_probable_prime(value)) continue;
        is_hit = false;
        const bool is_claimed = value < sieved.proved_below || (of_primes && value == rank);
        wrong += static_cast<u64>(is_kept && is_claimed);
      }
      wrong += is_hit && !is_kept ? 1 : 0;
      hits += is_hit ? 1 : 0;
    }
    CHECK(wrong == 0);
  }
  CHECK(hits > 1000);
}

TEST_CASE("a sieve of forms declines the ranks at which a value may be one of its primes") {
  FormSieve sieve(device(), {{1000 - x}}, false);
  CHECK_FALSE(sieve.sieve({0, 990}));
  CHECK(sieve.sieve({0, 900}).value().count == 143);  // the primes from 101 to 1000
  CHECK(sieve.sieve({999, 9999}).value().count == 0);
}

TEST_CASE("the primes of quadratics are counted, on both sides of 2^64") {
  for (const u64 begin : {u64{1}, (u64{1} << 30) - 2500, (u64{1} << 31) - 2500, u64{1} << 37}) {
    const Range numbers{begin, begin + 5000};
    u64 primes = 0;
    for (BigInt n = numbers.begin; n < numbers.end; ++n)
      primes += u64{is_prime(n * n + 1)} + u64{is_prime(4 * n * n - 2 * n + 1)};
    CHECK(primes_of_two_quadratics(device(), numbers) == primes);
  }
}

TEST_CASE("the test of a sieve of forms sees a part of its work left out") {
  FormSieve sieve(device(), {{x}, {x + 2}}, false);
  REQUIRE(sieve.sieve({1'000'000, 3'000'000}));
  CHECK(sieve.test(1) > 10'000);
  const Handicapped handicapped(losing("sieve polynomials", 1));
  CHECK_THROWS_AS(sieve.test(1), Disagreement);
}

}  // namespace euler::test
