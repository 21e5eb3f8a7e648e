#include "euler/cpu_ref/p014.hpp"

#include <boost/multiprecision/cpp_int.hpp>

namespace euler::cpu_ref {

u64 collatz_steps_in_big_ints(u64 start) {
  u64 steps = 0;
  for (boost::multiprecision::cpp_int n = start; n != 1; ++steps) {
    if (bit_test(n, 0)) {
      n = 3 * n + 1;
    } else {
      n >>= 1;
    }
  }
  return steps;
}

u64 collatz_steps(u64 start) {
  u64 steps = 0;
  for (u64 n = start; n != 1;) {
    if (n % 2 == 1) {
      if (n > (max_u64 - 1) / 3) return collatz_steps_in_big_ints(start);
      n = 3 * n + 1;
      ++steps;
    }
    const int halvings = std::countr_zero(n);
    n >>= halvings;
    steps += halvings;
  }
  return steps;
}

}  // namespace euler::cpu_ref
