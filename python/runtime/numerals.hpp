// str(n), bin(n) and int(text). A numeral stays in registers, since digits are what most of the
// cheap searches are about.
#pragma once

#include "euler/common/digits.hpp"
#include "euler/python/runtime/walks.hpp"

namespace euler::python {

using Packed = PackedDigits<Int::Magnitude>;

// It has no effects, so the compiler drops it where the digits are not used.
EULER_LONG_IF_WIDE __attribute__((const)) inline Packed packed(Int::Magnitude n) {
  return Packed(n);
}

// A digit as an item of a string, or of a list of numbers.
template <class Item>
Item digit_as(u32 digit) {
  if (digit > 9) __builtin_unreachable();  // so that the compiler drops tests of it
  if constexpr (OneOf<Item, Char>) {
    return {static_cast<u8>('0' + digit)};
  } else {
    return Int(digit);
  }
}

// [int(d) for d in str(n)], where n >= 0.
struct Digits {
  Packed digits;

  u32 size() const { return digits.size(); }
  Int operator[](u32 index) const { return Int(digits.at_place(size() - 1 - index)); }
  Int sum() const { return Int(digits.sum()); }
};

// str(n).
struct Decimal {
  Int value;
  Packed digits;

  u32 size() const { return digits.size() + (value.negative() ? 1 : 0); }

  Char operator[](u32 index) const {
    if (value.negative() && index == 0) return {'-'};
    return digit_as<Char>(digits.at_place(size() - 1 - index));
  }
};

inline Decimal decimal(const Int& n) { return {n, packed(n.magnitude())}; }

inline Digits digits_in(const Decimal& text) {
  expect(!text.value.negative());  // int('-') raises
  return {text.digits};
}

// sympy's digits(n).
struct DigitsAfterBase {
  Decimal text;

  u32 size() const { return 1 + text.digits.size(); }

  Int operator[](u32 index) const {
    if (index == 0) return text.value.negative() ? Int(-10) : Int(10);
    return Int(text.digits.at_place(size() - 1 - index));
  }
};

template <class T>
concept Numeral = Sequence<T> && OneOf<T, Digits, Decimal>;

template <class Items>
using ItemOf = decltype(copy_of((*static_cast<const Items*>(nullptr))[0U]));

inline bool has_sign(const Digits& /*digits*/) { return false; }
inline bool has_sign(const Decimal& text) { return text.value.negative(); }

// Shifts the digits out, which costs far less than finding each by its index.
template <class Item, bool Backwards>
struct DigitWalk {
  Packed rest;
  bool owes_sign;

  bool has_more() const { return rest.size() > 0 || owes_sign; }
  static bool is_shuffled() { return false; }

  Item take() {
    if constexpr (OneOf<Item, Char>) {
      if (owes_sign && (!Backwards || rest.size() == 0)) {
        owes_sign = false;
        return {'-'};
      }
    }
    return digit_as<Item>(Backwards ? rest.take_lowest() : rest.take_highest());
  }
};

template <View Shown = View::keys, Numeral Whole>
DigitWalk<ItemOf<Whole>, false> forwards(const Whole& whole) {
  Packed digits = whole.digits;
  digits.move_to_the_top();
  return {digits, has_sign(whole)};
}

template <View Shown = View::keys, Numeral Whole>
DigitWalk<ItemOf<Whole>, true> backwards(const Whole& whole) {
  return {whole.digits, has_sign(whole)};
}

template <Numeral Items, class Item>
  requires OneOf<Item, ItemOf<Items>>
Int count_item(const Items& items, const Item& item) {
  if constexpr (OneOf<Items, Decimal>) {
    const u32 digit = item.code - u32{'0'};
    return digit < 10 ? Int(items.digits.count(digit)) : Int(item.code == '-' && has_sign(items));
  } else {
    return Int(item >= 0 && item < 10 ? items.digits.count(static_cast<u32>(item.magnitude())) : 0);
  }
}

template <Numeral Items, class Item>
bool has_item(const Items& items, const Item& item) {
  return count_item(items, item) != 0;
}

// In base 2^Bits: bin(n), oct(n) and hex(n), or with no prefix format(n, 'b') and the like.
template <u32 Bits, bool Prefixed>
struct Binary {
  Int value;

  u32 before_digits() const { return (value.negative() ? 1 : 0) + (Prefixed ? 2 : 0); }
  u32 size() const {
    return before_digits() + (bit_length(value.magnitude() | 1) + Bits - 1) / Bits;
  }

  Char operator[](u32 index) const {
    if (index < before_digits()) {
      constexpr u8 letter = Bits == 1 ? 'b' : Bits == 3 ? 'o' : 'x';
      if (value.negative() && index == 0) return {'-'};
      return {index + 1 == before_digits() ? letter : u8{'0'}};
    }
    const u32 digit =
        static_cast<u32>(value.magnitude() >> (size() - 1 - index) * Bits) % (1 << Bits);
    return {static_cast<u8>(digit < 10 ? '0' + digit : 'a' + (digit - 10))};
  }
};

// A minus sign and digits. CPython gets the rest, such as spaces, prefixes and underscores.
template <Sequence String>
EULER_LONG_IF_WIDE Int parse(const String& text, const Int& base) {
  expect(base >= 2 && base <= 36);
  const u32 first = text.size() > 1 && text[0].code == '-' ? 1 : 0;
  expect(text.size() > first);
  Int value;
  for (u32 i = first; i < text.size(); ++i) {
    const u32 code = text[i].code;
    const u32 letter = (code | 32) - 'a';  // in either case
    const Int digit(code - '0' < 10 ? code - '0' : letter < 26 ? letter + 10 : 36);
    expect(digit < base);
    value = value * base + digit;
  }
  return first == 0 ? value : -value;
}

// In base 10. Nineteen digits fit a word, and need no checked arithmetic.
template <Sequence String>
Int parse(const String& text) {
  constexpr u32 run = 19;
  constexpr u64 scale = power_of_ten(run);
  expect(text.size() > 0);
  Int value;
  auto rest = forwards(text);
  for (u32 left = text.size(); left > 0;) {
    u64 word = 0;
    const u32 length = (left - 1) % run + 1;
    for (u32 i = 0; i < length; ++i) {
      const u32 digit = rest.take().code - u32{'0'};
      if (digit > 9) return parse(text, Int(10));
      word = 10 * word + digit;
    }
    left -= length;
    value = value * Int(scale) + Int(word);
  }
  return value;
}

inline Int parse(const Char& text) {
  const u32 digit = text.code - u32{'0'};
  expect(digit < 10);
  return Int(digit);
}

inline Int parse(const Decimal& text) { return text.value; }

}  // namespace euler::python
