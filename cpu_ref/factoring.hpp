// Primality and factoring for the references, on Boost. They share no arithmetic with common/.
#pragma once

#include <map>

#include "euler/common/integers.hpp"

namespace euler::cpu_ref {

bool is_prime(u64 n);

// Each prime with its exponent. Domain: n >= 1.
std::map<u64, unsigned> prime_factors(u64 n);

}  // namespace euler::cpu_ref
