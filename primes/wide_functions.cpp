// The five functions at an argument that may be past 2^64.
#include "euler/cpu_ref/sums/values.hpp"
#include "euler/engines/sums/sublinear.hpp"
#include "euler/host/errors.hpp"
#include "euler/host/text.hpp"
#include "euler/primes/checked_sum.hpp"
#include "euler/primes/functions.hpp"

namespace euler {

std::pair<Problem, u64> prime_function_at(const std::string& name, const BigInt& argument) {
  const Problem& usual = find_prime_function(name);
  if (argument < 0) throw BadInput(text("the argument of ", name, ", ", argument, ", is negative"));
  if (argument <= usual.limit.most) return {usual, to_u64(argument)};

  const bool is_sum = name != "prime";
  const Summand summand = name == "primesum"     ? Summand::prime_value
                          : name == "totientsum" ? Summand::totient
                          : name == "mertens"    ? Summand::moebius
                                                 : Summand::prime;
  const u128 largest = largest_x(summand) / (is_sum ? 1 : 100);
  if (argument > largest)
    throw BadInput(text("the argument of ", name, " is too large; the maximum is ", largest));

  // Its candidates would not fit a range, so it goes straight to its answer, as `prime` always
  // does.
  Problem wide = nth_prime_problem();
  wide.id = usual.id;
  wide.title = usual.title;
  wide.limit.most = max_u64;
  wide.limit.most_for_plain = min(usual.limit.most, max_u64 - 1);
  wide.limit.wide = argument;
  auto& shortcut = std::get<Shortcut>(wide.tuned);
  if (!is_sum) {
    shortcut.staged = wide_nth_prime(to_u128(argument));
    return {wide, max_u64};
  }
  shortcut.solve = [=](Device& device, u64 x) { return sum_up_to(device, summand, x); };
  shortcut.zero_is_an_answer = true;
  shortcut.staged = wide_sum_in_parts(summand, to_u128(argument));
  wide.limit.usual = 100'000;
  wide.reference.of_limit = [=](u64 x, int threads) {
    return reference_total(summand, x, x, threads);
  };
  wide.reference.cost = [](u64 x) {
    return static_cast<double>(x) * cpu_ref::factored_outcome_cost(x);
  };
  return {wide, max_u64};
}

}  // namespace euler
