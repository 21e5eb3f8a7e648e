#include "euler/cpu_ref/factoring.hpp"

#include <boost/multiprecision/cpp_int.hpp>
#include <boost/multiprecision/miller_rabin.hpp>
#include <numeric>
#include <random>

namespace euler::cpu_ref {
namespace {

using boost::multiprecision::uint128_t;

constexpr u64 trial_end = u64{1} << 12;

// Pollard's rho, with Floyd's tortoise and hare. Domain: composite n.
u64 some_divisor(u64 n) {
  for (u64 c = 1;; ++c) {
    const auto next = [&](u64 x) { return static_cast<u64>((uint128_t(x) * x + c) % n); };
    u64 divisor = 1;
    for (u64 tortoise = next(2), hare = next(tortoise); divisor == 1;
         tortoise = next(tortoise), hare = next(next(hare))) {
      divisor = std::gcd(std::max(tortoise, hare) - std::min(tortoise, hare), n);
    }
    if (divisor != n) return divisor;
  }
}

}  // namespace

bool is_prime(u64 n) {
  if (n < 2) return false;
  for (u64 d = 2; d < trial_end; ++d) {
    if (d * d > n) return true;
    if (n % d == 0) return false;
  }
  // A composite survives 25 random bases with a chance below 4^-25, and would then only raise a
  // false alarm, since the solvers' test is exact.
  std::mt19937_64 bases(n);
  return miller_rabin_test(uint128_t(n), 25, bases);
}

std::map<u64, unsigned> prime_factors(u64 n) {
  std::map<u64, unsigned> factors;
  for (u64 d = 2; d < trial_end && d * d <= n; ++d) {
    for (; n % d == 0; n /= d) ++factors[d];
  }
  while (n > 1) {
    u64 prime = n;
    while (!is_prime(prime)) prime = some_divisor(prime);
    for (; n % prime == 0; n /= prime) ++factors[prime];
  }
  return factors;
}

}  // namespace euler::cpu_ref
