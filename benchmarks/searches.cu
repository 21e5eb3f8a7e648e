// Ordinary searches, written as the manual teaches, beside hand-written kernels. The library's time
// is that of the whole run() at default verification, with its probes and audits.
//
//   searches gpu|cpu [NAME...]
//
// It prints one line for each search and side: name, side, first number, end, seconds, result.
#include <cstdio>
#include <set>

#include "by_hand.hpp"
#include "euler/runner/run.hpp"
#include "euler/search.hpp"

namespace euler {
namespace searches {

struct Multiples {
  template <class Int>
  EULER_HD static Int value(Int n) {
    return n % 3 == 0 || n % 5 == 0 ? n : 0;
  }
};

struct SquaredDifferences {
  template <class Int>
  EULER_HD static Int value(Int n) {
    const Int difference = n % 1000 - n % 999;
    return difference * difference;
  }
};

struct Harshad {
  template <class Int>
  EULER_HD static bool value(Int n) {
    return n % digit_sum(n) == 0;
  }
};

struct OverPrimes {
  static auto candidates(BigInt limit) { return over::primes(2, limit); }
};

struct Twins : OverPrimes {
  template <class Int>
  EULER_HD static Int must_be_prime(Int p) {
    return p + 2;
  }
  template <class Int>
  EULER_HD static bool value(Int /*p*/) {
    return true;
  }
};

struct Wieferich : OverPrimes {
  template <class Int>
  EULER_HD static bool value(Int p) {
    return pow_mod(2, p - 1, p * p) == 1;
  }
};

struct SameSigma {
  template <class Int>
  EULER_HD static bool value(Int n) {
    return divisor_sum(n) == divisor_sum(n + 1);
  }
};

// Whether p^2 divides the Fibonacci number F(p - (p/5)), found by doubling its index. Domain: p
// > 5.
struct WallSunSun : OverPrimes {
  template <class Int>
  EULER_HD static bool value(Int p) {
    const Int index = p - jacobi(p, 5);
    const Modulo<Int> ring(p * p);
    auto fibonacci = ring(0);
    auto next = ring(1);
    for (Int bit = bit_length(index) - 1; bit >= 0; --bit) {
      const auto even = fibonacci * (next + next - fibonacci);
      const auto odd = fibonacci * fibonacci + next * next;
      const bool is_odd = (index >> bit) % 2 == 1;
      fibonacci = is_odd ? odd : even;
      next = is_odd ? even + odd : odd;
    }
    return fibonacci == 0;
  }
};

struct Divisors {
  template <class Int>
  EULER_HD static Int value(Int n) {
    return divisor_count(n);
  }
};

struct Moebius {
  template <class Int>
  EULER_HD static Int value(Int n) {
    return moebius(n);
  }
};

struct Row {
  const char* name;
  Problem (*problem)(const Search&);
  Keep keep;
  u64 first;
  u64 count;
  u128 (*by_hand)(Device&, Range) = nullptr;
};

constexpr u64 billion = 1'000'000'000;
constexpr u64 trillion = 1000 * billion;

// Each takes an H100 a second or two.
std::vector<Row> gpu_rows() {
  return {
      {"multiples", search_problem<Multiples>, Keep::sum, trillion, trillion, by_hand::multiples},
      {"differences", search_problem<SquaredDifferences>, Keep::sum, trillion, trillion,
       by_hand::squared_differences},
      {"harshad", search_problem<Harshad>, Keep::count, trillion, 200 * billion, by_hand::harshad},
      {"twins", search_problem<Twins>, Keep::count, trillion, trillion, by_hand::twins},
      {"wieferich", search_problem<Wieferich>, Keep::all_hits, trillion, 150 * billion,
       by_hand::wieferich},
      {"sigma", search_problem<SameSigma>, Keep::all_hits, 1, 40 * billion, by_hand::same_sigma},
      {"sigma-far", search_problem<SameSigma>, Keep::all_hits, trillion, 20 * billion,
       by_hand::same_sigma}};
}

// For one thread, beside PARI/GP.
std::vector<Row> cpu_rows() {
  return {{"wieferich", search_problem<Wieferich>, Keep::all_hits, trillion, billion / 10},
          {"wall-sun-sun", search_problem<WallSunSun>, Keep::all_hits, trillion, billion / 10},
          {"least-divisors", search_problem<Divisors>, Keep::least, 1, billion / 100},
          {"mertens", search_problem<Moebius>, Keep::sum, 1, billion / 100}};
}

void measure(const Row& row, Machine& machine) {
  const Range numbers{row.first, row.first + row.count};
  const auto print = [&](const char* side, double seconds, const BigInt& result) {
    std::printf("%s %s %lu %lu %.4f %s\n", row.name, side, numbers.begin, numbers.end, seconds,
                to_string(result).c_str());
    std::fflush(stdout);
  };
  Device& device = machine.device();
  device.seconds_by_kernel.clear();
  const Stopwatch whole_run;
  RunOptions options{.limit = numbers.end};
  options.from = numbers.begin;
  const RunReport report = run(row.problem({.keep = row.keep}), options, machine);
  const BigInt result = report.state.result.total + report.state.hit_count();
  print("library", whole_run.seconds(), result);
  print("solver-alone", report.timings.solver.seconds, result);
  for (const auto& [kernel, seconds] : device.seconds_by_kernel)
    std::fprintf(stderr, "  %s: %s %.3f s\n", row.name, kernel.c_str(), seconds);
  if (row.by_hand == nullptr) return;

  row.by_hand(device, numbers.first(1000));  // loads its kernels
  const Stopwatch by_hand;
  const BigInt expected = row.by_hand(device, numbers);
  print("by-hand", by_hand.seconds(), expected);
  require(result == expected, "the two sides differ on ", row.name);
}

}  // namespace searches
}  // namespace euler

int main(int argc, char** argv) {
  using namespace euler;
  using namespace searches;
  try {
    const bool on_cpu = argc > 1 && std::string(argv[1]) == "cpu";
    Machine machine(on_cpu ? DeviceChoice{DeviceChoice::Kind::cpu, 0, 1}
                           : DeviceChoice{DeviceChoice::Kind::gpu},
                    {});
    const std::set<std::string> names(argv + std::min(argc, 2), argv + argc);
    for (const Row& row : on_cpu ? cpu_rows() : gpu_rows()) {
      if (names.empty() || names.contains(row.name)) measure(row, machine);
    }
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "error: %s\n", error.what());
    return 1;
  }
}
