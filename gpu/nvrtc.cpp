#include "euler/gpu/nvrtc.hpp"

#include <algorithm>
#include <array>
#include <climits>
#include <memory>

#include "euler/gpu/diagnosis.hpp"
#include "euler/host/shared_library.hpp"
#include "euler/host/text.hpp"

// The Toolkit that built this program, or else the usual place of one.
#ifndef EULER_CUDA_HEADERS
#define EULER_CUDA_HEADERS "/usr/local/cuda/include"
#define EULER_CUDA_LIBRARIES "/usr/local/cuda/lib64"
#endif

namespace euler::gpu {
namespace {

// Null if it is not installed. A Toolkit's folder is often unknown to the loader.
void* open_library(const std::string& name) {
  void* found = dlopen(name.c_str(), RTLD_LAZY);
  return found != nullptr ? found : dlopen((EULER_CUDA_LIBRARIES "/" + name).c_str(), RTLD_LAZY);
}

std::pair<int, int> version_of(void* nvrtc) {
  std::pair<int, int> version;
  require_call(nvrtc, "nvrtcVersion", &version.first, &version.second);
  return version;
}

// NVRTC needs a second library, which lies beside it. That of CUDA 13.0's wheel does not look
// there.
void open_builtins(void* nvrtc) {
  std::array<char, PATH_MAX> folder{};
  dlinfo(nvrtc, RTLD_DI_ORIGIN, folder.data());
  const auto [major, minor] = version_of(nvrtc);
  dlopen(text(folder.data(), "/libnvrtc-builtins.so.", major, ".", minor).c_str(), RTLD_LAZY);
}

// The newest that the library knows and the card can run, or 0.
int best_architecture(void* nvrtc, int compute_capability) {
  int count = 0;
  require_call(nvrtc, "nvrtcGetNumSupportedArchs", &count);
  std::vector<int> ascending(static_cast<std::size_t>(count));
  require_call(nvrtc, "nvrtcGetSupportedArchs", ascending.data());
  const auto newer = std::ranges::upper_bound(ascending, compute_capability);
  return newer == ascending.begin() ? 0 : *(newer - 1);
}

// The newest that is installed, and serves both the driver and the card; or null.
void* library_for(int compute_capability) {
  for (const std::string& name : nvrtc_names(inspect_platform().driver_version)) {
    void* nvrtc = open_library(name);
    if (nvrtc != nullptr && best_architecture(nvrtc, compute_capability) != 0) return nvrtc;
  }
  return nullptr;
}

// `part` is ProgramLog, CUBIN or PTX.
std::string fetch(void* nvrtc, void* program, const std::string& part) {
  std::size_t size = 0;
  require_call(nvrtc, ("nvrtcGet" + part + "Size").c_str(), program, &size);
  std::string bytes(size, '\0');
  require_call(nvrtc, ("nvrtcGet" + part).c_str(), program, bytes.data());
  return bytes;
}

}  // namespace

std::string toolkit_headers() { return EULER_CUDA_HEADERS; }

// A driver runs the code of its own version of CUDA, and of older ones.
std::vector<std::string> nvrtc_names(int driver_version) {
  const bool has_13 = driver_version == 0 || driver_version >= 13'000;
  if (has_13) return {"libnvrtc.so.13", "libnvrtc.so.12"};
  return {"libnvrtc.so.12"};
}

std::string missing_nvrtc_text(int driver_version) {
  const bool has_13 = nvrtc_names(driver_version).size() > 1;
  return std::string(has_13 ? "NVRTC, which compiles for the card, was not found"
                            : "this driver needs the NVRTC of CUDA 12, which was not found") +
         "; add a Toolkit's lib64 to LD_LIBRARY_PATH, or run: pip install nvidia-cuda-nvrtc-cu12";
}

std::optional<std::string> nvrtc_obstacle() {
  if (library_for(INT_MAX) != nullptr) return std::nullopt;
  return missing_nvrtc_text(inspect_platform().driver_version);
}

NvrtcProduct compile_with_nvrtc(const NvrtcJob& job) {
  void* const nvrtc = library_for(job.compute_capability);
  if (nvrtc == nullptr) {
    throw CannotRun(nvrtc_obstacle().value_or(
        "this card needs the NVRTC of CUDA 12; run: pip install nvidia-cuda-nvrtc-cu12"));
  }
  open_builtins(nvrtc);
  std::vector<const char*> names;
  std::vector<const char*> texts;
  for (const auto& [name, text] : job.headers) {
    names.push_back(name.c_str());
    texts.push_back(text.c_str());
  }
  void* program = nullptr;
  require_call(nvrtc, "nvrtcCreateProgram", &program, job.source.c_str(), job.file_name.c_str(),
               static_cast<int>(names.size()), texts.data(), names.data());
  const auto destroy = [nvrtc](void* owned) { call(nvrtc, "nvrtcDestroyProgram", &owned); };
  const std::unique_ptr<void, decltype(destroy)> owner(program, destroy);

  const int architecture = best_architecture(nvrtc, job.compute_capability);
  // The assembler of CUDA 12.0 crashes on some of our kernels, and that of 12.1 has made a wrong
  // one.
  const bool native =
      architecture == job.compute_capability && version_of(nvrtc) > std::pair(12, 1);
  const std::string target =
      (native ? "-arch=sm_" : "-arch=compute_") + std::to_string(architecture);
  std::vector options{target.c_str(), "-std=c++20", "--device-int128"};
  if (job.is_hurried && version_of(nvrtc) >= std::pair(12, 9)) options.push_back("-Ofc=min");
  for (const std::string& option : job.options) options.push_back(option.c_str());
  const int status =
      call(nvrtc, "nvrtcCompileProgram", program, static_cast<int>(options.size()), options.data());

  std::string log = fetch(nvrtc, program, "ProgramLog");
  std::erase(log, '\0');
  constexpr int compilation_error = 6;  // NVRTC_ERROR_COMPILATION
  if (status == 0) return {fetch(nvrtc, program, native ? "CUBIN" : "PTX"), log};
  if (status == compilation_error) return {std::nullopt, log};
  throw CannotRun("NVRTC failed with status " + std::to_string(status) + ": " + log);
}

}  // namespace euler::gpu
