#include "euler/cli/saving.hpp"

#include <cerrno>
#include <charconv>
#include <cstdlib>

#include "euler/cli/arguments.hpp"
#include "euler/host/errors.hpp"
#include "euler/host/shell_word.hpp"

namespace euler::cli {
namespace {

std::string environment(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

void read_seconds(const char* name, double& seconds) {
  const std::string text = environment(name);
  if (text.empty()) return;
  const char* end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, seconds);
  if (error != std::errc() || stop != end || !(seconds >= 0))
    throw BadInput(std::string(name) + " is '" + text + "', which is not a number of seconds");
}

}  // namespace

// As the XDG Base Directory Specification has it, which ignores a relative path.
std::string state_folder() {
  if (const std::string state = environment("XDG_STATE_HOME"); state.starts_with('/'))
    return state + "/euler";
  const std::string home = environment("HOME");
  return home.empty() ? "" : home + "/.local/state/euler";
}

Saving saving_in(const std::optional<std::string>& file) {
  if (file) require_file_name("--checkpoint", *file);
  Saving saving{file ? Saving::Kind::file : Saving::Kind::automatic, file ? *file : state_folder()};
  read_seconds("EULER_SAVE_INTERVAL", saving.interval);
  read_seconds("EULER_AUTOSAVE_AFTER", saving.automatic_after);
  saving.show_command = shell_word(program_invocation_name) + " show";
  return saving;
}

}  // namespace euler::cli
