#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "euler/cli/program.hpp"
#include "euler/cli/report.hpp"
#include "euler/model/evidence.hpp"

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
                    {"independent_reference", !problem.user || problem.user->caveat.empty()},
                    {"fully_compared", std::to_string(report.state.fully_compared)}};
  if (report.options.verify == Verify::sampled && !report.only_shown)
    verification["seed"] = std::to_string(report.options.seed);
  const BranchCoverage branches(report.state.audited);
  for (const auto& [what, count] : branches.rest)
    verification["audited"][what] = std::to_string(count);
  if (branches.reached > 0) {
    verification["branches"] = {{"reached", branches.reached},
                                {"compared", branches.reached - branches.not_compared.size()},
                                {"not_compared", branches.not_compared}};
  }
  if (const u64 rarest = rarest_fault_caught(report.state.audited); rarest > 0)
    verification["rarest_fault_caught"] = std::to_string(rarest);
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
    if (report.ranks_are_devices) shares.back()["rank"] = 0;
    if (share.on_gpu) shares.back()["gpu"] = share.ordinal;
  }
  return shares;
}

// A number as a string, and a tuple as an array of them.
std::string candidate_json(const Domain& domain, u64 rank) {
  std::string numbers = "\"";
  for (const char c : numbers_text(domain, rank, ','))
    numbers += c == ',' ? std::string("\",\"") : std::string(1, c);
  return domain.is_of_numbers() ? numbers + "\"" : "[" + numbers + "\"]";
}

// The candidate at a rank, or null past the last.
Json place_json(const Domain& domain, u64 rank) {
  return domain.rank_is_candidate() || rank < domain.ranks.end
             ? Json::parse(candidate_json(domain, rank))
             : Json();
}

void add_run(Json& json, const Problem& problem, const RunReport& report) {
  json["solver"] = solver_json(report, report.options.algorithm, report.timings.solver);
  if (problem.user) {
    json["applied"] = report.applied;
    json["costliest"] = problem.user->costliest.empty() ? Json() : Json(problem.user->costliest);
    json["kernels"] = report.kernels;
  }
  if (report.plain_ran) json["plain"] = solver_json(report, Algorithm::plain, report.timings.plain);
  json["reference"] = report.options.verify == Verify::off
                          ? Json()
                          : Json{{"threads", report.threads},
                                 {"seconds", report.timings.reference_seconds},
                                 {"estimate_seconds", report.estimate_seconds}};
  if (problem.user && !problem.user->interpreter.empty()) {
    const Json interpreter{{"name", problem.user->interpreter}, {"threads", 1}};
    if (report.options.verify != Verify::off) json["reference"].update(interpreter);
    if (const auto count = problem.user->small_checks;
        count && report.options.verify != Verify::off)
      json["reference"]["modular"] = {{"small_candidates_compared", std::to_string(*count)}};
    if (problem.user->is_only_interpreted) json["solver"].update(interpreter);
  }
  json["coverage"] = {{"visited", std::to_string(report.visited)},
                      {"skipped", std::to_string(report.skipped)},
                      {"counted", report.counted}};
  for (u32 rung = 1; rung <= top_rung; ++rung) {
    if (rung > 1 && report.widened.ending_on(rung) == 0) continue;
    json["widened"]["to_" + std::to_string(Ladder::bits_at(rung)) + "_bits"] =
        std::to_string(report.widened.to_rung[rung]);
  }
  json["widened"]["to_big_int"] = std::to_string(report.widened.to_big_int);
  json["widened"]["big_int_seconds"] = report.widened.host_seconds;
  json["probable_primes"] = report.widened.met_probable_prime;
  json["resumed_from"] =
      report.resumed_from ? place_json(report.domain, *report.resumed_from) : Json();
  json["ranks"] = report.ranks_are_devices ? 1 : report.ranks.size();
  if (report.ranks.size() > 1) json["shares"] = shares_json(report);
}

// Without its braces. A user's title need not be UTF-8.
std::string members_text(const Json& object) {
  const std::string all = object.dump(-1, ' ', false, Json::error_handler_t::replace);
  return all.substr(1, all.size() - 2);
}

}  // namespace

// The answer and the hits hold nothing that JSON would have to escape.
void write_json(const Problem& problem, const RunReport& report, const TextSink& write) {
  write("{" + members_text({{"problem", problem.id},
                            {"limit", to_string(problem.limit.in_full(report.options.limit))}}));
  if (report.answer.text || report.state.earlier) {
    write(R"(,"answer":")");
    write_answer(report, write);
    write(R"(",)");
  } else {
    write(R"(,"answer":null,)");
  }

  Json json{{"detail", Json::object()},
            {"digest", fmt::format("{:016x}", report.digest)},
            {"from", report.by_shortcut ? Json() : place_json(report.domain, report.range.begin)},
            {"parameters", Json::object()}};
  for (const auto& detail : report.answer.details)
    json["detail"][detail.name] = detail.may_pass_2_53
                                      ? Json(to_string(detail.value))
                                      : Json(static_cast<i64>(detail.value.low_bits()));
  for (const auto& [name, value] : report.options.settings)
    json["parameters"][name] = to_string(value);
  if (report.only_shown) {
    json["finished"] = !report.is_partial;
    json["frontier"] = place_json(report.domain, report.state.frontier);
  } else {
    add_run(json, problem, report);
  }
  if (report.saved_parts > 0) json["saved_parts"] = std::to_string(report.saved_parts);
  json["verification"] = verification_json(problem, report);
  json["version"] = version();
  write(members_text(json) + R"(,"hits":[)");

  const char* separator = "[";
  report.state.for_each_hit([&](std::span<const Hit> hits) {
    for (const Hit& hit : hits) {
      write(std::exchange(separator, ",[") + candidate_json(report.domain, hit.candidate) + ",\"" +
            to_string(hit.score) + "\"]");
    }
  });
  write("]}\n");
}

}  // namespace euler::cli
