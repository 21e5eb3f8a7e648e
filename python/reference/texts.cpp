// The methods of a str, and numerals.
#include <algorithm>
#include <charconv>

#include "euler/python/reference/integers.hpp"
#include "euler/python/reference/table.hpp"

namespace euler::python::reference {
namespace {

using Text = std::string_view;
constexpr Text digit_signs = "0123456789abcdefghijklmnopqrstuvwxyz";
constexpr u64 longest_numeral = 4300;  // CPython raises beyond it

// The zeros go after the sign.
Value zero_filled(Text text, i64 width) {
  if (width <= std::ssize(text)) return value_of(text);
  std::pmr::string filled(text, workspace);
  filled.insert(text.starts_with('-') || text.starts_with('+') ? 1 : 0, width - text.size(), '0');
  return value_of(filled);
}

Value numeral(Value n, i64 base, Text prefix, i64 width) {
  if (n.is_word() && prefix.empty()) {
    std::array<char, 65> text;
    const char* end = std::to_chars(text.begin(), text.end(), n.word, static_cast<int>(base)).ptr;
    return zero_filled(Text(text.data(), end), width);
  }
  BigInt rest = absolute(number_of(n));
  expect(rest.bits() <= 3 * longest_numeral);
  spend(rest.bits() * rest.bits() / 16);
  std::string text = base == 10 ? to_string(rest) : "";
  for (; base != 10 && (rest != 0 || text.empty()); rest = rest / base)
    text.insert(0, 1, digit_signs[to_u64(rest % base)]);
  return zero_filled((number_of(n) < 0 ? "-" : "") + std::string(prefix) + text, width);
}

Value parsed(Text text, i64 base) {
  const bool is_negative = text.starts_with('-');
  text.remove_prefix(is_negative ? 1 : 0);
  expect(base >= 2 && base <= 36 && !text.empty() && text.size() <= longest_numeral);
  const auto digit = [base](char sign) {
    const i64 value = sign <= '9' ? sign - '0' : (sign | 32) >= 'a' ? (sign | 32) - 'a' + 10 : -1;
    expect(value >= 0 && value < base);
    return value;
  };
  i64 word = 0;  // twelve digits of any base fit
  for (const char sign : text.substr(0, 12)) word = word * base + digit(sign);
  if (text.size() <= 12) return value_of(is_negative ? -word : word);
  BigInt number = word;
  for (const char sign : text.substr(12)) number = product(number, base) + digit(sign);
  return value_of(is_negative ? -number : number);
}

inline Value parsed_decimal(Text text) {
  const bool is_digit = text.size() == 1 && text[0] >= '0' && text[0] <= '9';
  return is_digit ? value_of(i64{text[0] - '0'}) : parsed(text, 10);
}

// -1 if it is not there.
i64 find_word(Text text, Text word) {
  spend(text.size() * word.size());
  return static_cast<i64>(text.find(word));
}

Value split(Text text, Text separator) {
  expect(!separator.empty());
  spend(text.size() * separator.size());
  const Value pieces = empty(Kind::list);
  for (u64 end = 0; end != Text::npos;
       text.remove_prefix(end == Text::npos ? 0 : end + separator.size())) {
    end = text.find(separator);
    pieces->items.push_back(value_of(text.substr(0, end)));
  }
  return pieces;
}

Value replaced(Text text, Text old, Text substitute) {
  std::pmr::string result(workspace);
  const Value pieces = split(text, old);
  for (const Value piece : pieces->items) result.append(substitute).append(piece->packed);
  return value_of(Text(result).substr(substitute.size()));
}

Text left_stripped(Text text, Text signs) {
  spend(text.size() * signs.size());
  return text.substr(std::min(text.find_first_not_of(signs), text.size()));
}
Text right_stripped(Text text, Text signs) {
  spend(text.size() * signs.size());
  return text.substr(0, text.find_last_not_of(signs) + 1);
}

}  // namespace

void enter_texts(Table& table) {
  table.row("str(n)", [](Value n) { return numeral(n, 10, "", 0); });
  table.row("bin(n)", [](Value n) { return numeral(n, 2, "0b", 0); });
  table.row("oct(n)", [](Value n) { return numeral(n, 8, "0o", 0); });
  table.row("hex(n)", [](Value n) { return numeral(n, 16, "0x", 0); });
  table.row("format(n)", [](Value n, i64 base, i64 width) { return numeral(n, base, "", width); });
  table.row<parsed_decimal>("int(str)");
  table.row<parsed>("int(str, base)");
  table.row("digit_values(str)", [](Text text) {
    const Value digits = empty(Kind::list, text.size());
    for (u64 i = 0; i < text.size(); ++i)
      digits->items.push_back(parsed_decimal(text.substr(i, 1)));
    return digits;
  });
  table.row("chr(i)", [](i64 code) {
    expect(code >= 0 && code < 128);
    return character(static_cast<char>(code));
  });
  table.row("ord(str)", [](Text text) {
    expect(text.size() == 1);
    return i64{text[0]};
  });

  table.row<find_word>("find(str, str)");
  table.row("rfind(str, str)", [](Text text, Text word) {
    spend(text.size() * word.size());
    return static_cast<i64>(text.rfind(word));
  });
  table.row("contains(str, item)", [](Text text, Text word) { return find_word(text, word) >= 0; });
  table.row("index(str, str)", [](Text text, Text word) {
    const i64 place = find_word(text, word);
    expect(place >= 0);
    return place;
  });
  table.row("count(str, str)", [](Text text, Text word) { return split(text, word)->size() - 1; });
  table.row("startswith(str, str)", [](Text text, Text word) { return text.starts_with(word); });
  table.row("endswith(str, str)", [](Text text, Text word) { return text.ends_with(word); });
  table.row<left_stripped>("lstrip(str, str)");
  table.row<right_stripped>("rstrip(str, str)");
  table.row("strip(str, str)", [](Text text, Text signs) {
    return left_stripped(right_stripped(text, signs), signs);
  });
  table.row<split>("split(str, str)");
  table.row<replaced>("replace(str, str, str)");
  table.row<zero_filled>("zfill(str, width)");
}

}  // namespace euler::python::reference
