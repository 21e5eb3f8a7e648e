#include "euler/cli/arguments.hpp"

#include <CLI/CLI.hpp>
#include <random>
#include <sstream>

#include "euler/cli/saving.hpp"
#include "euler/host/errors.hpp"
#include "euler/host/parse_number.hpp"
#include "euler/host/text.hpp"

namespace euler::cli {

void DeviceArguments::add_to(CLI::App& command) {
  command
      .add_option("--device", device,
                  "Where to run: auto (the default), cpu, gpu, gpu:K or gpu:K,L")
      ->type_name("DEVICE");
  command.add_option("--threads", threads, "CPU threads; by default, all cores")->type_name("N");
}

DeviceChoice DeviceArguments::choice() const {
  constexpr u64 most = 1024;
  std::vector<DeviceChoice> named;
  const std::string list = CLI::detail::to_lower(device);
  std::istringstream names(list + ",");  // so that an empty last name counts
  for (std::string name; std::getline(names, name, ',');) {
    CLI::detail::trim(name);
    const bool follows_a_card = !named.empty() && named.back().kind == DeviceChoice::Kind::gpu;
    if (follows_a_card && name.find_first_of("0123456789") == 0) name.insert(0, "gpu:");
    if (name.starts_with("gpu:")) {
      named.push_back(
          {.kind = DeviceChoice::Kind::gpu,
           .ordinal = static_cast<int>(parse_number(name.substr(4), "the GPU number", most))});
    } else if (name == "cpu") {
      named.push_back({.kind = DeviceChoice::Kind::cpu});
    } else if (list == "gpu" || list == "auto") {
      named.push_back(
          {.kind = list == "gpu" ? DeviceChoice::Kind::gpu : DeviceChoice::Kind::automatic});
    } else {
      throw BadInput("--device '" + device +
                     "' is not auto, cpu, gpu or gpu:K, or a list such as gpu:0,2");
    }
  }
  DeviceChoice choice = named.front();
  choice.others.assign(named.begin() + 1, named.end());
  if (threads) choice.threads = static_cast<int>(parse_number(*threads, "--threads", most));
  if (choice.threads == 0) throw BadInput("--threads must be at least 1");
  return choice;
}

void SearchArguments::add_to(CLI::App& command, bool with_parameters) {
  if (with_parameters) {
    command.add_option("--set", settings, "Sets a parameter of the definition, as in --set base=3")
        ->type_name("NAME=N")
        ->allow_extra_args(false);
  }
  device.add_to(command);
  command
      .add_option("--verify", verify,
                  "auto (the default) is full while that takes about 10 s, else sampled")
      ->transform(CLI::IsMember({"auto", "full", "sampled", "off"}, CLI::ignore_case));
  command.add_option("--seed", seed, "Draws the sampled windows; by default, a random one")
      ->type_name("S");
  command.add_flag("--no-mpi", no_mpi, "Work alone, even under mpirun or srun");
}

RunOptions SearchArguments::options(u64 default_limit, u64 max_limit) const {
  RunOptions chosen{.state_folder = state_folder()};
  chosen.limit = limit ? parse_number(*limit, "--limit", max_limit) : default_limit;
  chosen.seed = seed ? parse_number(*seed, "--seed") : std::random_device()();
  for (const Verify level : {Verify::full, Verify::sampled, Verify::off}) {
    if (verify == to_string(level)) chosen.verify = level;
  }
  if (from) chosen.from = parse_integer(*from, "--from");
  chosen.settings = parse_settings(settings, Names::ignore_case);
  return chosen;
}

Settings parse_settings(const std::vector<std::string>& settings, Names names) {
  Settings parsed;
  for (const std::string& setting : settings) {
    const std::size_t equals = setting.find('=');
    if (equals == setting.npos)
      throw BadInput("--set '" + setting + "' is not of the form NAME=NUMBER");
    std::string name = CLI::detail::trim_copy(setting.substr(0, equals));
    if (names == Names::ignore_case) name = lower_case(name);
    if (!parsed.emplace(name, parse_integer(setting.substr(equals + 1), "--set " + name)).second)
      throw BadInput("--set gives '" + name + "' twice");
  }
  return parsed;
}

void FormatArguments::add_to(CLI::App& command) {
  auto* as_json =
      command.add_flag("--json", json, "Print one JSON object a problem, with its hits");
  auto* bare = command.add_flag("--quiet", quiet, "Print the bare answer")->excludes(as_json);
  auto* as_bfile =
      command.add_flag("--bfile", bfile, "Print the sequence as an OEIS b-file: 'n a(n)'")
          ->excludes(as_json)
          ->excludes(bare);
  command.add_option("--offset", offset, "The first index of the b-file")
      ->type_name("N")
      ->needs(as_bfile);
}

std::optional<BigInt> FormatArguments::first_index() const {
  return offset ? std::optional(parse_integer(*offset, "--offset")) : std::nullopt;
}

void require_file_name(const std::string& option, const std::string& name) {
  if (name.empty()) throw BadInput(option + " needs the name of a file");
  if (name.starts_with('-')) {
    throw BadInput(text(option, " needs the name of a file, and '", name,
                        "' looks like an option; write ./", name, " if that is the name"));
  }
}

}  // namespace euler::cli
