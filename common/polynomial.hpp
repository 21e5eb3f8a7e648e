// A polynomial with integer coefficients. A definition's function that is given the variable x in
// place of a candidate returns the polynomials that it computes.
#pragma once

#include <functional>

#include "euler/common/big_int.hpp"
#include "euler/common/range.hpp"

namespace euler {

// It runs on the host only, as BigInt does. Past most_degree, its arithmetic throws BadInput.
class Polynomial {
 public:
  static constexpr u32 most_degree = 32;

  Polynomial() = default;
  EULER_HD Polynomial(const BigInt& constant) : coefficients_{{constant}} {}
  EULER_HD Polynomial(Constant constant) : coefficients_{{constant}} {}
  template <BuiltinInteger T>
  EULER_HD Polynomial(T constant) : coefficients_{{constant}} {}

  static Polynomial x();

  EULER_HD friend Polynomial operator+(const Polynomial& a, const Polynomial& b);
  EULER_HD friend Polynomial operator*(const Polynomial& a, const Polynomial& b);
  EULER_HD friend Polynomial operator-(const Polynomial& a) { return a * -1; }
  EULER_HD friend Polynomial operator-(const Polynomial& a, const Polynomial& b) { return a + -b; }
  EULER_HD friend Polynomial power(const Polynomial& base, Constant exponent);
  friend Polynomial operator/(const Polynomial& a, const BigInt& divisor);  // of each coefficient
  friend bool operator==(const Polynomial& a, const Polynomial& b);

  u32 degree() const;  // 0 for a constant
  const BigInt& operator[](u32 exponent) const { return coefficients_[exponent]; }

  // The greatest common divisor of the coefficients.
  BigInt content() const;

  // With `inner` for x. A constant gives the value there, as a constant.
  Polynomial at(const Polynomial& inner) const;

  // No value at these numbers lies outside. The ends are exact where all derivatives have one sign.
  struct Bounds {
    BigInt low;
    BigInt high;
  };
  Bounds bounds_at(Range numbers) const;

  // Such as "2 n^2 - n + 1".
  friend std::string to_string(const Polynomial& polynomial);

 private:
  Array<BigInt, most_degree + 1> coefficients_{};
};

// The polynomial of a degree up to 8 that a function seems to be, by its values at 0 to 15.
std::optional<Polynomial> polynomial_like(const std::function<BigInt(u64)>& function);

// A polynomial's value divided by a constant, such as (p - 1) / 2.
// Domain: the divisor has no prime past 5, and leaves no remainder where the form is used.
struct Form {
  Polynomial numerator;
  u32 divisor = 1;
};

std::string to_string(const Form& form);

}  // namespace euler
