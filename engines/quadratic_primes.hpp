// Counts the primes among the values of some quadratics. Include this from .cu files only.
#pragma once

#include "euler/engines/plain/definition.hpp"
#include "euler/engines/plain/plain_solver.hpp"
#include "euler/gpu/reduce.hpp"

namespace euler {

// a n^2 + b n + c. Domain: it is positive for n >= 1, and each coefficient is below 8 in size.
struct Quadratic {
  i64 a;
  i64 b;
  i64 c;

  // Below this n, every value fits 64 bits.
  static constexpr u64 narrow_end = u64{1} << 30;

  template <class Int>
  EULER_HD Int at(Int n) const {
    return (Int(a) * n + Int(b)) * n + Int(c);
  }
};

namespace detail {

struct PrimeValue {
  Quadratic quadratic;

  explicit PrimeValue(Setup& setup) {
    const auto given = [&](const char* name) {
      return static_cast<i64>(setup.parameter(name, 0).value());
    };
    quadratic = {given("a"), given("b"), given("c")};
  }

  template <class Int>
  EULER_HD Int must_be_prime(Int n) const {
    return quadratic.at(n);
  }

  // That only asks for a probable prime, which past 2^64 is not enough.
  template <class Int>
  EULER_HD bool value(Int n) const {
    return n < Quadratic::narrow_end || is_prime(quadratic.at(n));
  }
};

// No lambda, since nvcc keeps a part of one apart for each source file, and two include this.
struct PrimesAt {
  const Quadratic* quadratics;
  u64 count;
  u64 first;

  EULER_HD u64 operator()(u64 i) const {
    u64 primes = 0;
    for (u64 k = 0; k < count; ++k) primes += is_prime(quadratics[k].at(first + i)) ? 1 : 0;
    return primes;
  }
};

}  // namespace detail

class QuadraticPrimes {
 public:
  QuadraticPrimes(Device& device, const std::vector<Quadratic>& quadratics)
      : device_(&device), quadratics_(device, quadratics) {
    for (const auto [a, b, c] : quadratics) {
      const Question question(max_u64, {{"a", a}, {"b", b}, {"c", c}});
      sieves_.push_back(
          make_plain_solver(device, compile<detail::PrimeValue>(), Keep::count, question, true));
    }
  }

  // Of all the quadratics together. A sieve takes a dozen launches, which few numbers do not repay.
  // Domain: numbers.begin >= 1.
  u64 count(Range numbers) const {
    if (numbers.size() > (device_->is_gpu() ? 1 << 21 : 1 << 15) ||
        numbers.end > Quadratic::narrow_end)
      return count_by_sieve(numbers);
    return reduce<u64>(*device_, "test quadratics", numbers.size(),
                       detail::PrimesAt{quadratics_.data(), quadratics_.size(), numbers.begin});
  }

  u64 count_by_sieve(Range numbers) const {
    BigInt primes;
    for (const auto& sieve : sieves_) primes += sieve->search({numbers}).result.total;
    return to_u64(primes);
  }

 private:
  Device* device_;
  Buffer<Quadratic> quadratics_;
  std::vector<std::unique_ptr<Solver>> sieves_;
};

}  // namespace euler
