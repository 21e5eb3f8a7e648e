// Turns a user's file into a command that runs its kernel.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "euler/gpu/device.hpp"
#include "euler/pitfalls/check/source.hpp"

namespace euler::pitfalls {

// Holds the built files, and takes them with it.
class BuildFolder {
 public:
  BuildFolder();
  BuildFolder(const BuildFolder&) = delete;
  BuildFolder& operator=(const BuildFolder&) = delete;
  ~BuildFolder();

  std::string path_of(const std::string& name) const { return path_ / name; }

  // Returns the file's path. Throws CannotRun.
  std::string write(const std::string& name, const std::string& bytes) const;

 private:
  std::filesystem::path path_;
};

using Command = std::vector<std::string>;

// With NVRTC for a card; else with the host compiler ($CXX or c++), under the sanitizers. Throws
// CompileError, or CannotRun if a tool is missing or emulation cannot run this kernel.
Command build_kernel(const Source& source, const Device& device, const BuildFolder& folder);

}  // namespace euler::pitfalls
