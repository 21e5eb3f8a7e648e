// Lists, tuples and ranges, and what a str has in common with them.
#include <algorithm>

#include "euler/python/reference/integers.hpp"
#include "euler/python/reference/table.hpp"

namespace euler::python::reference {
namespace {

// `more` may be the list itself.
void extend(Value whole, Value more, i64 times) {
  auto& items = changing(whole);
  const u64 size = size_of(more);
  for (; size > 0 && times > 0; --times) {
    for (u64 i = 0; i < size; ++i) items.push_back(item_at(more, i));
  }
  whole->is_shuffled |= is_shuffled(more);
}

Value copied_as(Kind kind, Value whole) {
  const Value copy = empty(kind, size_of(whole));
  extend(copy, whole, 1);
  return copy;
}

// A str is put together as a list of its characters.
Value joined(Value characters) {
  expect_order(characters);
  std::pmr::string text(characters->size(), ' ', workspace);
  for (u64 i = 0; i < text.size(); ++i) text[i] = text_of(item_at(characters, i)).front();
  return value_of(text);
}

template <class Fill>
Value made_like(Value model, u64 room, const Fill& fill) {
  const Value result = empty(model.kind == Kind::str ? Kind::list : model.kind, room);
  fill(result);
  return model.kind == Kind::str ? joined(result) : result;
}

Value repeated(Value whole, i64 times) {
  return made_like(whole, 8, [&](Value result) { extend(result, whole, times); });
}

Value concatenated(Value a, Value b) {
  return made_like(a, size_of(a) + size_of(b), [&](Value result) {
    extend(result, a, 1);
    extend(result, b, 1);
  });
}

// A negative index counts from the end.
i64 place_of(Value whole, i64 index) {
  const auto size = static_cast<i64>(size_of(whole));
  expect(-size <= index && index < size && !is_shuffled(whole));
  return index < 0 ? index + size : index;
}

// A bound of a slice, brought into lowest..lowest + size.
i64 bound_of(const BigInt& index, i64 size, i64 lowest) {
  return value_of(std::clamp<BigInt>(index < 0 ? index + size : index, lowest, lowest + size)).word;
}

Value slice_of(Value whole, Value start, Value stop, Value step) {
  const auto size = static_cast<i64>(size_of(whole));
  const i64 stride = step.kind == Kind::none
                         ? 1
                         : value_of(std::clamp<BigInt>(number_of(step), -size - 1, size + 1)).word;
  expect(stride != 0 && whole.kind != Kind::range && !is_shuffled(whole));
  const auto bound = [&](Value given, i64 absent) {
    return given.kind == Kind::none ? absent
                                    : bound_of(number_of(given), size, stride < 0 ? -1 : 0);
  };
  const i64 first = bound(start, stride < 0 ? size - 1 : 0),
            end = bound(stop, stride < 0 ? -1 : size);
  return made_like(whole, std::abs((end - first) / stride) + 1, [&](Value result) {
    for (i64 i = first; stride < 0 ? i > end : i < end; i += stride)
      result->items.push_back(item_at(whole, i));
  });
}

// The first place of the item from `place` on, or the size.
u64 find_item(Value whole, Value item, u64 place = 0) {
  if (whole.kind == Kind::bytes) expect(word_of(item) >> 8 == 0);
  for (const u64 size = size_of(whole); place < size && !equal(item_at(whole, place), item);
       ++place) {
    if (place % 64 == 63) spend(256);
  }
  return place;
}

i64 index_of(Value whole, Value item) {
  return place_of(whole, static_cast<i64>(find_item(whole, item)));
}

i64 count_item(Value whole, Value item) {
  i64 count = 0;
  spend(size_of(whole));
  for (u64 i = find_item(whole, item); i < size_of(whole); i = find_item(whole, item, i + 1))
    ++count;
  return count;
}

Value pop(Value whole, i64 index) {
  auto& items = changing(whole);
  const auto place = items.begin() + place_of(whole, index);
  const Value item = *place;
  spend(items.end() - place);
  items.erase(place);
  return item;
}

// Of items with equal keys the earlier stays ahead. `keys` may be the list itself.
void sort_by(Value whole, Value keys, bool descends, bool can_ties_show) {
  auto& items = changing(whole);
  expect(keys->size() == items.size());
  std::pmr::vector<std::pair<Value, Value>> pairs(items.size(), workspace);
  for (u64 i = 0; i < pairs.size(); ++i) pairs[i] = {item_at(keys, i), items[i]};
  spend(4 * pairs.size() * std::bit_width(pairs.size()));
  std::stable_sort(pairs.begin(), pairs.end(), [&](const auto& a, const auto& b) {
    return descends ? less(b.first, a.first) : less(a.first, b.first);
  });
  for (u64 i = 0; i < pairs.size(); ++i) {
    if (i > 0 && whole->is_shuffled && can_ties_show)
      expect(!equal(pairs[i - 1].first, pairs[i].first));
    items[i] = pairs[i].second;
  }
  whole->is_shuffled = false;
}

void refill(Value whole, Value more) {
  changing(whole) = copied_as(Kind::list, more)->items;
  whole->is_shuffled = more->is_shuffled;
}

Value make_range(Value start, Value stop, Value step) {
  expect(is_true(step));
  const Value zero = value_of(false);  // adding it makes a bool an int
  return sequence_of(Kind::range, {add(start, zero), add(stop, zero), add(step, zero)});
}

bool is_in_range(Value range, const BigInt& n) {
  const BigInt offset = n - number_of(range->items[0]), step = number_of(range->items[2]);
  return floor_remainder(offset, step) == 0 && offset / step >= 0 &&
         offset / step < length_of_range(range);
}

}  // namespace

void enter_sequences(Table& table) {
  for (const char* key : {"len(whole)", "len(range)"}) table.row<size_of>(key);
  table.row<make_range>("range(start, stop, step)");
  table.row("empty_list()", [] { return empty(Kind::list); });
  table.row("empty_tuple(room)", [](i64 room) { return empty(Kind::tuple, room); });
  table.row("to_list(whole)", [](Value whole) { return copied_as(Kind::list, whole); });
  table.row("to_tuple(whole)", [](Value whole) { return copied_as(Kind::tuple, whole); });
  for (const char* key : {"copy(whole)", "frozenset(whole)"}) {
    table.row(key, [](Value whole) {
      const Value copy = copied_as(whole.kind, whole);
      copy->is_shuffled = whole->is_shuffled;
      return copy;
    });
  }
  table.row<joined>("as_text(whole)");
  for (const char* key : {"concatenate(a, b)", "concatenate(str, str)"})
    table.row<concatenated>(key);
  table.row<repeated>("repeat(items, times)");
  table.row("repeat(times, items)", [](i64 times, Value whole) { return repeated(whole, times); });

  table.row("item(whole, index)",
            [](Value whole, i64 index) { return item_at(whole, place_of(whole, index)); });
  table.row("expect_length(whole, length)", [](Value whole, i64 length) {
    expect(size_of(whole) == static_cast<u64>(length) && !is_shuffled(whole));
  });
  table.row<slice_of>("slice(whole, start, stop, step)");
  table.row("contains(whole, item)",
            [](Value whole, Value item) { return find_item(whole, item) < size_of(whole); });
  table.row<is_in_range>("contains(range, item)");
  table.row<index_of>("index(whole, item)");
  table.row<count_item>("count(whole, item)");

  table.row("append(whole, item)",
            [](Value whole, Value item) { changing(whole).push_back(item); });
  for (const char* key : {"extend(whole, more)", "add_text(whole, str)"})
    table.row(key, [](Value whole, Value more) { extend(whole, more, 1); });
  table.row("set_item(whole, index, item)", [](Value whole, i64 index, Value item) {
    changing(whole)[place_of(whole, index)] = item;
  });
  table.row("insert(whole, index, item)", [](Value whole, i64 index, Value item) {
    auto& items = changing(whole);
    expect_order(whole);
    spend(items.size());
    items.insert(items.begin() + bound_of(index, std::ssize(items), 0), item);
  });
  table.row<pop>("pop(whole, index)");
  table.row("remove(whole, item)",
            [](Value whole, Value item) { pop(whole, index_of(whole, item)); });
  table.row("reverse(whole)", [](Value whole) {
    spend(size_of(whole));
    std::ranges::reverse(changing(whole));
  });
  table.row("clear(whole)", [](Value whole) { refill(whole, empty(Kind::list, 0)); });
  table.row<refill>("refill(whole, more)");
  table.row("repeat_in_place(whole, times)",
            [](Value whole, i64 times) { refill(whole, repeated(whole, times)); });
  table.row("sort(whole, reverse)", [](Value whole, bool descends, bool has_lookalikes) {
    sort_by(whole, whole, descends, has_lookalikes);
  });
  table.row("sort_by(whole, keys, reverse)",
            [](Value whole, Value keys, bool descends) { sort_by(whole, keys, descends, true); });
}

}  // namespace euler::python::reference
