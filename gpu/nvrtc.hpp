// Compiles CUDA source while the program runs. NVRTC is loaded on first use, so the program starts
// without it.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace euler::gpu {

struct NvrtcJob {
  std::string source;
  std::string file_name;                         // for the log
  std::map<std::string, std::string> headers{};  // texts, by the name that includes them
  std::vector<std::string> options{};            // besides C++20, 128-bit integers and the card
  int compute_capability = 0;
  bool is_hurried = false;  // half the time to compile, for code that may be slower
};

struct NvrtcProduct {
  // Machine code, or PTX for a card that is newer than NVRTC. None if the source has errors.
  std::optional<std::string> image;
  std::string log;
};

// The libraries that suit a driver, as Platform has its version. The first that is found is used.
std::vector<std::string> nvrtc_names(int driver_version);
std::string missing_nvrtc_text(int driver_version);

// Why NVRTC cannot be used and what to do about it, or nothing if it can.
std::optional<std::string> nvrtc_obstacle();

// Throws CannotRun for anything but an error in the source.
NvrtcProduct compile_with_nvrtc(const NvrtcJob& job);

// The header folder of the Toolkit that built this program.
std::string toolkit_headers();

}  // namespace euler::gpu
