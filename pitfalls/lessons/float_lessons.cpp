// The lessons on three float edges: a false square, merged powers and close fractions.

#include <fmt/format.h>

#include <cmath>
#include <set>

#include "euler/common/arithmetic.hpp"
#include "euler/common/big_int.hpp"
#include "euler/host/text.hpp"
#include "euler/pitfalls/float_edge.hpp"
#include "euler/pitfalls/lessons/demonstrations.hpp"

namespace euler::pitfalls {
namespace {

// A problem's formula in double, on the lesson's device.
struct EdgeLesson {
  const Lab& lab;
  const FloatFormula& formula;
  FloatEdge edge = search(Precision::binary64);

  FloatEdge search(Precision precision) const {
    return find_float_edge(lab.device, formula, precision, formula.inputs, HUGE_VAL);
  }

  u64 sum(Sweep::Way way, Range inputs) const {
    return formula.sum(lab.device, Precision::binary64, way, inputs);
  }

  // Adds what the three have in common.
  Finding finish(Finding finding, u64 answer, u64 true_answer) const {
    const u64 in_float = search(Precision::binary32).input.value();
    finding.reproduced = answer != true_answer;
    finding.evidence +=
        fmt::format("In float it goes wrong at {} = {} already.\n", formula.input, in_float);
    finding.figures = {{"first_wrong", std::to_string(edge.input.value())},
                       {"float_first_wrong", std::to_string(in_float)},
                       {"answer", std::to_string(answer)},
                       {"true_answer", std::to_string(true_answer)}};
    return finding;
  }
};

}  // namespace

Finding false_square(const Lab& lab) {
  const EdgeLesson lesson{lab, *float_formula_of("94")};
  const Range perimeters{lesson.formula.inputs.begin, 10'000'001};
  const u64 answer = lesson.sum(Sweep::Way::rounded, perimeters);
  const u64 true_answer = lesson.sum(Sweep::Way::exact, perimeters);

  const u64 a = (lesson.edge.input.value() + 1) / 3;
  const u64 c = *lesson.edge.input - 2 * a;
  const BigInt heron = BigInt(c * c) * (4 * a * a - c * c);
  const BigInt nearest = (isqrt(heron) + 2) / 4;
  require_fixed(lab, (16 * nearest * nearest == heron) == (lesson.edge.exact != 0));
  const auto line = [&](u64 sum) {
    return fmt::format("Problem 94 up to {} comes to {}.", grouped(perimeters.end - 1), sum);
  };
  return lesson.finish(
      {.faulty = fmt::format("{0} The first false hit is the triangle {1}, {1}, {2}.", line(answer),
                             a, c),
       .fixed = line(true_answer),
       .evidence = text(heron, " is 16 times its squared area\n", 16 * nearest * nearest,
                        " is 16 * ", nearest, "^2\n"),
       .on_a_gpu = "Nothing differs: both devices round a root correctly."},
      answer, true_answer);
}

Finding merged_powers(const Lab& lab) {
  const EdgeLesson lesson{lab, *float_formula_of("29")};
  constexpr Range limit{200, 201};
  const u64 answer = lesson.sum(Sweep::Way::rounded, limit);
  const u64 true_answer = lesson.sum(Sweep::Way::exact, limit);

  // The integers themselves settle it, at a limit where that is quick.
  constexpr u64 small = 32;
  std::set<BigInt> powers;
  for (u64 a = 2; a <= small; ++a) {
    for (u64 b = 2; b <= small; ++b) powers.insert(power(BigInt(a), b));
  }
  require_fixed(lab, lesson.sum(Sweep::Way::exact, {small, small + 1}) == powers.size());

  const auto line = [&](u64 count, u64 at_edge) {
    return fmt::format("Problem 29 has {} powers at the limit {}, and {} at {}.", at_edge,
                       lesson.edge.input.value(), count, limit.begin);
  };
  const auto side = static_cast<double>(limit.begin);
  return lesson.finish(
      {.faulty = line(answer, lesson.edge.rounded) + " Every smaller limit is right.",
       .fixed = line(true_answer, lesson.edge.exact),
       .evidence = fmt::format("pow({0}, {0}) = {2}, and pow({1}, {0}) = {3}\n", side, side - 1,
                               std::pow(side, side), std::pow(side - 1, side)),
       .on_a_gpu = "Its pow may be off in the last bit, and so may split equal powers sooner."},
      answer, true_answer);
}

Finding close_fractions(const Lab& lab) {
  const EdgeLesson lesson{lab, *float_formula_of("71")};
  const u64 d = lesson.edge.input.value();
  const u64 n = lesson.edge.exact;
  require_fixed(lab,
                3 * d - 7 * n == 1);  // no fraction with a denominator below d + 7 lies between
  const auto line = [d](u64 numerator) {
    return fmt::format("Problem 71 at the limit {} comes to {}.", d, numerator);
  };
  const auto quotient = [](u64 top, u64 bottom) {
    return fmt::format("{} / {} = {:.25f}\n", top, bottom,
                       static_cast<double>(top) / static_cast<double>(bottom));
  };
  return lesson.finish({.faulty = line(lesson.edge.rounded) + " Every smaller limit is right.",
                        .fixed = line(n),
                        .evidence = quotient(n - 3, d - 7) + quotient(n, d),
                        .on_a_gpu = "Nothing differs: both devices round a quotient correctly."},
                       lesson.edge.rounded, n);
}

}  // namespace euler::pitfalls
