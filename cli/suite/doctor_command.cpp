#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <nlohmann/json.hpp>

#include "euler/cli/output.hpp"
#include "euler/cli/program.hpp"
#include "euler/cli/suite/commands.hpp"
#include "euler/gpu/card.hpp"
#include "euler/gpu/diagnosis.hpp"
#include "euler/host/errors.hpp"
#include "euler/host/text.hpp"
#include "euler/model/registry.hpp"
#include "euler/runner/run.hpp"

namespace euler::cli {
namespace {

using Json = nlohmann::ordered_json;

// The findings, in both forms.
struct Findings {
  std::vector<std::vector<std::string>> rows;
  Json json = Json::object();
  bool self_test_failed = false;
};

// Large enough for the tuned kernel to run, and fully verified. Returns what went wrong, if
// anything.
std::optional<std::string> self_test(Machine& machine) {
  try {
    run(find_problem("14"), {.limit = 300'000, .verify = Verify::full}, machine);
    return std::nullopt;
  } catch (const Disagreement& error) {
    return error.what();
  }
}

Json test_device(Findings& findings, Machine& machine) {
  const auto failure = self_test(machine);
  findings.self_test_failed |= failure.has_value();
  findings.rows.push_back({"  self-test", failure ? "FAILED: " + *failure
                                                  : "passed: tuned, plain and reference agree"});
  return failure ? "failed: " + *failure : "passed";
}

Json examine_card(Findings& findings, int ordinal) {
  const std::string label = fmt::format("GPU {}", ordinal);
  try {
    Machine machine({.kind = DeviceChoice::Kind::gpu, .ordinal = ordinal}, {});
    const gpu::CardInfo& card = machine.device().card().info();
    const u64 free = machine.device().free_memory();
    findings.rows.push_back({label, fmt::format("{} (sm_{}, {} multiprocessors)", card.name,
                                                card.compute_capability, card.multiprocessors)});
    findings.rows.push_back(
        {"  memory", fmt::format("{} MiB free of {}", free >> 20, card.total_memory >> 20)});
    findings.rows.push_back(
        {"  watchdog",
         card.watchdog
             ? "on: a display ends any kernel that runs for a few seconds; ours stay far under that"
             : "off"});
    return {{"usable", true},
            {"name", card.name},
            {"architecture", fmt::format("sm_{}", card.compute_capability)},
            {"free_memory", free},
            {"total_memory", card.total_memory},
            {"watchdog", card.watchdog},
            {"self_test", test_device(findings, machine)}};
  } catch (const CannotRun& error) {
    findings.rows.push_back({label, std::string("not usable: ") + error.what()});
    return {{"usable", false}, {"cause", error.what()}};
  }
}

void doctor_command(bool as_json) {
  const gpu::Platform platform = gpu::inspect_platform();
  Findings findings;
  findings.rows.push_back({"version", text("euler ", version())});
  findings.json["version"] = version();
  for (const auto& [name, text] :
       {std::pair{"driver", gpu::version_text(platform.driver_version)},
        {"runtime", gpu::version_text(platform.runtime_version)},
        {"architectures", platform.architectures.empty() ? "none" : platform.architectures}}) {
    findings.rows.push_back({std::string("CUDA ") + name, text});
    findings.json[name] = text == "none" ? Json() : Json(text);
  }
  findings.json["cause"] = nullptr;
  if (platform.obstacle != gpu::Obstacle::none) {
    findings.rows.push_back({"GPU", "not usable: " + gpu::explain(platform)});
    findings.json["cause"] = gpu::explain(platform);
  }
  findings.json["gpus"] = Json::array();
  for (int ordinal = 0; ordinal < platform.cards; ++ordinal)
    findings.json["gpus"].push_back(examine_card(findings, ordinal));

  Machine cpu({.kind = DeviceChoice::Kind::cpu}, {});
  findings.rows.push_back({"CPU", cpu.device().name() + ", " + counted(cpu.threads(), "thread") +
                                      "; runs everything where no GPU can"});
  findings.json["cpu"] = {{"name", cpu.device().name()},
                          {"threads", cpu.threads()},
                          {"self_test", test_device(findings, cpu)}};

  print_verdict(as_json ? findings.json.dump() + "\n" : aligned(findings.rows));
  if (findings.self_test_failed)
    throw Disagreement("a self-test failed; do not trust results from that device");
}

}  // namespace

void add_doctor_command(CLI::App& app) {
  CLI::App& command =
      *app.add_subcommand("doctor", "Show whether the GPU can be used, and run a self-test");
  const auto* json = command.add_flag("--json")->description("Print one JSON object");
  command.callback([json] { doctor_command(json->count() > 0); });
}

}  // namespace euler::cli
