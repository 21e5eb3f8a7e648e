// Problem 3: the largest prime factor of the limit.
#include "euler/cpu_ref/p003.hpp"
#include "euler/problems/problem.hpp"

namespace euler::p003 {
namespace {

constexpr auto explanation =
    R"(The primes that divide 84 are 2, 3 and 7. Which is the largest that divides the limit? Below 2
there is none.

Plain: divide by every d up to the square root. Where nothing remains, d and the quotient are both
divisors, and the largest prime among all those wins. The root itself counts: think of 49.

Tuned: Pollard's rho method. The sequence x -> x^2 + 1 repeats modulo a prime factor p after about
sqrt(p) steps, and a gcd then reveals p. One CPU core needs a millisecond for any 64-bit number,
which beats the GPU's four billion divisions.

Integer types: the puzzle's number does not fit 32 bits. Near 2^64 the usual test d * d <= n wraps
at d = 2^32 and never fails, so the candidates end at an exact integer root instead.)";

struct TrialDivision {
  Constant number;

  explicit TrialDivision(Setup& setup) : number(setup.limit()) {}

  static auto candidates(const BigInt& limit) { return over::naturals(1, isqrt(limit) + 1); }

  template <class Int>
  EULER_HD Int value(Int d) const {
    return number % d;
  }

  template <class Int>
  EULER_HD Int score(Int d, Int remainder) const {
    if (remainder != 0) return 0;
    if (is_prime(number / d)) return number / d;
    return is_prime(d) ? d : 0;
  }
};

BigInt by_pollards_rho(u64 limit) { return limit < 2 ? 0 : factor(limit).largest_prime(); }

const Registration registration([](Problem& problem) {
  problem.id = "3";
  problem.title = "Largest prime factor";
  problem.limit.means = "the number";
  problem.explanation = explanation;
  problem.limit.usual = 600'851'475'143;
  problem.keep = Keep::maximum;
  problem.answer = first_score;
  problem.limit.why_fixed = "the limit is the number to be factored";
  problem.value.name = "600851475143 modulo n";
  problem.value.exercise = {.inputs_end = 775'147};
  problem.tuned =
      Shortcut{.solve = on_host(by_pollards_rho),
               .audit = recomputed_by(cpu_ref::largest_prime_factor, "with its own factoring")};
  problem.reference.of_candidate = cpu_ref::trial_division_outcome;
  problem.reference.cost = [](u64 /*d*/) { return 3e-8; };
  problem.compiled = compile<TrialDivision>();
});

}  // namespace
}  // namespace euler::p003
