#include "euler/cpu_ref/p073.hpp"

#include <cmath>

#include "euler/cpu_ref/sieve.hpp"
#include "euler/host/interrupt.hpp"

namespace euler::cpu_ref {
namespace {

// How many of 1 to `last` none of the primes from the next on divides.
u64 count_coprime(u64 last, const Factors& factors, u32 next = 0) {
  if (next == factors.size()) return last;
  return count_coprime(last, factors, next + 1) -
         count_coprime(last / factors[next].prime, factors, next + 1);
}

// The fractions with a denominator up to v, reduced or not. Each denominator has one more than that
// six below it, so each class modulo 6 makes an arithmetic progression.
i128 with_unreduced(u64 v) {
  i128 count = 0;
  for (u64 d = 1; d <= 6 && d <= v; ++d) {
    const i128 terms = (v - d) / 6 + 1;
    count += terms * (d == 5 ? 1 : 0) + terms * (terms - 1) / 2;
  }
  return count;
}

// Mertens' function at the quotients of x. The small ones are sieved.
class Mertens {
 public:
  explicit Mertens(u64 x) : x_(x) {
    const auto sieved = static_cast<u64>(std::pow(static_cast<double>(x), 2.0 / 3) / 4) + 100;
    small_.reserve(sieved + 1);
    for (Range rest = positive_up_to(sieved); !rest.empty(); stop_if_interrupted()) {
      for (const i64 mu : moebius_values(rest.take(1 << 16)))
        small_.push_back(small_.back() + static_cast<i32>(mu));
    }
    large_.resize(x / small_.size() + 1);
    for (u64 divisor = large_.size() - 1; divisor >= 1; --divisor)
      large_[divisor] = from_quotients(x / divisor);
  }

  i64 operator()(u64 v) const { return v < small_.size() ? small_[v] : large_[x_ / v]; }

 private:
  // M(v/1) + M(v/2) + ... = 1. Past the root of v, the terms are gathered by their argument.
  i64 from_quotients(u64 v) const {
    stop_if_interrupted();
    i64 sum = 1;
    u64 n = 2;
    for (; n * n <= v; ++n) sum -= (*this)(v / n);
    for (u64 k = v / n, done = n - 1; k >= 1; done = v / k--)
      sum -= static_cast<i64>(v / k - done) * small_[k];
    return sum;
  }

  u64 x_;
  std::vector<i32> small_{0};
  std::vector<i64> large_;  // by the divisor of x
};

}  // namespace

// Those below a half, less those up to a third. This takes no gcd.
u64 fractions_from_third_to_half(u64 d) {
  const Factors factors = Textbook::factor(d);
  return count_coprime((d - 1) / 2, factors) - count_coprime(d / 3, factors);
}

// By Moebius' inversion it is the sum of mu(g) with_unreduced(x / g).
u128 fractions_up_to(u64 x) {
  const Mertens mertens(x);
  i128 count = 0;
  for (u64 done = 0; done < x;) {
    const u64 quotient = x / (done + 1);
    count += with_unreduced(quotient) * (mertens(x / quotient) - mertens(done));
    done = x / quotient;
  }
  return count;
}

}  // namespace euler::cpu_ref
