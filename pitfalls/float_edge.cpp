#include "euler/pitfalls/float_edge.hpp"

#include <algorithm>

#include "euler/host/interrupt.hpp"
#include "euler/host/pacer.hpp"

namespace euler::pitfalls {

const FloatFormula* float_formula_of(const std::string& problem) {
  for (const FloatFormula& formula : all_float_formulas()) {
    if (std::ranges::count(formula.problems, problem) > 0) return &formula;
  }
  return nullptr;
}

FloatEdge find_float_edge(Device& device, const FloatFormula& formula, Precision precision,
                          Range inputs, double most_seconds) {
  constexpr double batch_seconds = 0.05;
  const double start = device.working_seconds();
  FloatEdge edge{.searched = inputs.first(0)};
  Pacer pacer(1, formula.largest_batch, batch_seconds);
  while (!inputs.empty() && !edge.input && edge.seconds < most_seconds) {
    stop_if_interrupted();
    const Range batch = inputs.take(pacer.size());
    const Least wrong =
        formula.sweep(device, {precision, Sweep::Way::both, batch, batch.size()}).first_wrong;
    if (wrong.found()) edge.input = wrong.input;
    edge.searched.end = wrong.found() ? wrong.input + 1 : batch.end;
    const double seconds = device.working_seconds() - start;
    pacer.took(batch.size(), seconds - edge.seconds);
    edge.seconds = seconds;
  }
  if (edge.input) {
    edge.rounded = formula.sum(device, precision, Sweep::Way::rounded, edge.searched.last(1));
    edge.exact = formula.sum(device, precision, Sweep::Way::exact, edge.searched.last(1));
  }
  return edge;
}

double seconds_an_input(Device& device, const FloatFormula& formula, Precision precision,
                        Sweep::Way way, Range inputs) {
  constexpr double long_enough = 0.02;
  const Range latest = inputs.last(1024);
  for (u64 count = latest.size();; count *= 4) {
    const double start = device.working_seconds();
    formula.sweep(device, {precision, way, latest, count});
    const double seconds = device.working_seconds() - start;
    if (seconds > long_enough || count >> 30 != 0) return seconds / static_cast<double>(count);
  }
}

}  // namespace euler::pitfalls
