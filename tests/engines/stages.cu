#include "euler/engines/quadratic_primes.hpp"
#include "euler/search.hpp"
#include "euler/tests/engines/searches.hpp"

namespace euler::test {
namespace {

struct EveryStage {
  template <class Int>
  EULER_HD static auto must_be_prime(Int n) {
    return Array{n + 2, power(n, 2) + n + 1};
  }

  template <class Int>
  EULER_HD static bool must_hold(Int n) {
    return n % 7 < 3;
  }

  template <class Int>
  EULER_HD static Int will_factor(Int n) {
    return n * n + 1;
  }

  template <class Int>
  EULER_HD static Int value(Int n, Turns<Int>& turns) {
    Int x = divisor_sum(n * n + 1);
    Int steps = 0;
    for (turns.resume(x, steps); x != 1; ++steps) {
      if (turns.pause(x, steps)) return 0;
      x = x % 2 == 0 ? x / 2 : 3 * x + 1;
    }
    return steps - 150;
  }
};

}  // namespace

Problem with_every_stage(const Search& search) { return search_problem<EveryStage>(search); }

u64 primes_of_two_quadratics(Device& device, Range numbers) {
  return QuadraticPrimes(device, {{1, 0, 1}, {4, -2, 1}}).count(numbers);
}

}  // namespace euler::test
