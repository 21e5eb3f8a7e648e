// Boost's cpp_int behind a header that nvcc can read, with the operators of the checked types.
#pragma once

#include <array>
#include <cstddef>
#include <string>

#include "euler/common/integer_operators.hpp"

namespace euler {

// Signed and unbounded. It runs on the host only: the members are marked EULER_HD so that generic
// EULER_HD functions accept the type, but they have no device code for a kernel to link to.
class BigInt : IntegerOperators<BigInt> {
 public:
  EULER_HD BigInt() : BigInt(0, false) {}

  template <BuiltinInteger T>
  EULER_HD BigInt(T value)
      : BigInt(is_negative(value) ? -static_cast<u128>(value) : static_cast<u128>(value),
               is_negative(value)) {}

  template <std::floating_point Float>
  EULER_HD BigInt(Float /*refused*/) : BigInt() {
    refuse_float<Float>();
  }

  EULER_HD BigInt(const BigInt& other);
  EULER_HD BigInt(BigInt&& other) noexcept;
  EULER_HD BigInt& operator=(BigInt other) noexcept;
  EULER_HD ~BigInt();

  // Throws BadInput unless the text is one or more decimal digits.
  static BigInt from_digits(const std::string& digits);

  EULER_HD explicit operator bool() const { return *this != 0; }

  EULER_HD friend BigInt operator+(const BigInt& a, const BigInt& b);
  EULER_HD friend BigInt operator-(const BigInt& a, const BigInt& b);
  EULER_HD friend BigInt operator*(const BigInt& a, const BigInt& b);
  EULER_HD friend BigInt operator/(const BigInt& a, const BigInt& b);
  EULER_HD friend BigInt operator%(const BigInt& a, const BigInt& b);
  EULER_HD friend BigInt operator&(const BigInt& a, const BigInt& b);
  EULER_HD friend BigInt operator|(const BigInt& a, const BigInt& b);
  EULER_HD friend BigInt operator^(const BigInt& a, const BigInt& b);
  EULER_HD friend BigInt operator<<(const BigInt& a, const BigInt& bits);
  EULER_HD friend BigInt operator>>(const BigInt& a, const BigInt& bits);
  EULER_HD friend bool operator==(const BigInt& a, const BigInt& b);
  EULER_HD friend bool operator<(const BigInt& a, const BigInt& b);

  // A number that does not fit is a fault, never a truncation.
  EULER_HD friend u64 to_u64(const BigInt& x);
  EULER_HD friend u128 to_u128(const BigInt& x);
  friend std::string to_string(const BigInt& x);

 private:
  struct Boost;

  EULER_HD BigInt(u128 magnitude, bool negative);

  // The cpp_int lives here, so that small numbers need no allocation.
  alignas(16) std::array<std::byte, 32> storage_;
};

}  // namespace euler
