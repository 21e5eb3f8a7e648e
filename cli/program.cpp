#include "euler/cli/program.hpp"

#include <CLI/CLI.hpp>
#include <csignal>

#include "euler/cli/output.hpp"
#include "euler/host/errors.hpp"
#include "euler/host/interrupt.hpp"

namespace euler::cli {
namespace {

void add_help_command(CLI::App& app) {
  CLI::App& command = *app.add_subcommand("help", "Describe a command, or list them all");
  const auto topic = std::make_shared<std::string>();
  command.add_option("command", *topic, "A command's name");
  command.callback([&app, topic] {
    const auto named =
        app.get_subcommands([&](CLI::App* other) { return other->check_name(*topic); });
    if (topic->empty())
      return print(
          app.get_formatter()->make_help(&app, app.get_name(), CLI::AppFormatMode::Normal));
    if (named.empty())
      throw BadInput("there is no command '" + *topic + "' (see " + app.get_name() + " help)");
    try {
      named.front()->parse("--help");  // some commands get their options only then
    } catch (const CLI::CallForHelp&) {
      print(named.front()->help(app.get_name()));
    }
  });
}

void parse_and_run(CLI::App& app, int argc, char** argv) {
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {  // --help or --version
    app.exit(request);
    return;
  } catch (const CLI::ParseError& error) {
    std::string command = app.get_name();
    for (const CLI::App* chosen : app.get_subcommands()) command += " " + chosen->get_name();
    throw BadInput(std::string(error.what()) + " (see " + command + " --help)");
  }
  if (app.get_subcommands().empty()) throw BadInput("no command was given\n\n" + app.help());
}

}  // namespace

const char* version() { return EULER_VERSION; }

int run_program(int argc, char** argv, const std::string& name, const std::string& description,
                const std::function<void(CLI::App&)>& add_commands) {
  std::signal(SIGPIPE, SIG_IGN);  // print() reports it instead
  try {
    catch_interrupts();
    CLI::App app(description, name);
    app.ignore_case();
    app.option_defaults()->ignore_case();
    app.require_subcommand(0, 1);
    app.set_version_flag("--version", "euler " EULER_VERSION);
    add_help_command(app);
    add_commands(app);
    parse_and_run(app, argc, argv);
    return 0;
  } catch (const PipeClosed&) {
    return 0;
  } catch (const Interrupted& stop) {
    print_message("stopped", stop.what());
    return stop.exit_code();
  } catch (const Error& error) {
    print_message("error", error.what());
    return error.exit_code();
  } catch (const std::bad_alloc&) {
    print_message("error", "the host ran out of memory");
    return CannotRun("").exit_code();
  } catch (const std::exception& error) {
    print_message("error", error.what());
    return CannotRun("").exit_code();
  }
}

}  // namespace euler::cli
