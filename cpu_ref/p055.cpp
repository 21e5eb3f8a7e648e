#include "euler/cpu_ref/p055.hpp"

#include <boost/multiprecision/cpp_int.hpp>

namespace euler::cpu_ref {
namespace {

using boost::multiprecision::cpp_int;

cpp_int reversal(const cpp_int& n) {
  std::string digits = n.str();
  digits.erase(digits.find_last_not_of('0') + 1);  // Boost would read a leading 0 as octal
  return cpp_int(std::string(digits.rbegin(), digits.rend()));
}

}  // namespace

bool reaches_no_palindrome(u64 n) {
  cpp_int sum = n;
  cpp_int reversed = reversal(sum);
  for (int step = 0; step < 50; ++step) {
    sum += reversed;
    reversed = reversal(sum);
    if (sum == reversed) return false;
  }
  return true;
}

}  // namespace euler::cpu_ref
