#pragma once

#include "euler/common/integers.hpp"

namespace euler::cpu_ref {

// Whether adding the reversal 50 times in a row, starting from n, never gives a palindrome.
bool reaches_no_palindrome(u64 n);

}  // namespace euler::cpu_ref
