#include "euler/cpu_ref/sums/values.hpp"
#include "euler/engines/plain/definition.hpp"
#include "euler/engines/sums/difference_solver.hpp"
#include "euler/engines/sums/sublinear.hpp"
#include "euler/primes/checked_sum.hpp"
#include "euler/primes/functions.hpp"

namespace euler {
namespace definitions {

struct IsPrime {
  template <class Int>
  EULER_HD static bool value(Int n) {
    return is_prime(n);
  }
};

struct PrimeOrZero : IsPrime {
  template <class Int>
  EULER_HD static Int score(Int n, Int is_a_prime) {
    return n * is_a_prime;
  }
};

struct Phi {
  template <class Int>
  EULER_HD static Int value(Int n) {
    return totient(n);
  }
};

struct Mu {
  template <class Int>
  EULER_HD static Int value(Int n) {
    return moebius(n);
  }
};

template <Summand summand>
u128 whole_sum(Device& device, u64 x) {
  return sum_up_to(device, summand, x);
}

template <Summand summand>
u128 from_other_terms(Device& device, u64 x) {
  return sum_up_to(device, summand, x, 0.8);
}

template <Summand summand, class Definition>
Problem problem_of(const char* id, const char* title, decltype(Reference::of_window) reference) {
  constexpr bool is_of_primes = summand <= Summand::prime_value;
  Problem problem;
  problem.id = id;
  problem.title = title;
  problem.limit.most = is_of_primes ? max_u64 : max_u64 - 1;
  problem.tuned = InParts{by_difference({whole_sum<summand>, from_other_terms<summand>}),
                          sum_in_parts(summand)};
  problem.core_seconds = [](u64 x) { return core_seconds_of_sum(summand, static_cast<double>(x)); };
  problem.reference.of_window = std::move(reference);
  problem.reference.cost =
      is_of_primes ? cpu_ref::prime_outcome_cost : cpu_ref::factored_outcome_cost;
  problem.compiled = compile<Definition>();
  // A range cannot hold 2^64 - 1, which is no prime.
  problem.compiled.candidates = [](const Question& question) {
    return Domain{Domain::Kind::naturals, positive_up_to(min(question.limit, max_u64 - 1))};
  };
  return problem;
}

}  // namespace definitions

Problem sum_problem(Summand summand) {
  using namespace definitions;
  if (summand == Summand::prime)
    return problem_of<Summand::prime, IsPrime>(
        "primepi", "How many primes there are up to the limit", cpu_ref::prime_marks);
  if (summand == Summand::prime_value)
    return problem_of<Summand::prime_value, PrimeOrZero>(
        "primesum", "The sum of the primes up to the limit", cpu_ref::prime_outcomes);
  if (summand == Summand::totient)
    return problem_of<Summand::totient, Phi>("totientsum", "The sum of Euler's phi up to the limit",
                                             cpu_ref::totient_outcomes);
  return problem_of<Summand::moebius, Mu>("mertens", "The sum of Moebius' mu up to the limit",
                                          cpu_ref::moebius_outcomes);
}

const std::vector<Problem>& prime_functions() {
  static const std::vector<Problem> all{
      sum_problem(Summand::prime), nth_prime_problem(), sum_problem(Summand::prime_value),
      sum_problem(Summand::totient), sum_problem(Summand::moebius)};
  return all;
}

const Problem& find_prime_function(const std::string& name) {
  for (const Problem& function : prime_functions()) {
    if (function.id == name) return function;
  }
  throw BadInput("there is no function '" + name +
                 "'; there are primepi, prime, primesum, totientsum and mertens");
}

}  // namespace euler
