// The commonest operations: on words while nothing overflows, and otherwise on BigInt.
#pragma once

#include "euler/python/reference/integers.hpp"
#include "euler/python/reference/values.hpp"

namespace euler::python::reference {

inline bool are_words(Value a, Value b) { return a.is_word() && b.is_word(); }
inline bool divides_plainly(Value a, Value b) {
  return are_words(a, b) && a.word >= 0 && b.word > 0;
}
inline bool is_power_of_two(i64 positive) { return (positive & (positive - 1)) == 0; }

inline Value subtract(Value a, Value b) {
  i64 rest = 0;
  if (are_words(a, b) && !__builtin_sub_overflow(a.word, b.word, &rest)) return value_of(rest);
  return on_big<std::minus<>{}>(a, b);
}

inline Value multiply(Value a, Value b) {
  i64 word = 0;
  if (are_words(a, b) && !__builtin_mul_overflow(a.word, b.word, &word)) return value_of(word);
  return on_big<product>(a, b);
}

// A division by a power of two is a shift.
inline Value divide(Value a, Value b) {
  if (!divides_plainly(a, b)) return on_big<floor_quotient>(a, b);
  return value_of(is_power_of_two(b.word) ? a.word >> std::countr_zero<u64>(b.word)
                                          : a.word / b.word);
}

inline Value remainder_of(Value a, Value b) {
  if (!divides_plainly(a, b)) return on_big<floor_remainder>(a, b);
  return value_of(is_power_of_two(b.word) ? a.word & (b.word - 1) : a.word % b.word);
}

inline bool unequal(Value a, Value b) { return !equal(a, b); }
inline bool greater(Value a, Value b) { return less(b, a); }
inline bool at_most(Value a, Value b) { return !less(b, a); }
inline bool at_least(Value a, Value b) { return !less(a, b); }
inline Value same(Value value) { return value; }

}  // namespace euler::python::reference
