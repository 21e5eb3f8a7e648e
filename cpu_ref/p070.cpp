#include "euler/cpu_ref/p070.hpp"

#include <boost/multiprecision/cpp_int.hpp>

#include "euler/cpu_ref/sieve.hpp"

namespace euler::cpu_ref {
namespace {

using boost::multiprecision::uint256_t;

std::string sorted_digits(u64 n) {
  std::string digits = std::to_string(n);
  std::ranges::sort(digits);
  return digits;
}

u128 score(u64 n, u64 phi) {
  if (n == 1 || sorted_digits(n) != sorted_digits(phi)) return 0;
  const uint256_t ratio = (uint256_t(phi) << 128) / n;
  return u128{static_cast<u64>(ratio >> 64)} << 64 | static_cast<u64>(ratio & max_u64);
}

struct Fraction {
  uint256_t top;
  uint256_t bottom;

  bool operator<(const Fraction& other) const { return top * other.bottom < other.top * bottom; }
};

// Tries each p q in the range with p from `smaller` and q > p, unless its ratio is below `ratio`.
void try_products(Range smaller, Range range, Hit winner, const Fraction& ratio,
                  Certificate& certificate) {
  const std::vector<u64> primes = primes_in({smaller.begin, range.end / smaller.begin + 1});
  for (auto p = primes.begin(); p != primes.end() && *p < smaller.end; ++p) {
    for (auto past_q = std::ranges::upper_bound(primes, (range.end - 1) / *p); past_q > p + 1;
         --past_q) {
      const u64 q = *(past_q - 1);
      const u64 n = *p * q;
      const u64 phi = (*p - 1) * (q - 1);
      if (n < range.begin || Fraction{phi, n} < ratio) break;
      ++certificate.rivals;
      if (score(n, phi) > winner.score || (score(n, phi) == winner.score && n < winner.candidate)) {
        certificate.objection = "the reference finds that " + std::to_string(n) + " beats " +
                                std::to_string(winner.candidate);
        return;
      }
    }
  }
}

}  // namespace

std::vector<Outcome> permutation_outcomes(Range window, u64 /*limit*/) {
  std::vector<Outcome> outcomes;
  for (const u64 phi : totients(window))
    outcomes.push_back({phi, score(window.begin + outcomes.size(), phi)});
  return outcomes;
}

// A rival is no prime, since n - 1 has another digit sum. It is no prime's square either, for which
// n - phi(n) is that prime and no multiple of 9.
Certificate certify_permutation(u64 winner, Range range) {
  const u64 phi = totients({winner, winner + 1}).front();
  const Fraction ratio{phi, winner};
  Certificate certificate;
  // With three primes or more, the least has p^3 < end, and the ratio is at most 1 - 1 / p.
  if (pow(uint256_t(winner), 3) < pow(uint256_t(winner - phi), 3) * range.end) {
    certificate.objection = "a product of three primes might beat " + std::to_string(winner);
    return certificate;
  }
  // With two, the ratio is below (1 - 1 / p) (1 - p / end), which falls as p sinks from the root.
  for (Range rest{2, static_cast<u64>(sqrt(uint256_t(range.end))) + 1};
       !rest.empty() && certificate.objection.empty();) {
    const u64 p = rest.end - 1;
    if (Fraction{uint256_t(p - 1) * (range.end - p), uint256_t(p) * range.end} < ratio) break;
    const Range smaller = rest.last(std::clamp<u64>(p / 16, 1, 1 << 15));
    try_products(smaller, range, {winner, score(winner, phi)}, ratio, certificate);
    rest.end = smaller.begin;
  }
  return certificate;
}

}  // namespace euler::cpu_ref
