#include "euler/common/factors.hpp"

#include <algorithm>
#include <random>

#include "euler/tests/support/test.hpp"

namespace euler::test {
namespace {

using Powers = std::vector<std::pair<u64, u32>>;

Powers listed(const Factors& factors) {
  Powers powers;
  for (const PrimePower& power : factors) powers.emplace_back(power.prime, power.exponent);
  return powers;
}

}  // namespace

TEST_CASE("Factors gives back what was put in, with each rank as large as it can be") {
  std::mt19937_64 random(24);
  // Packing does not ask whether a number is prime.
  const std::vector<u64> largest{max_u64, 0xffff'ffff, 2'642'245, 65'535, 7131, 1625, 565, 255,
                                 138,     84,          56,        40,     30,   23,   19};
  for (u32 count = 0; count <= 15; ++count) {
    Powers powers;
    for (u32 rank = count; rank-- > 0;) powers.emplace_back(largest[rank], 63 - rank);
    Factors pushed;
    for (const auto& [prime, exponent] : powers) pushed.push({prime, exponent});
    CHECK(listed(pushed) == powers);
    CHECK(pushed.largest_prime() == (count == 0 ? 0 : max_u64));

    std::shuffle(powers.begin(), powers.end(), random);
    Factors inserted;
    for (const auto& [prime, exponent] : powers) inserted.insert({prime, exponent - 1});
    for (const auto& [prime, exponent] : powers) inserted.insert({prime, 1});
    CHECK(listed(inserted) == listed(pushed));
  }
}

}  // namespace euler::test
