// Each operation of the IR has a twin here, under the key that euler/emit/steps.py gives it.
#pragma once

#include <map>
#include <utility>

#include "euler/python/reference/values.hpp"

namespace euler::python::reference {

struct Frame {
  Value* registers;
  u64 trace = 0;
  i64 muted = 0;
};

struct Step {
  // Returns the next step, or null at the end.
  using Run = const Step* (*)(const Step* step, Frame& frame);

  Run run;
  i32 distance;  // of a jump
  u32 result;
  std::array<u32, 4> operands;
};

template <class T>
T operand_as(Value value) {
  if constexpr (std::is_same_v<T, BigInt>) {
    return number_of(value);
  } else if constexpr (std::is_same_v<T, i64>) {
    return word_of(value);
  } else if constexpr (std::is_same_v<T, std::string_view>) {
    return text_of(value);
  } else if constexpr (std::is_same_v<T, bool>) {
    return is_true(value);
  } else {
    return {value.word, value.kind};
  }
}

// A twin takes each operand as any type of operand_as, and returns any of value_of, or nothing.
class Table {
 public:
  std::map<std::string_view, Step::Run> runs;

  template <class Twin>
  void row(std::string_view key, Twin twin) {
    runs[key] = run_of<Twin>(+twin);
  }

  template <auto Twin>
  void row(std::string_view key) {
    runs[key] = run_of<decltype([](const auto&... operands) { return Twin(operands...); })>(Twin);
  }

 private:
  template <class Twin, class Result, class... Operands>
  static Step::Run run_of(Result (* /*signature*/)(Operands...)) {
    return run_with<Twin, Result, std::decay_t<Operands>...>(
        std::index_sequence_for<Operands...>());
  }

  template <class Twin, class Result, class... Operands, size_t... Places>
  static Step::Run run_with(std::index_sequence<Places...> /*places*/) {
    return [](const Step* step, Frame& frame) {
      Value* const registers = frame.registers;
      if constexpr (std::is_void_v<Result>) {
        Twin()(operand_as<Operands>(registers[step->operands[Places]])...);
      } else {
        const Value result =
            value_of(Twin()(operand_as<Operands>(registers[step->operands[Places]])...));
        registers[step->result].word = result.word;
        registers[step->result].kind = result.kind;
      }
      return step + 1;
    };
  }
};

void enter_control(Table& table);
void enter_numbers(Table& table);
void enter_number_theory(Table& table);
void enter_sequences(Table& table);
void enter_sets(Table& table);
void enter_texts(Table& table);

}  // namespace euler::python::reference
