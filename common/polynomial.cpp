#include "euler/common/polynomial.hpp"

#include <algorithm>
#include <utility>

#include "euler/host/errors.hpp"
#include "euler/host/text.hpp"

namespace euler {

Polynomial Polynomial::x() {
  Polynomial variable;
  variable.coefficients_[1] = 1;
  return variable;
}

Polynomial operator+(const Polynomial& a, const Polynomial& b) {
  Polynomial sum = a;
  for (u32 i = 0, top = b.degree(); i <= top; ++i) sum.coefficients_[i] += b[i];
  return sum;
}

Polynomial operator*(const Polynomial& a, const Polynomial& b) {
  const u32 top_of_a = a.degree();
  const u32 top_of_b = b.degree();
  if (top_of_a + top_of_b > Polynomial::most_degree)
    throw BadInput(text("a sieve takes polynomials up to the degree ", Polynomial::most_degree));
  Polynomial product;
  for (u32 i = 0; i <= top_of_a; ++i) {
    for (u32 j = 0; j <= top_of_b; ++j) product.coefficients_[i + j] += a[i] * b[j];
  }
  return product;
}

Polynomial power(const Polynomial& base, Constant exponent) {
  return power_by(base, to_u64(exponent), Polynomial(1), std::multiplies());
}

Polynomial operator/(const Polynomial& a, const BigInt& divisor) {
  Polynomial quotient = a;
  for (BigInt& coefficient : quotient.coefficients_) coefficient /= divisor;
  return quotient;
}

bool operator==(const Polynomial& a, const Polynomial& b) {
  return std::ranges::equal(a.coefficients_, b.coefficients_);
}

u32 Polynomial::degree() const {
  u32 top = most_degree;
  while (top > 0 && !coefficients_[top]) --top;
  return top;
}

BigInt Polynomial::content() const {
  BigInt common;
  for (BigInt other : coefficients_) {
    while (other) other = std::exchange(common, other) % other;
  }
  return common < 0 ? -common : common;
}

Polynomial Polynomial::at(const Polynomial& inner) const {
  Polynomial result;
  for (u32 i = degree() + 1; i-- > 0;) result = result * inner + coefficients_[i];
  return result;
}

// In powers of the distance from the first number, each term moves the value one way only.
Polynomial::Bounds Polynomial::bounds_at(Range numbers) const {
  const Polynomial shifted = at(x() + numbers.begin);
  Bounds bounds{shifted[0], shifted[0]};
  BigInt reach = 1;
  for (u32 i = 1, top = degree(); i <= top; ++i) {
    reach *= numbers.size() - 1;
    (shifted[i] < 0 ? bounds.low : bounds.high) += shifted[i] * reach;
  }
  return bounds;
}

std::string to_string(const Polynomial& polynomial) {
  std::string all;
  for (u32 i = polynomial.degree() + 1; i-- > 0;) {
    const BigInt& coefficient = polynomial[i];
    if (!coefficient) continue;
    const BigInt size = coefficient < 0 ? -coefficient : coefficient;
    if (!all.empty()) all += coefficient < 0 ? " - " : " + ";
    if (all.empty() && coefficient < 0) all = "-";
    if (size != 1 || i == 0) all += to_string(size) + (i == 0 ? "" : " ");
    if (i > 0) all += i == 1 ? "n" : text("n^", i);
  }
  return all.empty() ? "0" : all;
}

std::string to_string(const Form& form) {
  const std::string numerator = to_string(form.numerator);
  return form.divisor == 1 ? numerator : text("(", numerator, ") / ", form.divisor);
}

// Newton's interpolation: each step adds a multiple of the polynomial that is 0 at the points
// before.
std::optional<Polynomial> polynomial_like(const std::function<BigInt(u64)>& function) {
  Polynomial fitted;
  Polynomial vanishing = 1;
  for (u64 n = 0; n < 16; ++n) {
    const BigInt error = function(n) - fitted.at(n)[0];
    const BigInt unit = vanishing.at(n)[0];
    if (error % unit != 0 || (n > 8 && error != 0)) return std::nullopt;
    fitted = fitted + vanishing * (error / unit);
    vanishing = vanishing * (Polynomial::x() - n);
  }
  return fitted;
}

}  // namespace euler
