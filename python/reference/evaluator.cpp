#include "euler/python/reference/evaluator.hpp"

#include <cstring>
#include <stdexcept>

#include "euler/python/reference/table.hpp"

namespace euler::python {

using namespace reference;

namespace {

const Table& twins() {
  static const Table table = [] {
    Table all;
    for (const auto enter : {enter_control, enter_numbers, enter_number_theory, enter_sequences,
                             enter_sets, enter_texts})
      enter(all);
    return all;
  }();
  return table;
}

// Of the format that euler/emit/steps.py describes.
struct Reader {
  std::string_view rest;

  std::string_view bytes(u64 count) {
    if (count > rest.size()) throw std::invalid_argument("the reference's program is cut short");
    return std::exchange(rest, rest.substr(count)).substr(0, count);
  }

  i64 word() {
    i64 value = 0;
    std::memcpy(&value, bytes(sizeof value).data(), sizeof value);
    return value;
  }

  std::string_view text() { return bytes(word()); }

  Value constant() {
    const auto kind = static_cast<Kind>(word());
    if (kind == Kind::big) {
      BigInt number = word();
      for (i64 left = word(); left > 0; --left) number = (number << 64) + static_cast<u64>(word());
      return value_of(number);
    }
    if (kind <= Kind::none) return {word(), kind};
    const Value whole = empty(kind, 0);
    whole->is_constant = true;
    whole->cell = static_cast<Cell>(word());
    if (whole->cell == Cell::value) {
      whole->items.resize(word());
      for (Value& item : whole->items) item = constant();
    } else {
      whole->packed = text();
    }
    if (kind == Kind::dict) {
      whole->values = constant().operator->();
      whole->is_shuffled = word() != 0;
    }
    return whole;
  }

  // An operation without a twin gives up.
  Step step() {
    const auto found = twins().runs.find(text());
    Step step{found == twins().runs.end() ? twins().runs.at("give_up") : found->second};
    step.distance = static_cast<i32>(word());
    step.result = word();
    for (u32& operand : step.operands) operand = word();
    return step;
  }
};

}  // namespace

struct Evaluator::Program {
  std::string source;  // long constants are read where they lie
  Workspace constants{nullptr};
  bool takes_one_tuple = false;
  u32 parameters = 0;
  std::vector<Value> registers;
  std::vector<Step> steps;

  explicit Program(std::string_view text) : source(text) {
    workspace = &constants;
    Reader reader{source};
    takes_one_tuple = reader.word() != 0;
    parameters = reader.word();
    registers.resize(reader.word());
    for (Value& each : registers) each = reader.constant();
    while (!reader.rest.empty()) steps.push_back(reader.step());
  }

  Recomputed recompute(const Candidate& candidate, Frame frame) const {
    if (takes_one_tuple) {
      frame.registers[0] = empty(Kind::tuple, candidate.size);
      for (u32 i = 0; i < candidate.size; ++i)
        frame.registers[0]->items.push_back(value_of(candidate[i]));
    } else {
      expect(candidate.size == parameters);
      for (u32 i = 0; i < parameters; ++i) frame.registers[i] = value_of(candidate[i]);
    }
    u32 taken = 0;
    for (const Step* step = steps.data(); step != nullptr; step = step->run(step, frame)) {
      if (++taken % 1024 == 0) spend(1 << 14);
    }
    return {number_of(frame.registers[0]), frame.trace};
  }
};

Evaluator::Evaluator(std::string_view program) : program_(std::make_shared<Program>(program)) {}

std::vector<std::optional<Recomputed>> Evaluator::run(std::span<const Candidate> candidates,
                                                      const std::atomic<bool>& stop) const {
  std::vector<std::optional<Recomputed>> results(candidates.size());
  if (candidates.empty()) return results;
  const auto own = std::make_unique<Workspace>(&stop);
  workspace = own.get();
  own->neighbourhood.surround(candidates.front().numbers[0], candidates.back().numbers[0]);
  std::vector<Value> registers = program_->registers;
  for (u64 i = 0; i < candidates.size() && !stop.load(); ++i) {
    own->begin_candidate();
    own->neighbourhood.set_progress(i + 1, candidates.size() - i);
    try {
      results[i] = program_->recompute(candidates[i], {registers.data()});
    } catch (const std::exception&) {  // also a fault of BigInt, or a lack of memory
      results[i].reset();
    }
  }
  return results;
}

}  // namespace euler::python
