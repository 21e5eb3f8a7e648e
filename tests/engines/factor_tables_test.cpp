// The tables of factors, read on the host as a kernel would read them.
#include <random>

#include "euler/common/roots.hpp"
#include "euler/common/textbook.hpp"
#include "euler/engines/plain/window_planner.hpp"
#include "euler/engines/sieve/spot_checked.hpp"
#include "euler/host/text.hpp"
#include "euler/tests/support/test.hpp"

namespace euler::test {
namespace {

// Makes copies of a batch's tables this thread's windows.
class HostWindows {
 public:
  explicit HostWindows(const Windows& on_device) : far_(on_device.far) {
    Windows& windows = windows_of_this_thread();
    windows = on_device;
    windows.primes = {};
    windows.small_primes = {};
    windows.functions = {};
    windows.misses = &misses;
    windows.findings = findings.data();
    windows.is_spot_checked = true;
    for (u32 i = 0; i < windows.sieved_factors; ++i)
      windows.factors[i].cells = fetch(windows.factors[i].cells, windows.factors[i].count);
    if (far_.capacity == 0) return;
    windows.far.index = fetch(far_.index, u64{far_.mask} + 1);
    windows.far.numbers = fetch(far_.numbers, far_.capacity);
    windows.far.cells = fetch(far_.cells, far_.capacity);
    windows.far.count = fetch(far_.count, 1);
  }
  HostWindows(const HostWindows&) = delete;
  HostWindows& operator=(const HostWindows&) = delete;
  ~HostWindows() { windows_of_this_thread() = {}; }

  void send_asks() const {
    const FarWindow& mine = windows_of_this_thread().far;
    device().copy(far_.index, mine.index, (u64{far_.mask} + 1) * sizeof(u32));
    device().copy(far_.numbers, mine.numbers, far_.capacity * sizeof(u64));
    device().copy(far_.count, mine.count, sizeof(u32));
  }

  Misses misses{};
  Array<u64, static_cast<u8>(Fact::count)> findings{};

 private:
  template <class T>
  T* fetch(const T* items, u64 count) {
    std::vector<u128>& copy = copies_.emplace_back(ceil_div(count * sizeof(T), sizeof(u128)));
    device().copy(copy.data(), items, count * sizeof(T));
    return reinterpret_cast<T*>(copy.data());
  }

