// The float edge of a formula: the least input at which floating point gives another value than
// integers do.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "euler/gpu/device.hpp"
#include "euler/pitfalls/lessons/least.hpp"

namespace euler::pitfalls {

enum class Precision : u8 { binary32, binary64 };  // float and double
inline constexpr Array<Precision, 2> precisions{Precision::binary32, Precision::binary64};

inline const char* to_string(Precision precision) {
  return precision == Precision::binary32 ? "float" : "double";
}

// One launch. It goes through the inputs, and round again, until it has made `count` evaluations.
struct Sweep {
  enum class Way : u8 { rounded, exact, both };

  Precision precision;
  Way way;
  Range inputs;  // fewer than 2^32, and not empty
  u64 count;     // likewise
};

struct Swept {
  u64 sum = 0;          // of the values
  Least first_wrong{};  // if both ways were taken

  EULER_HD friend Swept operator+(const Swept& a, const Swept& b) {
    return {a.sum + b.sum, a.first_wrong + b.first_wrong};
  }
};

struct FloatFormula {
  std::vector<std::string> problems;
  std::string usual;  // completes "The usual formula: ..."
  std::string input;  // the letter in that
  Range inputs;
  Swept (*sweep)(Device&, const Sweep&);

  // What `explain` says, by precision; 0 if it never goes wrong. No search reads these.
  Array<u64, 2> stated_edges;

  bool calls_library = false;  // pow or log, whose last bit differs from one library to the next
  u64 largest_batch =
      u64{1} << 30;  // less, where an input past the edge costs far more than one before

  // The sum of the values at these inputs.
  u64 sum(Device& device, Precision precision, Sweep::Way way, Range among) const {
    return sweep(device, {precision, way, among, among.size()}).sum;
  }
};

const std::vector<FloatFormula>& all_float_formulas();

// Null if floats do not tempt in that problem.
const FloatFormula* float_formula_of(const std::string& problem);

struct FloatEdge {
  std::optional<u64> input{};
  u64 rounded = 0;  // the two values there
  u64 exact = 0;
  Range searched{};  // up to and including that input; or else all that there was time for
  double seconds = 0;
};

FloatEdge find_float_edge(Device& device, const FloatFormula& formula, Precision precision,
                          Range inputs, double most_seconds);

// The time of one evaluation, with the device kept busy on the last of these inputs.
double seconds_an_input(Device& device, const FloatFormula& formula, Precision precision,
                        Sweep::Way way, Range inputs);

}  // namespace euler::pitfalls
