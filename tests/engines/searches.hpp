// Searches written against the public interface. Each definition takes seconds to compile, so most
// hold several cases, which the parameter "case" picks.
#pragma once

#include "euler/cli/search_program.hpp"

namespace euler::test {

// The cases of small_functions(), with the value of n.
enum class Case : u8 {
  square_residue,      // n^2 mod 1009
  signed_residue,      // (n mod 1000) - 500, times n mod 7
  alternating_digits,  // whether the digits, with alternating signs, add up to 0
  liouville,           // 1 or -1, by the number of prime factors
  sum_of_cubes,        // up to n^3
  square_plus_one,     // whether n^2 + 1 is prime
  trouble,             // n mod 1000, but see below
  clear_stretch,       // whether none of n + 1 .. n + 5 is a multiple of 7
  huge,                // (-3)^(n mod 200)
  rarely_wide,         // 1, but a multiple of 1000 passes 2^64 on the way
  same_sigma,          // whether n and n + 1 have the same divisor sum
  tabled_functions,    // a mix of all the functions that have a table of their own
  prime_gap            // from n to the next prime
};

// In Case::trouble, 5001 divides by zero, 5002 indexes out of bounds, 5003 never ends, 5004 factors
// 0 and 5005 passes 2^64 inside a comparison.
Problem small_functions(const Search& search);

// n^2, and whether it is below the limit.
Problem squares_below_limit(const Search& search);

inline constexpr u64 edge_count = 2 * 9 * 3;
inline constexpr u64 operator_count = 12;

// Candidate n applies one operator to two edges: 2^b - 1, 2^b, 2^b + 1 and their negatives, for
// each b at which some width ends.
Problem operator_cases(const Search& search);
i128 edge(u64 index);

// Candidate n puts numbers of up to 143 bits through the library's functions.
Problem functions_at_every_width(const Search& search);

// (-3)^(n mod 250), with a little added from its primality, its root and some residues.
Problem up_to_384_bits(const Search& search);

// Over the n with n % 7 < 3 at which n + 2 and n^2 + n + 1 are prime: the Collatz steps of the
// divisor sum of n^2 + 1, less 150. It asks for every mechanism of a tuned search.
Problem with_every_stage(const Search& search);

// By QuadraticPrimes: how many values of n^2 + 1 and 4n^2 - 2n + 1 are prime there.
u64 primes_of_two_quadratics(Device& device, Range numbers);

// Definitions whose value is a hash of the numbers of their candidate. Tests give them the domain.
Compiled of_progression();
Compiled of_triples();
Compiled of_permutations();

}  // namespace euler::test
