#pragma once

#include <cmath>
#include <numbers>

namespace euler {

// li(x), which is close to the number of primes up to x. All terms of its series are positive, so
// little is lost to rounding. Domain: 1 < x < 2^256.
inline double logarithmic_integral(double x) {
  const double log_x = std::log(x);
  double sum = std::numbers::egamma + std::log(log_x);
  double power = 1;  // (ln x)^k / k!
  for (int k = 1; k < 400; ++k) {
    power *= log_x / k;
    sum += power / k;
  }
  return sum;
}

// A bound on |pi(x) - li(x)| for 2 <= x <= 1e25. Schoenfeld derived the first part, for x >= 2657,
// from the Riemann hypothesis, and Buethe proved it outright up to 1.4e25. The 20 covers smaller x.
inline double prime_count_error(double x) {
  return std::sqrt(x) * std::log(x) / (8 * std::numbers::pi) + 20;
}

}  // namespace euler