  FarWindow far_;
  std::vector<std::vector<u128>> copies_;
};

// By the definition, which is far quicker than to factor again.
void require_factors(u64 n) {
  u128 product = 1;
  u64 last = 1;
  BySpotCheckedSieve::for_each_prime_power(n, [&](PrimePower power) {
    if (power.prime <= last || !Textbook::is_prime(power.prime)) FAIL("a wrong prime in ", n);
    for (u32 k = 0; k < power.exponent; ++k) product *= power.prime;
    last = power.prime;
  });
  if (product != n) FAIL("the factors of ", n, " have another product");
}

u64 value_at(const Polynomial& polynomial, u64 n) {
  BigInt value = 0;
  for (u32 i = polynomial.degree() + 1; i-- > 0;) value = value * n + polynomial[i];
  return to_u64(value);
}

// Returns how many cells were left unfinished.
u64 check_progression(u64 step, u64 offset, Range arguments, u64 depth = 0) {
  INFO(step, " n + ", offset, " from ", arguments.begin);
  const u64 root = isqrt(step * (arguments.end - 1) + offset);
  Buffer<FactorCell> cells(device(), arguments.size());
  FactorTable(device(), Polynomial::x() * step + offset)
      .sieve(arguments, depth == 0 ? max<u64>(root, 53) : depth, cells.data());
  Windows windows;
  windows.factors[0] = FactorWindow::of(step * arguments.begin + offset, step, arguments.size());
  windows.factors[0].cells = cells.data();
  windows.sieved_factors = 1;
  const HostWindows host(windows);
  for (u64 n = arguments.begin; n < arguments.end; ++n) require_factors(step * n + offset);
  for (u64 n = 1; n < min<u64>(3 * step, 100); ++n) require_factors(windows.factors[0].first + n);
  CHECK(std::ranges::max(host.findings) == 0);
  return std::ranges::count(cells.read(), false, &FactorCell::is_finished);
}

Range around(u64 n, u64 reach) { return {n - reach, n + reach}; }

// Runs the planner as a solver does, for a function that factors numbers(rank). Returns the share
// of the last batch's work that was left to the kernel.
double plan(FactorPlanner& planner, Range ranks, const std::function<u64(u64)>& number) {
  constexpr u64 batch = 3000;
  double left = 0;
  while (!ranks.empty()) {
    const Range part = ranks.take(min(batch, planner.largest_batch()));
    Windows windows;
    windows.nearby = {part.begin - 100, part.end + 100};
    planner.prepare(part, windows);
    if (planner.wants_asks()) {
      planner.expect_asks(part.size(), windows);
      const HostWindows host(windows);
      for (u64 rank = part.begin; rank < part.end; ++rank) BySieve::ask_ahead(number(rank));
      host.send_asks();
      planner.factor_asked(windows);
    }
    const HostWindows host(windows);
    u64 one_by_one = 0;
    for (u64 rank = part.begin; rank < part.end; ++rank) {
      require_factors(number(rank));
      one_by_one += factoring_cost(number(rank));
    }
    planner.learn(host.misses, 1);
    planner.learn(host.misses, 1);  // which must not choose a second table
    left = static_cast<double>(host.misses.far_products) / static_cast<double>(one_by_one);
  }
  return left;
}

}  // namespace

TEST_CASE("factor tables: consecutive numbers, across segments and buckets") {
  for (u64 end = 2; end < 12; ++end) CHECK(check_progression(1, 0, {1, end}) == 0);
  CHECK(check_progression(1, 0, {1, 40'000}) == 0);
  for (const u32 segment : {1, 7, 1000}) {
    const Handicapped handicapped({.segment = segment});
    CHECK(check_progression(1, 0, around(u64{1} << 32, 3 * segment)) == 0);
    CHECK(check_progression(1, 0, around(u64{1'000'003} * 1'000'003, segment)) == 0);
  }
}

TEST_CASE("factor tables: the full depth next to 2^64" * needs_gpu()) {
  if (device().free_memory() < u64{8} << 30) return;
  const u64 semiprime = u64{4'294'967'291} * 4'294'967'279;
  CHECK(check_progression(3, semiprime % 3, around(semiprime / 3, 1000)) < 100);
}

TEST_CASE("factor tables: progressions, also with a common factor or an even step") {
  const Handicapped handicapped({.segment = 100});
  for (const auto& [step, offset] : std::vector<std::pair<u64, u64>>{
           {2, 0}, {2, 1}, {6, 3}, {30, 7}, {64, 32}, {3 * 59 * 59, 59}, {70'001, 0}}) {
    CHECK(check_progression(step, offset, {1, 1500}) == 0);
    CHECK(check_progression(step, offset, around(5'000'000, 500)) == 0);
    check_progression(step, offset, around(5'000'000, 100), 60);
  }
}

TEST_CASE("factor tables: a shallow sieve, a full cell or a full bucket costs only time") {
  CHECK(check_progression(1, 0, {max_u64 - 300, max_u64 - 100}, 100'000) == 200);
  CHECK(check_progression(1, 0, around(u64{59} * 61 * 67 * 71 * 73 * 79 * 83, 50)) == 1);
  CHECK(check_progression(1, 0, around(u64{59} * 61 * 67 * 71 * 73 * 70'001, 9)) == 1);
  check_progression(1, 0, around(u64{59} * 61 * 67 * 71 * 73 * 79 * 83 * 89 * 97, 9), 1000);

  // Every prime divides the value 0.
  const Handicapped handicapped({.segment = 50});
  Buffer<FactorCell> cells(device(), 100);
  FactorTable(device(), Polynomial::x()).sieve({0, 100}, 100'000, cells.data());
  CHECK(std::ranges::count(cells.read(), true, &FactorCell::is_finished) == 50);
}

TEST_CASE("factor tables: the values of polynomials, at full depth and finished one by one") {
  const Handicapped handicapped({.segment = 333});
  const Range arguments{100'000, 101'000};
  const Polynomial x = Polynomial::x();
  for (const Polynomial& polynomial : {x * x + 1, x * x * 6 - 6, x * x, x * x * x + 2}) {
    for (const u64 depth : {100, 300'000}) {
      FactorTable table(device(), polynomial);
      FarTable far(device());
      far.start(arguments.size());
      far.add_values(table, arguments, depth);
      Windows windows;
      windows.far = far.window();
      const HostWindows host(windows);
      for (u64 n = arguments.begin; n < arguments.end; ++n)
        require_factors(value_at(polynomial, n));
      CHECK(host.misses.far_products < 1000);
    }
  }
}

TEST_CASE("factor tables: a polynomial's sieve that loses its large primes is caught") {
  Handicap handicap = losing("enter large factors", max_u64);
  handicap.segment = 100;
  const Handicapped handicapped(handicap);
  const Polynomial x = Polynomial::x();
  FactorTable table(device(), x * x + 1);
  FarTable far(device());
  far.start(3000);
  CHECK_THROWS_AS(far.add_values(table, {100'000, 103'000}, 103'000), Disagreement);
}

TEST_CASE("factor tables: the numbers that were asked for are factored in rounds") {
  std::mt19937_64 random(24);
  const auto prime_of = [&](int bits) {
    u64 n = random() >> (64 - bits) | u64{1} << (bits - 1);
    while (!is_prime(n)) --n;
    return n;
  };
  std::vector<u64> numbers{max_u64, u64{1627} * 1627, u64{1621} * 1621};
  for (int i = 0; i < 400; ++i) {
    const u64 small = prime_of(11 + i % 11);
    const u64 large = prime_of(11 + i % 22);
    numbers.insert(numbers.end(), {random() >> i % 40, large * prime_of(11 + i % 22), large * large,
                                   small * small * small, small * small * prime_of(22), max_u64});
  }
  FarTable far(device());
  far.start(numbers.size());
  Windows windows;
  windows.far = far.window();
  windows.takes_asks = true;
  {
    const HostWindows host(windows);
    for (const u64 n : numbers) BySieve::ask_ahead(n);
    host.send_asks();
  }
  CHECK(far.factor_asked() < numbers.size() - 399);  // a repeated number is entered once
  windows.far = far.window();
  const HostWindows host(windows);
  for (const u64 n : numbers) require_factors(n);
  CHECK(host.misses.far_products < 1000);
}

TEST_CASE("factor tables: the planner chooses the one that the misses call for") {
  const Range ranks{1'000'000'000, 1'000'009'000};
  const Domain domain{.kind = Domain::Kind::naturals, .ranks = ranks};
  const Polynomial x = Polynomial::x();
  const std::vector<Polynomial> mentioned{x * 30 + 7, BigInt(1UL << 33) - x * 3, x * x + 1};
  const auto chosen_for = [&](const std::function<u64(u64)>& number) {
    FactorPlanner planner(device(), domain, mentioned, true);
    const double left = plan(planner, ranks, number);
    REQUIRE(!planner.applied().empty());
    return text(planner.applied().size(), left < 0.05 ? ": " : " in part: ", planner.applied()[0]);
  };
  CHECK_CONTAINS(chosen_for([](u64 n) { return n + 3; }), "the numbers near");
  CHECK_CONTAINS(chosen_for([](u64 n) { return 30 * n + 7; }), "progression with step 30");
  CHECK_CONTAINS(chosen_for([](u64 n) { return (1UL << 33) - 3 * n; }), "with step 3");
  CHECK_CONTAINS(chosen_for([](u64 n) { return n * n + 1; }), "1: a sieve factors the values");
  CHECK_CONTAINS(chosen_for([](u64 n) { return scramble(n) | 1; }), "1: other numbers");

  FactorPlanner of_few(device(), domain, mentioned, true);
  plan(of_few, ranks.first(1000), [](u64 n) { return n * n + 1; });
  CHECK(of_few.applied().empty());
}

TEST_CASE("factor tables: the spot checks catch a cell that lacks a prime, or has a false one") {
  const auto findings_with = [](FactorCell wrong) {
    const std::vector<FactorCell> all(200'000, wrong);
    const Buffer<FactorCell> cells(device(), all);
    Windows windows;
    windows.factors[0] = FactorWindow::of(15, 15, all.size());
    windows.factors[0].cells = cells.data();
    windows.sieved_factors = 1;
    const HostWindows host(windows);
    for (u64 n = 15; n <= 15 * all.size(); n += 105)
      BySpotCheckedSieve::for_each_prime_power(n, [](PrimePower) {});
    return host.findings;
  };
  CHECK(findings_with(FactorCell(1 << 3 / 2).finished())[u8(Fact::prime_factors)] != 0);
  CHECK(findings_with(FactorCell(1 << 15 / 2).finished())[u8(Fact::prime_factors)] != 0);
  CHECK(std::ranges::max(findings_with(FactorCell(1 << 3 / 2))) == 0);
  CHECK_THROWS_AS(findings_with(FactorCell(1 << 7 / 2)), ArithmeticFault);
}

}  // namespace euler::test
