// Problem 14: the start below the limit with the longest Collatz chain.
#include "euler/cpu_ref/p014.hpp"
#include "euler/problems/p014/record_search.hpp"
#include "euler/problems/problem.hpp"

namespace euler::p014 {
namespace {

constexpr auto explanation =
    R"(Halve an even number; turn an odd n into 3n + 1. Every start ever tried comes down to 1. Which start
below the limit takes the most steps? Terms count the start too, so they are one more than steps.

Plain: each thread follows one chain to its end, and the device keeps the starts that set a record.

Tuned: only a record can win, and the records so far say how many steps a small value has left. So a
chain that has fallen far enough is cut off. The low bits of a start fix its first steps, which cuts
off whole classes of starts unseen; under one in a hundred is walked, 12 steps a table look-up.

Integer types: the chain from 159487 passes 2^32, and that from 12327829503 passes 2^64. Plain checks
every step, and runs such a start again in 128 bits, then in big integers. Tuned needs only the low
bits of most chains. It follows the rest in 96 bits, checked, and hands an overflow to the host.)";

// examples/collatz_kernel.cu walks the same chains, as a kernel that stands alone.
struct Steps {
  // Each turn takes all the halvings in a row, so odd and even lanes of a warp stay together.
  template <class Int>
  EULER_HD static Int value(Int n) {
    StepBudget triplings(100'000);  // no 64-bit start is known to need 2000
    for (Int halvings = 0;; triplings.spend()) {
      const Int twos = valuation(n, 2);
      n >>= twos;
      halvings += twos;
      if (n == 1) return halvings + triplings.spent();
      n = 3 * n + 1;
    }
  }
};

Answer answer(const Result& result, u64 /*limit*/) {
  if (result.hits.empty()) return {};
  const auto& [start, steps] = result.hits.back();
  return {std::to_string(start), {{"steps", steps}, {"terms", steps + 1}}};
}

const Registration registration([](Problem& problem) {
  problem.id = "14";
  problem.title = "Longest Collatz chain";
  problem.limit.means = "starts below";
  problem.explanation = explanation;
  problem.keep = Keep::records;
  problem.answer = answer;
  problem.value.name = "the steps from n to 1";
  problem.value.exercise = {
      1'000'000,
      {{20'895, "the first chain that a float miscounts", "float-collatz"},
       {28'287, "the first chain that a float miscounts when 3x + 1 is fused", "float-collatz"},
       {113'383, "the first chain past 2^31", "wrap-32"},
       {159'487, "the first chain past 2^32", "wrap-32"},
       {319'804'831, "the first chain past 2^53", "double-collatz"},
       {8'528'817'511, "the first chain past 2^63", "wrap-64"},
       {12'327'829'503, "the first chain past 2^64", "wrap-64"}}};
  // The tuned method is in p014/, and docs/internals/collatz.md explains it.
  const auto records = [](Device& device, u64 /*limit*/) {
    return std::make_unique<collatz::RecordSearch>(device, compile<Steps>());
  };
  problem.tuned = Sliced{.solver = records, .needs_all_before = true};
  problem.reference = each_value(cpu_ref::collatz_steps);
  // About 3.5 ns for each bit of the start, and far more where chains need big integers.
  problem.reference.cost = [](u64 n) { return n < u64{1} << 56 ? 3.5e-9 * bit_length(n) : 2e-5; };
  problem.compiled = compile<Steps>();
});

}  // namespace
}  // namespace euler::p014
