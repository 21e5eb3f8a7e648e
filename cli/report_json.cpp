#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "euler/cli/report.hpp"

namespace euler::cli {
namespace {

// Integers that can pass 2^53 are strings, since many readers hold JSON numbers as doubles.
using Json = nlohmann::ordered_json;

Json solver_json(const RunReport& report, Algorithm algorithm, const Timing& timing) {
  Json solver{{"algorithm", to_string(algorithm)},
              {"device", report.on_gpu ? "gpu" : "cpu"},
              {"name", report.device_name},
              {"setup_seconds", timing.setup_seconds},
              {"kernel_seconds", timing.kernel_seconds},
              {"seconds", timing.seconds}};
  if (!report.on_gpu) solver["threads"] = report.threads;
  return solver;
}

Json verification_json(const Problem& problem, const RunReport& report) {
  if (report.options.verify == Verify::off) {
    return {{"level", "off"},
            {"agreed", nullptr},
            {"unverified", std::to_string(report.state.unverified)}};
  }
  Json verification{{"level", to_string(report.options.verify)},
                    {"agreed", true},
                    {"independent_reference", problem.reference_caveat.empty()},
                    {"fully_compared", std::to_string(report.state.fully_compared)}};
  if (report.options.verify == Verify::sampled)
    verification["seed"] = std::to_string(report.options.seed);
  for (const auto& [what, count] : report.state.audited)
    verification["audited"][what] = std::to_string(count);
  return verification;
}

Json shares_json(const RunReport& report) {
  Json shares = Json::array();
  for (std::size_t rank = 0; rank < report.ranks.size(); ++rank) {
    const RankShare& share = report.ranks[rank];
    if (share.candidates == 0) continue;
    shares.push_back({{"rank", rank},
                      {"device", share.on_gpu ? "gpu" : "cpu"},
                      {"name", share.device_name},
                      {"threads", share.threads},
                      {"candidates", std::to_string(share.candidates)}});
  }
  return shares;
}

}  // namespace

std::string report_json(const Problem& problem, const RunReport& report) {
  Json json{{"problem", problem.id},
            {"limit", std::to_string(report.options.limit)},
            {"answer", report.answer.text ? Json(*report.answer.text) : Json()},
            {"detail", Json::object()},
            {"digest", fmt::format("{:016x}", report.state.result.digest())},
            {"solver", solver_json(report, report.options.algorithm, report.timings.solver)}};
  for (const auto& detail : report.answer.details) {
    json["detail"][detail.name] =
        detail.may_pass_2_53 ? Json(to_string(detail.value)) : Json(to_u64(detail.value));
  }
  if (report.plain_ran) json["plain"] = solver_json(report, Algorithm::plain, report.timings.plain);
  json["reference"] =
      report.options.verify == Verify::off
          ? Json()
          : Json{{"threads", report.threads}, {"seconds", report.timings.reference_seconds}};
  json["verification"] = verification_json(problem, report);
  json["coverage"] = {{"visited", std::to_string(report.visited)},
                      {"skipped", std::to_string(report.skipped)}};
  json["widened"] = {{"to_128_bits", std::to_string(report.widened.to_128_bits)},
                     {"to_big_int", std::to_string(report.widened.to_big_int)}};
  json["resumed_from"] = report.resumed_from ? Json(std::to_string(*report.resumed_from)) : Json();
  json["ranks"] = report.ranks.size();
  if (report.ranks.size() > 1) json["shares"] = shares_json(report);
  return json.dump() + "\n";
}

}  // namespace euler::cli
