// Problem 1: the sum of the multiples of 3 or 5 below the limit.
#include "euler/cpu_ref/p001.hpp"
#include "euler/problems/problem.hpp"

namespace euler::p001 {
namespace {

constexpr auto explanation =
    R"(Below 16, the numbers that 3 or 5 divides are 3, 5, 6, 9, 10, 12 and 15, which add up to 60.
What do those below the limit add up to?

Plain: test each number.

Tuned: the k multiples of d below the limit add up to d k (k + 1) / 2. Take those of 3 and those of
5, and subtract those of 15, which were counted twice. This beats any GPU: a dozen operations, where
plain would need months for the largest limit.

Integer types: the sum passes 2^31 at a limit of 95936, and 2^64 at 8891427028. In the formula,
k (k + 1) overflows before the sum does. Here both are big integers.)";

struct Multiple {
  template <class Int>
  EULER_HD static Int value(Int n) {
    return n % 3 == 0 || n % 5 == 0 ? n : 0;
  }
};

BigInt inclusion_and_exclusion(u64 limit) {
  const auto multiples_of = [largest = max<u64>(limit, 1) - 1](u64 divisor) {
    const BigInt count = largest / divisor;
    return divisor * count * (count + 1) / 2;
  };
  return multiples_of(3) + multiples_of(5) - multiples_of(15);
}

const Registration registration([](Problem& problem) {
  problem.id = "1";
  problem.title = "Sum of the multiples of 3 or 5";
  problem.limit.means = "multiples below";
  problem.explanation = explanation;
  problem.limit.usual = 1000;
  problem.limit.most_for_plain = 3'000'000'000'000;
  problem.value.name = "n if 3 or 5 divides it, else 0";
  problem.tuned = Shortcut{.solve = on_host(inclusion_and_exclusion),
                           .audit = recomputed_by(cpu_ref::multiples_by_blocks, "in blocks of 15"),
                           .zero_is_an_answer = true};
  problem.reference = each_value(cpu_ref::itself_if_multiple);
  problem.reference.cost = [](u64 /*n*/) { return 6e-8; };
  problem.compiled = compile<Multiple>();
});

}  // namespace
}  // namespace euler::p001
