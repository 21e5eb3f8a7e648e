#include "euler/model/method.hpp"

#include "euler/model/auditor.hpp"
#include "euler/model/problem.hpp"

namespace euler {

const Sliced* sliced_of(const Method& method) {
  const auto* in_parts = std::get_if<InParts>(&method);
  return in_parts != nullptr ? &in_parts->in_full : std::get_if<Sliced>(&method);
}

const Staged* staged_of(const Method& method) {
  if (const auto* in_parts = std::get_if<InParts>(&method)) return &in_parts->parts;
  const auto* shortcut = std::get_if<Shortcut>(&method);
  return shortcut != nullptr && shortcut->staged ? &*shortcut->staged : nullptr;
}

Problem search_of_parts(std::string plan, u64 count, SolverFactory solver) {
  Problem search{.title = std::move(plan), .tuned = Sliced{std::move(solver)}};
  search.compiled.candidates = [count](const Question&) { return Domain{.ranks = {0, count}}; };
  search.reference = each_value([](u64) -> BigInt { throw CannotRun("a part has no reference"); });
  search.reference.cost = [](u64 /*part*/) { return 1.0; };  // for the narrowest of windows
  return search;
}

Shortcut::Audit recomputed_by(BigInt (*second_method)(u64 limit), const char* how) {
  return [=](Device& /*device*/, u64 limit, const BigInt& answer, Coverage& coverage) {
    const BigInt expected = second_method(limit);
    require(answer == expected, "the solver has ", answer, " and the reference, ", how, ", ",
            expected);
    ++coverage[text("answers recomputed by the reference, ", how)];
  };
}

Shortcut::Audit certified_by(Certificate (*certify)(u64 limit, const BigInt& answer),
                             const char* rivals) {
  return [=](Device& /*device*/, u64 limit, const BigInt& answer, Coverage& coverage) {
    const Certificate certificate = certify(limit, answer);
    require(certificate.objection.empty(), "the reference rejects the answer ", answer, ": ",
            certificate.objection);
    if (answer != 0) ++coverage["answers held to the definition by the reference"];
    if (certificate.rivals > 0) coverage[rivals] += certificate.rivals;
  };
}

}  // namespace euler
