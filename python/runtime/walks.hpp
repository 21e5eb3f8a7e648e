// Iterators. Each has has_more(), take(), and is_shuffled(): whether CPython's items may come in
// another order. One points to what it goes through, since a list may change meanwhile.
#pragma once

#include "euler/python/runtime/sets.hpp"

namespace euler::python {

enum class View : u8 { keys, values, items };

template <class Whole, bool Backwards, View Shown>
struct Walk {
  const Whole* whole;
  u32 index = Backwards ? whole->size() - 1 : 0;  // below 0 it wraps, and is past the end too

  bool has_more() const { return index < whole->size(); }
  bool is_shuffled() const { return python::is_shuffled(*whole); }

  auto take() {
    const u32 place = Backwards ? index-- : index++;
    if constexpr (Sequence<Whole>) {
      return (*whole)[place];
    } else if constexpr (Shown == View::items) {
      return entry(*whole, place);
    } else if constexpr (Shown == View::values) {
      return whole->values[place];
    } else {
      return whole->keys[place];
    }
  }
};

template <View Shown = View::keys, class Whole>
Walk<Whole, false, Shown> forwards(const Whole& whole) {
  return {&whole};
}

template <View Shown = View::keys, class Whole>
Walk<Whole, true, Shown> backwards(const Whole& whole) {
  return {&whole};
}

template <class Members>
struct SetWalk {
  const Members* members;
  u32 size = members->size();
  u32 index = 0;

  bool has_more() const {
    expect(members->size() == size);  // CPython raises if it has changed
    return index < size;
  }
  bool is_shuffled() const { return size > 1; }
  auto take() { return (*members)[index++]; }
};

template <class Members>
SetWalk<Members> members_of(const Members& members) {
  return {&members};
}

// itertools.count.
struct Counter {
  Int next;
  Int step;

  static bool has_more() { return true; }
  static bool is_shuffled() { return false; }

  Int take() {
    const Int item = next;
    next += step;
    return item;
  }
};

struct RangeWalk : Counter {
  Int stop;

  bool has_more() const { return step.negative() ? stop < next : next < stop; }
};

inline RangeWalk forwards(const Steps& range) { return {{range.start, range.step}, range.stop}; }

inline RangeWalk backwards(const Steps& range) {
  const Int last = range.start + range.step * (range.length() - 1);
  return {{last, -range.step}, range.start - range.step};
}

// Adds all its items to a list or a set. A set may be the one that it goes through.
template <class Whole, class Items>
void drain(Whole& whole, Items items) {
  if constexpr (requires { whole.shuffled; }) whole.shuffled |= items.is_shuffled();
  while (items.has_more()) whole.push(items.take());
}

}  // namespace euler::python
