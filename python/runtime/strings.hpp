// The methods of str.
#pragma once

#include "euler/python/runtime/rearranged.hpp"

namespace euler::python {

template <Sequence String, Sequence Word>
bool stands_at(const String& text, const Word& word, u32 place) {
  if (place > text.size() || word.size() > text.size() - place) return false;
  for (u32 i = 0; i < word.size(); ++i) {
    if (text[place + i].code != word[i].code) return false;
  }
  return true;
}

template <Sequence String, Sequence Word>
bool starts_with(const String& text, const Word& word) {
  return stands_at(text, word, 0);
}

template <Sequence String, Sequence Word>
bool ends_with(const String& text, const Word& word) {
  return stands_at(text, word, text.size() - word.size());  // a longer word wraps far past the end
}

// Both give -1 for a word that is not there.
template <Sequence String, Sequence Word>
Int find_word(const String& text, const Word& word) {
  for (u32 place = 0; place + word.size() <= text.size(); ++place) {
    if (stands_at(text, word, place)) return Int(place);
  }
  return -1;
}

template <Sequence String, Sequence Word>
bool has_word(const String& text, const Word& word) {
  return !find_word(text, word).negative();
}

// The eight characters that were read last are the bytes of a word, and so are those that are
// sought.
template <Numeral String, Sequence Word>
bool has_word(const String& text, const Word& word) {
  if (word.size() == 1) return has_item(text, word[0]);
  if (word.size() - 1 >= 8) return !find_word(text, word).negative();
  u64 sought = 0;
  for (u32 i = word.size(); i-- > 0;) sought = sought << 8 | word[i].code;
  if (word[word.size() - 1].code == 0) return false;  // it would match what is past the text
  const u64 relevant = max_u64 >> (64 - 8 * word.size());
  u64 latest = 0;
  for (auto rest = backwards(text); rest.has_more();) {
    latest = latest << 8 | rest.take().code;
    if ((latest & relevant) == sought) return true;
  }
  return false;
}

template <Sequence String, Sequence Word>
Int find_last_word(const String& text, const Word& word) {
  for (u32 place = text.size() + 1; place-- > 0;) {
    if (stands_at(text, word, place)) return Int(place);
  }
  return -1;
}

template <Sequence String, Sequence Word>
Int index_of_word(const String& text, const Word& word) {
  const Int place = find_word(text, word);
  expect(!place.negative());
  return place;
}

// Calls at_word() for each occurrence, none overlapping, and between(Char) for all else.
template <Sequence String, Sequence Word, class AtWord, class Between>
void scan(const String& text, const Word& word, const AtWord& at_word, const Between& between) {
  expect(word.size() > 0);
  for (u32 place = 0; place < text.size();) {
    if (stands_at(text, word, place)) {
      at_word();
      place += word.size();
    } else {
      between(text[place++]);
    }
  }
}

template <Sequence String, Sequence Word>
Int count_word(const String& text, const Word& word) {
  if (word.size() == 1) return count_item(text, word[0]);
  u32 count = 0;
  scan(text, word, [&] { ++count; }, [](Char /*other*/) {});
  return Int(count);
}

template <bool Prefixed>
Int count_word(const Binary<1, Prefixed>& text, const Char& word) {
  const Int ones = count_ones(text.value);
  if (word.code == '0') return Int(text.size() - text.before_digits() + (Prefixed ? 1 : 0)) - ones;
  return word.code == '1' ? ones : count_item(text, word);
}

template <Sequence String, Sequence Word, Sequence Other>
Text replaced(const String& text, const Word& word, const Other& other) {
  Text result;
  scan(text, word, [&] { extend(result, other); }, [&](Char kept) { result.push(kept); });
  return result;
}

template <Sequence String, Sequence Word>
List<Text> split(const String& text, const Word& word) {
  List<Text> pieces;
  pieces.push(Nil());
  scan(
      text, word, [&] { pieces.push(Nil()); },
      [&](Char kept) { pieces[pieces.size() - 1].push(kept); });
  return pieces;
}

template <bool Left, bool Right, Sequence String, Sequence Unwanted>
Text stripped(const String& text, const Unwanted& unwanted) {
  const auto goes = [&](u32 place) { return find_item(unwanted, text[place]) < unwanted.size(); };
  u32 first = 0;
  u32 end = text.size();
  while (Left && first < end && goes(first)) ++first;
  while (Right && first < end && goes(end - 1)) --end;
  Text result;
  for (; first < end; ++first) result.push(text[first]);
  return result;
}

// The zeros go after a sign.
template <Sequence String>
Text zero_filled(const String& text, const Int& width) {
  const u32 sign = text.size() > 0 && (text[0].code == '-' || text[0].code == '+') ? 1 : 0;
  Text result;
  if (sign != 0) result.push(text[0]);
  extend(result, Char{'0'}, width - Int(text.size()));
  for (u32 i = sign; i < text.size(); ++i) result.push(text[i]);
  return result;
}

template <Sequence String>
Int code_of(const String& text) {
  expect(text.size() == 1);
  return Int(text[0].code);
}

inline Char character(const Int& code) {
  expect(code >= 0 && code < 128);
  return {static_cast<u8>(code.magnitude())};
}

}  // namespace euler::python
