// Runs the built program as a user would.
#pragma once

#include <filesystem>
#include <string>

#include "euler/common/shell_word.hpp"

namespace euler::test {

// A new empty folder that goes with the object.
class TemporaryFolder {
 public:
  TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

std::string read_file(const std::filesystem::path& path);

using euler::shell_word;

struct Finished {
  int exit_code;
  std::string out;
  std::string err;
};

// Runs a bash command with the built `euler` first on PATH, and its own XDG_STATE_HOME.
Finished shell(const std::string& command);

}  // namespace euler::test
