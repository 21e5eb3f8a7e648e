#include "euler/common/fault.hpp"

namespace euler {

const char* ArithmeticFault::what() const noexcept {
  switch (fault) {
    case Fault::overflow:
      return "a number is negative or too large: results must lie in 0 to 2^128 - 2, and arguments "
             "of 64-bit functions in 0 to 2^64 - 1";
    case Fault::zero_divisor: return "division by zero";
    case Fault::out_of_bounds: return "index out of bounds";
    case Fault::out_of_steps: return "step budget exhausted";
    case Fault::out_of_domain: break;
  }
  return "an argument is outside its function's domain";
}

}  // namespace euler
