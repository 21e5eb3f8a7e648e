// Jumps, iterators, guards and the trace.
#include "euler/python/reference/table.hpp"

namespace euler::python::reference {
namespace {

// It reads a list as that is at each turn. Without a whole, it counts: up to `stop`, if it has one.
struct Walk {
  Value whole{};
  Value next;  // an index, or the number itself
  Value step;
  Value stop{};
  u64 first_size = 0;

  bool is_shuffled() const { return whole.kind != Kind::none && reference::is_shuffled(whole); }

  bool has_more() const {
    if (whole.kind == Kind::none)
      return stop.kind == Kind::none ||
             (less(step, value_of(false)) ? less(stop, next) : less(next, stop));
    expect(whole.kind != Kind::set || whole->size() == first_size);
    return static_cast<u64>(next.word) < whole->size();
  }

  Value take() {
    const Value current = std::exchange(next, add(next, step));
    return whole.kind == Kind::none ? current : item_at(whole, current.word);
  }
};

Walk& walk_of(Value walk) { return *std::bit_cast<Walk*>(walk.word); }

Value forwards(Value whole) {
  if (whole.kind != Kind::range)
    return allocated(Kind::walk,
                     Walk{whole, value_of(i64{0}), value_of(i64{1}), {}, size_of(whole)});
  return allocated(Kind::walk,
                   Walk{.next = whole->items[0], .step = whole->items[2], .stop = whole->items[1]});
}

Value backwards(Value whole) {
  if (whole.kind != Kind::range)
    return allocated(
        Kind::walk, Walk{whole, value_of(static_cast<i64>(size_of(whole)) - 1), value_of(i64{-1})});
  const BigInt start = number_of(whole->items[0]), step = number_of(whole->items[2]);
  return allocated(Kind::walk, Walk{.next = value_of(start + step * (length_of_range(whole) - 1)),
                                    .step = value_of(-step),
                                    .stop = value_of(start - step)});
}

// What trace() of common/traced.hpp adds.
constexpr u64 hash_of(u128 bits) {
  return scramble(scramble(low_half(bits) + 1) + high_half(bits));
}

// Most of what is traced are digits, characters and small constants.
inline u64 hash_of_word(i64 word) {
  static constexpr auto small = [] {
    std::array<u64, 128> hashes{};
    for (u64 i = 0; i < hashes.size(); ++i) hashes[i] = hash_of(i);
    return hashes;
  }();
  return static_cast<u64>(word) < small.size() ? small[word] : hash_of(word);
}

u64 trace_of(Value value);

// As numbers_in() of euler/tracing.py has it.
u64 trace_of(const Object& items) {
  constexpr u64 most_traced = 64;
  if (items.size() > most_traced) return hash_of(items.size());
  u64 sum = 0;
  for (u64 i = 0; i < items.size(); ++i)
    sum += items.cell == Cell::character ? hash_of_word(items.packed[i]) : trace_of(items[i]);
  return sum;
}

u64 trace_of(Value value) {
  if (value.is_number())
    return value.is_word() ? hash_of_word(value.word) : hash_of(number_of(value).low_bits());
  if (value.kind == Kind::none || value.kind > Kind::dict) return 0;
  spend(256);
  return trace_of(*value.operator->()) + (value.kind == Kind::dict ? trace_of(*value->values) : 0);
}

Value& first_operand(const Step* step, Frame& frame) { return frame.registers[step->operands[0]]; }

}  // namespace

void enter_control(Table& table) {
  table.runs["jump"] = [](const Step* step, Frame&) { return step + step->distance; };
  table.runs["jump_if"] = [](const Step* step, Frame& frame) {
    if (is_true(first_operand(step, frame))) return step + step->distance;
    return step + 1;
  };
  table.runs["jump_unless"] = [](const Step* step, Frame& frame) {
    if (is_true(first_operand(step, frame))) return step + 1;
    return step + step->distance;
  };
  table.runs["take_or_jump"] = [](const Step* step, Frame& frame) {
    Walk& walk = walk_of(first_operand(step, frame));
    if (!walk.has_more()) return step + step->distance;
    frame.registers[step->result] = walk.take();
    return step + 1;
  };
  table.runs["return"] = [](const Step* step, Frame& frame) -> const Step* {
    frame.registers[0] = first_operand(step, frame);
    return nullptr;
  };
  table.row("give_up", [] { give_up(); });
  for (const char* key : {"move", "cached(item)", "cache_key(item)", "answer(value)"})
    table.row(key, [](Value value) { return value; });
  table.row("answer_or_zero(value)",
            [](Value value) { return value.kind == Kind::none ? value_of(false) : value; });

  table.runs["see(item)"] = [](const Step* step, Frame& frame) {
    const Value& seen = first_operand(step, frame);
    if (frame.muted == 0) frame.trace += seen.is_word() ? hash_of_word(seen.word) : trace_of(seen);
    return step + 1;
  };
  table.runs["mute(is_muted)"] = [](const Step* step, Frame& frame) {
    frame.muted += is_true(first_operand(step, frame)) ? 0 : 1;
    return step + 1;
  };
  table.runs["unmute()"] = [](const Step* step, Frame& frame) {
    --frame.muted;
    return step + 1;
  };

  table.row<forwards>("iter(whole)");
  table.row<backwards>("reversed(whole)");
  table.row("count(start, step)", [](Value start, Value step) {
    expect(start.is_number() && step.is_number());
    return allocated(Kind::walk, Walk{.next = start, .step = step});
  });
  table.row("has_more(walk)", [](Value walk) { return walk_of(walk).has_more(); });
  table.row("take(walk)", [](Value walk) { return walk_of(walk).take(); });
  table.row("is_shuffled(walk)", [](Value walk) { return walk_of(walk).is_shuffled(); });
  table.row("expect_order(walk)", [](Value walk) { expect(!walk_of(walk).is_shuffled()); });
  table.row("mark_shuffled(whole, walk)", [](Value whole, Value walk) {
    changing(whole);
    whole->is_shuffled |= walk_of(walk).is_shuffled();
  });

  table.row("expect_no_bool", [](Value n) { expect(n.kind != Kind::truth); });
  table.row("expect_word(n)", [](const BigInt& n) { expect(n.bits() < 64); });
  table.row("expect_flag(n)", [](i64 n) { expect(n == 0 || n == 1); });
  // The types have settled these.
  for (const char* key : {"expect_distinct_keys(key)", "expect_unchanging(item)",
                          "expect_no_str(start)", "hide(whole)"})
    table.row(key, [] {});
}

}  // namespace euler::python::reference
