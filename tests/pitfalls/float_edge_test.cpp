// What `explain` states about floats is what the search finds.

#include "euler/pitfalls/float_edge.hpp"

#include <cmath>

#include "euler/model/registry.hpp"
#include "euler/tests/pitfalls/support.hpp"

namespace euler::test {
namespace {

using namespace pitfalls;

TEST_CASE(
    "each stated edge is the first wrong input; without a card, of a window if it is far out") {
  for (const FloatFormula& formula : all_float_formulas()) {
    CAPTURE(formula.usual);
    for (const std::string& id : formula.problems)
      CHECK(float_formula_of(find_problem(id).id) == &formula);
    for (const Precision precision : precisions) {
      const u64 stated = formula.stated_edges[static_cast<u8>(precision)];
      const Range all = stated == 0 ? formula.inputs : Range{formula.inputs.begin, stated + 1};
      const bool is_library_ours = !on_gpu() || !formula.calls_library;
      const Range inputs =
          !is_library_ours ? formula.inputs : all.last(on_gpu() ? 1 << 30 : 30'000);
      const FloatEdge edge = find_float_edge(device(), formula, precision, inputs, HUGE_VAL);
      if (is_library_ours) CHECK(edge.input.value_or(0) == stated);
      CHECK((edge.rounded != edge.exact) == edge.input.has_value());
    }
  }
}

TEST_CASE("a search that runs out of time says how far it got") {
  const FloatFormula& formula = *float_formula_of("73");
  const FloatEdge edge =
      find_float_edge(device(), formula, Precision::binary64, formula.inputs, 1e-9);
  CHECK_FALSE(edge.input);
  CHECK(edge.searched == formula.inputs.first(1));
}

TEST_CASE("the command finds both edges, and times both ways") {
  const Fields fields = fields_of(euler_on_device("float-edge 94 --json").out);
  CHECK(fields.at("float/first_wrong") == "682");
  CHECK(fields.at("double/first_wrong") == "908485");
  CHECK(fields.at("double/value") == "908485");
  CHECK(fields.at("double/true_value") == "0");
  CHECK(std::stod(fields.at("double/seconds_an_input")) > 0);
  CHECK(std::stod(fields.at("double/exact_seconds_an_input")) > 0);
  CHECK_CONTAINS(euler_on_device("float-edge 66").out, "first wrong at D = 139");
}

TEST_CASE("explain states the edges, and a problem without a formula is refused") {
  CHECK_CONTAINS(
      shell("euler explain 71 | tr -s ' \\n' ' '").out,
      "In float it first goes wrong at d = 5836. In double it first goes wrong at d = 134236051");
  CHECK_CONTAINS(shell("euler explain 58 | tr -s ' \\n' ' '").out, "In double it never goes wrong");
  const Finished refused = shell("euler float-edge 36");
  CHECK(refused.exit_code == 2);
  CHECK_CONTAINS(refused.err, "no usual formula in floats");
  CHECK(shell("euler float-edge 94 --seconds 0").exit_code == 2);
}

}  // namespace
}  // namespace euler::test
