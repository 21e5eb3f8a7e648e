// Problem 46: the least odd composite below the limit that is no prime plus twice a square.
#include "euler/cpu_ref/p046.hpp"
#include "euler/problems/problem.hpp"

namespace euler::p046 {
namespace {

constexpr auto explanation =
    R"(35 = 17 + 2 * 3^2. Goldbach thought that every odd composite is a prime plus twice a positive
square. Which is the least below the limit that is not?

Plain: from each odd number, subtract 0, 2, 8, 18, ... until a prime is left. Starting with 0 lets
the primes pass. It lists every exception, and there is a second one, which a search that stops at
the first never sees. Nobody has found a third.

Tuned: stop at the first. For the answer alone that beats the GPU, since no limit costs more than
the answer does. But it tells less, so it runs only past the largest limit for plain.

Integer types: n - 2k^2 turns negative just for the exceptions. In an unsigned type it wraps to a
huge number instead, a prime soon turns up among those, and the exception is lost.)";

struct PrimePlusTwiceSquare {
  static auto candidates(const BigInt& limit) { return over::range(3, limit, 2); }

  template <class Int>
  EULER_HD static Int value(Int n) {
    if (n % 2 == 0) return 0;
    for (Int k = 0; 2 * k * k < n; ++k) {
      if (is_prime(n - 2 * k * k)) return n - 2 * k * k;
    }
    return 0;
  }

  template <class Int>
  EULER_HD static Int score(Int n, Int prime) {
    return prime == 0 ? n : 0;
  }
};

BigInt stop_at_the_first(u64 limit) {
  for (Checked64 n = 3; n < Checked64(limit); n += 2) {
    if (PrimePlusTwiceSquare::value(n) == 0) return to_u64(n);
  }
  return 0;
}

const Registration registration([](Problem& problem) {
  problem.id = "46";
  problem.title = "No prime plus twice a square";
  problem.limit.means = "odd composites below";
  problem.explanation = explanation;
  problem.limit.usual = 10'000;
  problem.limit.most_for_plain = 100'000'000'000;
  problem.keep = Keep::all_hits;
  problem.answer = first_score;
  problem.value.name = "the largest prime n - 2k^2 with k >= 0; 0 if there is none, or n is even";
  problem.tuned = Shortcut{.solve = on_host(stop_at_the_first),
                           .audit = recomputed_by(cpu_ref::first_goldbach_exception,
                                                  "from every odd number before them"),
                           .zero_is_an_answer = false,
                           .only_past_plain = true};
  problem.reference = each_outcome(cpu_ref::twice_square_outcome);
  problem.reference.cost = [](u64 rank) { return rank < 1 << 23 ? 1e-7 : 3e-6; };
  problem.compiled = compile<PrimePlusTwiceSquare>();
});

}  // namespace
}  // namespace euler::p046
