#include "euler/checker/emulator/compiler.hpp"

#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <iterator>
#include <sstream>

#include "euler/gpu/nvrtc.hpp"
#include "euler/host/errors.hpp"

namespace euler::checker {
namespace {

constexpr auto which_compiler =
    "the checker needs a working g++ or clang++ (set CXX); install one with 'sudo apt-get install "
    "g++', or without root 'conda install -c conda-forge gxx'";

// The compiler's own lines. It indents those that quote the source, which may say anything.
std::vector<std::string> own_lines(const std::string& log) {
  std::vector<std::string> lines;
  std::istringstream text(log);
  for (std::string line; std::getline(text, line);) {
    if (!line.starts_with(' ') && line.find("#error") == line.npos) lines.push_back(line);
  }
  return lines;
}

// What the log shows to be wrong with the machine, or "".
std::string machine_trouble(const std::string& log) {
  struct Sign {
    const char* cause;
    std::vector<const char*> phrases;
  };
  static const std::vector<Sign> signs{
      {"it ran out of disk space; set TMPDIR to a folder with room",
       {"No space left on device", "Disk quota exceeded", "File size limit exceeded"}},
      {"it ran out of memory",
       {": out of memory", "virtual memory exhausted", "Cannot allocate memory"}},
      {"it was killed, perhaps for lack of memory",
       {"Killed signal terminated", "command: Killed", "died due to signal 9"}},
      {"it crashed",
       {"internal compiler error", "signal terminated program", "failed due to signal",
        "died due to signal", "terminated with signal"}},
      {"its sanitizer library is missing; install libasan, or libclang-rt for clang",
       {"cannot find -lasan", "cannot find libasan", "libclang_rt.asan"}}};
  const std::vector<std::string> lines = own_lines(log);
  for (const Sign& sign : signs) {
    for (const char* phrase : sign.phrases) {
      const auto says_it = [&](const std::string& line) { return line.find(phrase) != line.npos; };
      if (std::ranges::any_of(lines, says_it)) return sign.cause;
    }
  }
  return "";
}

bool blames_source(const std::string& log) {
  const auto has = [&](const char* words) { return log.find(words) != log.npos; };
  return !first_error(log).empty() || has("undefined reference") || has("multiple definition") ||
         has("Unresolved extern") || has("ptxas error");
}

}  // namespace

Command host_compiler() {
  const char* chosen = std::getenv("CXX");
  std::istringstream words(chosen != nullptr ? chosen : "");
  const Command command(std::istream_iterator<std::string>(words), {});
  return command.empty() ? Command{"c++"} : command;
}

std::optional<std::string> toolkit_file(const std::string& name) {
  const auto variable = [](const char* key) {
    const char* value = std::getenv(key);
    return std::string(value != nullptr ? value : "");
  };
  // NVIDIA's installer leaves its programs off PATH.
  std::istringstream folders(variable("PATH") + ":" + variable("CUDA_HOME") +
                             "/bin:" + gpu::toolkit_headers() + "/../bin:/usr/local/cuda/bin");
  for (std::string folder; std::getline(folders, folder, ':');) {
    std::string path =
        std::filesystem::path(folder) / (name.find('/') == name.npos ? "" : "..") / name;
    if (!folder.empty() && access(path.c_str(), R_OK) == 0) return path;
  }
  return std::nullopt;
}

Compilation::Compilation(Command compiler, const Command& arguments, const TemporaryFolder& folder)
    : name_(compiler.front()) {
  compiler.insert(compiler.end(), arguments.begin(), arguments.end());
  try {
    child_.emplace(compiler, Surroundings{{"TMPDIR=" + folder.path().string()}, "/dev/null"});
  } catch (const CannotRun& error) {
    throw CannotRun(std::string(which_compiler) + ": " + error.what());
  }
}

std::optional<std::string> Compilation::complaints() {
  constexpr double patience_seconds = 300;
  const std::optional<Ending> ending = child_->wait(patience_seconds);
  if (!ending) give_up("it did not finish in five minutes");
  if (ending->succeeded()) return std::nullopt;
  if (ending->signal != 0) give_up("it was ended by a signal (" + to_string(*ending) + ")");
  std::string log = child_->output();
  if (const std::string trouble = machine_trouble(log); !trouble.empty()) give_up(trouble);
  if (!blames_source(log)) give_up("it gave " + to_string(*ending) + " and blamed no source line");
  return log;
}

void Compilation::require_success() {
  if (complaints()) give_up(std::string("it refuses the checker's own code; ") + which_compiler);
}

void Compilation::give_up(const std::string& cause) const {
  constexpr std::size_t most_bytes = 2000;
  const std::string log = child_->output().substr(0, most_bytes);
  throw CannotRun("the compiler '" + name_ + "' failed: " + cause + (log.empty() ? "" : "\n") +
                  log);
}

std::string first_error(const std::string& log) {
  std::istringstream lines(log);
  for (std::string line; std::getline(lines, line);) {
    // g++ and clang++ write "a.cu:3:7: error", and NVIDIA's compilers "a.cu(3): error".
    for (const char* mark : {": error", ": fatal error", ": catastrophic error"}) {
      const std::size_t at = line.find(mark);
      if (at == line.npos || line.starts_with(' ')) continue;
      const std::size_t place = line.find_last_not_of("0123456789)", at - 1);
      if (place < at - 1 && (line[place] == ':' || line[place] == '(')) return line;
    }
  }
  return "";
}

}  // namespace euler::checker
