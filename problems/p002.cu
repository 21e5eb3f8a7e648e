// Problem 2: the sum of the even Fibonacci numbers up to the limit.
#include "euler/cpu_ref/p002.hpp"
#include "euler/problems/problem.hpp"

namespace euler::p002 {
namespace {

constexpr auto explanation =
    R"(Each Fibonacci number is the sum of the two before it: 1, 1, 2, 3, 5, 8, 13, 21, 34. What do the
even ones up to and including the limit add up to?

Plain: one thread for each index n works its way up to the n-th term. The terms at least double in
two steps, so twice as many indices as the limit has bits are enough.

Tuned: every third term is even, and each of those is 4 times the last plus the one before: 2, 8,
34. That is 31 steps at most, and beats the GPU, which has nothing to share out here.

Integer types: the term after 12200160415121876738 passes 2^64. Wrapped, it looks smaller than the
limit, so a loop that waits for a larger term runs on. Plain widens such a term, and tuned uses big
integers.)";

struct Fibonacci {
  static auto candidates(const BigInt& limit) {
    return over::naturals(1, 2 * bit_length(limit) + 1);
  }

  template <class Int>
  EULER_HD static Int value(Int n) {
    Int before = 0;
    Int term = 1;
    for (Int index = 1; index < n; ++index) {
      term += before;
      before = term - before;
    }
    return term;
  }

  template <class Int>
  EULER_HD static Int score(Int /*n*/, Int term, Int limit) {
    return term <= limit && term % 2 == 0 ? term : 0;
  }
};

BigInt even_terms_only(u64 limit) {
  BigInt sum;
  for (BigInt before = 0, term = 2; term <= limit; before = std::exchange(term, 4 * term + before))
    sum += term;
  return sum;
}

const Registration registration([](Problem& problem) {
  problem.id = "2";
  problem.title = "Sum of the even Fibonacci numbers";
  problem.limit.means = "terms up to";
  problem.explanation = explanation;
  problem.limit.usual = 4'000'000;
  problem.limit.why_fixed = "the limit decides which terms count";
  problem.value.name = "the n-th Fibonacci number, with 1 for n = 1 and 2";
  problem.value.end = 94;
  problem.value.exercise = {
      34,
      {{47, "the first term past 2^31", "wrap-32"}, {93, "the first term past 2^63", "wrap-64"}},
      34};
  problem.tuned = Shortcut{.solve = on_host(even_terms_only),
                           .audit = recomputed_by(cpu_ref::even_fibonacci_sum, "term by term"),
                           .zero_is_an_answer = true};
  problem.reference.of_candidate = cpu_ref::fibonacci_outcome;
  problem.reference.cost = [](u64 /*n*/) { return 2e-6; };
  problem.compiled = compile<Fibonacci>();
});

}  // namespace
}  // namespace euler::p002
