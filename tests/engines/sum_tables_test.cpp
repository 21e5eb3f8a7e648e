#include "euler/engines/plain/sum_tables.hpp"

#include <random>

#include "euler/common/big_int.hpp"
#include "euler/tests/support/test.hpp"

namespace euler::test {
namespace {

template <class Word>
void check_reading(const SumTables& tables, const BigInt& expected) {
  const BigInt size = expected < 0 ? -expected : expected;
  if (size.bits() > 8 * sizeof(Word)) {
    CHECK_THROWS_AS(tables.before<Checked<Word>>(0, 1), ArithmeticFault);
    return;
  }
  const auto read = tables.before<Checked<Word>>(0, 1);
  BigInt magnitude = 0;
  for (u32 i = 0; i < limbs_in<Word>; ++i)
    magnitude += BigInt(limb_of(read.magnitude(), i)) << 64 * i;
  CHECK((read.negative() ? -magnitude : magnitude) == expected);
}

}  // namespace

TEST_CASE("a running sum is read exactly, whatever its sign, or else overflows") {
  std::mt19937_64 random(5);
  // These make long carries, and sums at the very edge of a width.
  constexpr i64 edges[] = {
      0, 0, 0, 1, -1, 0xffff'ffff, -i64{0xffff'ffff}, i64{1} << 32, -(i64{1} << 32)};
  const auto draw = [&] {
    return random() % 4 == 0 ? static_cast<i64>(random()) >> 4 : edges[random() % std::size(edges)];
  };
  for (int trial = 0; trial < 5000; ++trial) {
    const auto digits = static_cast<u32>(1 + random() % 8);
    const auto lanes = static_cast<u32>(1 + random() % digits);
    std::vector<i64> carry;
    std::vector<u64> cells;
    BigInt expected = 0;
    for (u32 digit = 0; digit < digits; ++digit) {
      const i64 column = digit < lanes ? draw() : 0;
      const u64 start = random();
      cells.insert(cells.end(), {start, start + static_cast<u64>(column)});
      carry.push_back(draw() % (i64{1} << 32));
      expected += BigInt(carry.back() + column) * (BigInt(1) << 32 * digit);
    }
    SumTables tables{.candidates = {.count = 1}};
    tables.tables[0] = {cells.data(), lanes, carry.data(), digits};
    check_reading<u64>(tables, expected);
    check_reading<u128>(tables, expected);
    check_reading<Wide<192>>(tables, expected);
  }
}

}  // namespace euler::test
