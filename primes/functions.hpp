// The five functions of `euler compute`, as problems whose limit is the argument. Problems 7, 10
// and 72 are three of them in other words.
#pragma once

#include "euler/engines/sums/plan.hpp"
#include "euler/model/problem.hpp"

namespace euler {

// The sum over 1 <= n <= limit.
Problem sum_problem(Summand summand);

Problem nth_prime_problem();
Staged wide_nth_prime(u128 k);

// primepi, prime, primesum, totientsum and mertens.
const std::vector<Problem>& prime_functions();

// Throws BadInput for any other name.
const Problem& find_prime_function(const std::string& name);

// The same for one argument, which may be past 2^64, with the limit to run it with. Throws BadInput
// for an argument outside its domain.
std::pair<Problem, u64> prime_function_at(const std::string& name, const BigInt& argument);

}  // namespace euler
