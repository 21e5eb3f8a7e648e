// Textbook functions of unbounded integers. Each gives up where Python's would raise.
#pragma once

#include "euler/common/big_int.hpp"

namespace euler::python::reference {

inline BigInt absolute(const BigInt& n) { return n < 0 ? -n : n; }

// These three give up where the numbers are too long to be done in a moment.
BigInt product(const BigInt& a, const BigInt& b);
BigInt floor_quotient(const BigInt& a, const BigInt& b);
BigInt floor_remainder(const BigInt& a, const BigInt& b);

BigInt raised(const BigInt& base, i64 exponent);
BigInt floor_root(const BigInt& n, i64 degree);
BigInt common_divisor(BigInt a, BigInt b);
BigInt inverse_modulo(const BigInt& a, const BigInt& modulus);
BigInt power_modulo(const BigInt& base, const BigInt& exponent, const BigInt& modulus);
i64 jacobi_symbol(BigInt a, BigInt n);

// From 2^64 on it is Baillie and Wagstaff's test, like sympy's.
bool passes_for_prime(const BigInt& n);

}  // namespace euler::python::reference
