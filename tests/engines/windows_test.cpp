// The sieves that the plain solver runs for a definition, unasked.
#include "euler/cpu_ref/sieve.hpp"
#include "euler/engines/sieve/sieve.hpp"
#include "euler/tests/engines/support.hpp"

namespace euler::test {
namespace {

bool launches(const std::string& kernel, Case which, u64 first, u64 count) {
  device().seconds_by_kernel.clear();
  run_case(which, {.keep = Keep::sum, .first = first}, first + count);
  return device().seconds_by_kernel.contains(kernel);
}

std::string sampled_disagreement(const Problem& problem, Case which, u64 limit) {
  return message_of<Disagreement>(
      [&] { run(problem, asking(which, limit, Verify::sampled), machine()); });
}

}  // namespace

TEST_CASE("a definition gets the sieve that it needs, and no other") {
  CHECK(launches("sieve values", Case::same_sigma, 1, 100'000));
  CHECK_FALSE(launches("sieve factors", Case::same_sigma, 1, 100'000));
  CHECK(launches("sieve factors", Case::same_sigma, factor_sieve_end, 30'000));
  CHECK(launches("sieve factors", Case::liouville, 1, 100'000));
  CHECK(launches("sieve primes", Case::prime_gap, 1, 100'000));
  CHECK_FALSE(launches("sieve factors", Case::prime_gap, 1, 100'000));
  // A batch of 2^16 would get a table of the small primes, from the same kernel.
  CHECK_FALSE(launches("sieve primes", Case::square_plus_one, 1'000'000, 60'000));
}

TEST_CASE("look-ups agree with the reference across windows and segments, up to 2^64") {
  for (const u64 first : {u64{1}, u64{1'000'000'000'000}, factor_sieve_end - 30'000, u64{1} << 50,
                          max_u64 - 62'000}) {
    const Handicapped handicapped({.segment = 777, .window = 20'011});
    const u64 count = on_gpu() || first >> 50 == 0 ? 60'000 : 6000;
    for (const Case which : {Case::tabled_functions, Case::liouville, Case::prime_gap}) {
      CAPTURE(first);
      CHECK(run_case(which, {.keep = Keep::sum, .first = first}, first + count)
                .state.fully_compared == count);
    }
  }
}

TEST_CASE("large primes reach their segments through buckets") {
  for (const u32 segment : {5, 777}) {
    const Handicapped handicapped({.segment = segment, .window = 20'011});
    const Range numbers{factor_sieve_end - 50'000, factor_sieve_end};
    device().seconds_by_kernel.clear();
    FunctionTables tables(device());
    std::vector<u64> phis(numbers.size());
    device().copy(phis.data(), tables.sieve(Totient::table, numbers).values, 8 * phis.size());
    CHECK(phis == cpu_ref::totients(numbers));
    CHECK(device().seconds_by_kernel.contains("fill buckets"));
  }
}

TEST_CASE("a fault in a window is caught, though every value in the audit is 0 either way") {
  // It is planted in the real windows, which the trace then reads. One has wrong divisor sums, and
  // the other, which serves far out, takes each odd part for a prime.
  const FaultyLaunch with_wrong_windows = [](Device& on, Pass pass, FoldJob job,
                                             const Function& real) {
    const ValueWindow& sums = job.windows.functions[DivisorSum::table];
    const FactorWindow& factors = job.windows.factors[0];
    if (pass.rung == 0) {
      alter(on, sums.values, sums.numbers.size(), [](u64 /*i*/, u64& sum) { sum += 2; });
      alter(on, factors.cells, factors.cells == nullptr ? 0 : factors.count,
            [](u64 /*i*/, FactorCell& cell) { cell = FactorCell{}.finished(); });
    }
    real.fold(pass, job);
  };
  for (const u64 first : {u64{1'000'000'000}, factor_sieve_end}) {
    const Problem problem = with_faulty_launches(
        small_functions({.keep = Keep::all_hits, .first = first}), with_wrong_windows);
    CHECK_CONTAINS(sampled_disagreement(problem, Case::same_sigma, first + 200'000),
                   "met other numbers");
  }
}

TEST_CASE("a prime sieve that skips part of its work is caught") {
  const Problem shifted =
      with_faulty_launches(small_functions({.keep = Keep::sum}),
                           [](Device&, Pass pass, FoldJob job, const Function& real) {
                             if (job.windows.primes.numbers.size() > 2)
                               job.windows.primes.numbers.begin += 2;
                             real.fold(pass, job);
                           });
  CHECK(sampled_disagreement(shifted, Case::prime_gap, 300'000) != "nothing was thrown");

  Handicap handicap = losing("enter large factors", max_u64);
  handicap.segment = 777;  // beside a card's own segments, none of these primes would be large
  const Handicapped handicapped(handicap);
  constexpr u64 first = 100'000'000'000;
  CHECK(sampled_disagreement(small_functions({.keep = Keep::sum, .first = first}), Case::liouville,
                             first + 200'000) != "nothing was thrown");
}

}  // namespace euler::test
