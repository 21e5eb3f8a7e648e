#include "euler/cpu_ref/p080.hpp"

#include <string>

namespace euler::cpu_ref {

// As on paper: each digit brings down two more of n's, and counts the odd numbers that can be taken
// from the remainder. `odd` is always twice the root so far, plus 1.
BigInt root_digit_sum(u64 n) {
  std::string pairs = std::to_string(n);
  if (pairs.size() % 2 == 1) pairs.insert(0, "0");
  BigInt rest;
  BigInt odd = 1;
  u64 sum = 0;
  for (u64 place = 0; place < 100; ++place) {
    rest = 100 * rest + (2 * place < pairs.size() ? std::stoi(pairs.substr(2 * place, 2)) : 0);
    for (odd = 10 * odd - 9; rest >= odd; odd += 2, ++sum) rest -= odd;
  }
  return rest == 0 ? 0 : sum;
}

}  // namespace euler::cpu_ref
