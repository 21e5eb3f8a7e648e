#include "euler/cpu_ref/p048.hpp"

#include <boost/multiprecision/cpp_int.hpp>

namespace euler::cpu_ref {

u64 self_power(u64 n) {
  using boost::multiprecision::uint128_t;
  const uint128_t residue = powm(uint128_t(n), uint128_t(n), uint128_t(10'000'000'000));
  return static_cast<u64>(residue);
}

}  // namespace euler::cpu_ref
