// Arithmetic and comparisons.
#include <numeric>

#include "euler/python/reference/arithmetic.hpp"
#include "euler/python/reference/table.hpp"

namespace euler::python::reference {
namespace {

Value power_of(Value base, i64 exponent) {
  if (!base.is_word() || exponent < 0 || exponent > 64)
    return value_of(raised(number_of(base), exponent));
  Value result = value_of(i64{1});
  for (; exponent > 0; exponent /= 2) {
    if (exponent % 2 == 1) result = multiply(result, base);
    if (exponent > 1) base = multiply(base, base);
  }
  return result;
}

// Of two bools, it gives a bool.
template <class Combine>
Value bitwise(Value a, Value b) {
  if (!are_words(a, b)) return on_big<Combine{}>(a, b);
  return {Combine()(a.word, b.word), a.kind == b.kind ? a.kind : Kind::word};
}

Value exclusive_or(Value a, Value b) {
  if (!are_words(a, b)) return value_of(number_of(a).exclusive_or(number_of(b)));
  return {a.word ^ b.word, a.kind == b.kind ? a.kind : Kind::word};
}

Value gcd_of(Value a, Value b) {
  return divides_plainly(a, b) ? value_of(std::gcd(a.word, b.word)) : on_big<common_divisor>(a, b);
}

BigInt lcm_of(const BigInt& a, const BigInt& b) {
  return a == 0 ? a : absolute(product(a / common_divisor(a, b), b));
}

i64 ones_in(const BigInt& n) {
  i64 ones = 0;
  for (BigInt rest = absolute(n); rest != 0; rest = rest >> 64) {
    spend(rest.bits() / 8);
    ones += std::popcount(to_u64(rest & max_u64));
  }
  return ones;
}

}  // namespace

void enter_numbers(Table& table) {
  using Number = const BigInt&;
  table.row<add>("add(a, b)");
  table.row<subtract>("sub(a, b)");
  table.row<multiply>("mul(a, b)");
  table.row<divide>("floordiv(a, b)");
  table.row<remainder_of>("mod(a, b)");
  table.row("divmod(a, b)", [](Value a, Value b) {
    return sequence_of(Kind::tuple, {divide(a, b), remainder_of(a, b)});
  });
  table.row<power_of>("pow(a, b)");
  table.row<power_modulo>("pow_mod(base, exp, mod)");
  table.row("pow_mod_inverse(base, exp, mod)", [](Number base, Number exponent, Number modulus) {
    return power_modulo(inverse_modulo(base, modulus), -exponent, modulus);
  });
  table.row("lshift(a, b)", [](Number a, i64 count) { return a << count; });
  table.row("rshift(a, b)", [](Value a, i64 count) {
    return a.is_word() && count >= 0 && count < 64 ? value_of(a.word >> count)
                                                   : value_of(number_of(a) >> count);
  });
  table.row<bitwise<std::bit_and<>>>("and(a, b)");
  table.row<bitwise<std::bit_or<>>>("or(a, b)");
  table.row<exclusive_or>("xor(a, b)");
  table.row("neg(a)", [](Value a) { return subtract(value_of(false), a); });
  table.row("invert(a)", [](Value a) { return subtract(value_of(i64{-1}), a); });
  for (const char* key : {"pos(a)", "int(a)"})
    table.row(key, [](Value a) { return add(a, value_of(false)); });
  table.row<absolute>("abs(x)");
  table.row("bit_length(n)", [](Number n) { return n.bits(); });
  table.row<ones_in>("bit_count(n)");
  table.row<gcd_of>("gcd(a, b)");
  table.row<lcm_of>("lcm(a, b)");
  table.row("gcd(f, g)", [](Number f, Number g) {
    expect(f >= 0 && g >= 1);
    return common_divisor(f, g);
  });
  table.row("lcm(f, g)", [](Number f, Number g) {
    expect(f >= 0 && g >= 1);
    return lcm_of(f, g);
  });

  table.row<equal>("eq(a, b)");
  table.row<unequal>("ne(a, b)");
  table.row<less>("lt(a, b)");
  table.row<greater>("gt(a, b)");
  table.row<at_most>("le(a, b)");
  table.row<at_least>("ge(a, b)");
  table.row("is_none(a)", [](Value a) { return a.kind == Kind::none; });
  table.row("is(a, b)", [](Value a, Value b) {
    expect(b.kind == Kind::truth);
    return a.kind == b.kind && a.word == b.word;
  });
  table.row("bool(a)", [](bool a) { return a; });
  table.row("not(a)", [](bool a) { return !a; });
}

}  // namespace euler::python::reference
