#include "euler/pitfalls/check/nvrtc.hpp"

#include <algorithm>
#include <memory>

#include "euler/gpu/diagnosis.hpp"
#include "euler/pitfalls/check/shared_library.hpp"

// The toolkit that built this program, or else the usual place of one.
#ifndef EULER_CUDA_HEADERS
#define EULER_CUDA_HEADERS "/usr/local/cuda/include"
#define EULER_CUDA_LIBRARIES "/usr/local/cuda/lib64"
#endif

namespace euler::pitfalls {
namespace {

// That of the CUDA version that built this program, since the driver is known to run its code.
std::string library_name() {
  return "libnvrtc.so." + std::to_string(gpu::inspect_platform().runtime_version / 1000);
}

// Null if it is not installed. The toolkit's folder is often unknown to the loader.
void* nvrtc() {
  static void* const library = [] {
    void* found = dlopen(library_name().c_str(), RTLD_LAZY);
    return found != nullptr
               ? found
               : dlopen((EULER_CUDA_LIBRARIES "/" + library_name()).c_str(), RTLD_LAZY);
  }();
  return library;
}

struct Headers {
  std::vector<const char*> names;
  std::vector<const char*> texts;

  void add(const char* text, std::initializer_list<const char*> as) {
    names.insert(names.end(), as);
    texts.resize(names.size(), text);
  }
};

Headers standard_headers() {
  Headers headers;
  for (const char* name : {"nvrtc_library.hpp", "nvrtc_integers.hpp"})
    headers.add(embedded_part(name).c_str(), {name});
  headers.add("#include \"nvrtc_library.hpp\"\n", {"assert.h",
                                                   "cassert",
                                                   "climits",
                                                   "cmath",
                                                   "cstddef",
                                                   "cstdio",
                                                   "cstdlib",
                                                   "cstring",
                                                   "ctime",
                                                   "cuda_runtime.h",
                                                   "cuda_runtime_api.h",
                                                   "device_launch_parameters.h",
                                                   "float.h",
                                                   "limits.h",
                                                   "math.h",
                                                   "stdbool.h",
                                                   "stddef.h",
                                                   "stdio.h",
                                                   "stdlib.h",
                                                   "string.h",
                                                   "sys/time.h",
                                                   "time.h",
                                                   "unistd.h"});
  headers.add("#include \"nvrtc_integers.hpp\"\n",
              {"algorithm", "chrono", "cinttypes", "cstdint", "cuda.h", "inttypes.h", "iostream",
               "stdint.h", "string", "vector"});
  return headers;
}

// The newest that NVRTC knows and the card can run.
int best_architecture(int compute_capability) {
  int count = 0;
  require_call(nvrtc(), "nvrtcGetNumSupportedArchs", &count);
  std::vector<int> ascending(static_cast<std::size_t>(count));
  require_call(nvrtc(), "nvrtcGetSupportedArchs", ascending.data());
  const auto newer = std::ranges::upper_bound(ascending, compute_capability);
  if (newer == ascending.begin()) throw CannotRun(library_name() + " is too new for this card");
  return *(newer - 1);
}

// `part` is ProgramLog, CUBIN or PTX.
std::string fetch(void* program, const std::string& part) {
  std::size_t size = 0;
  require_call(nvrtc(), ("nvrtcGet" + part + "Size").c_str(), program, &size);
  std::string bytes(size, '\0');
  require_call(nvrtc(), ("nvrtcGet" + part).c_str(), program, bytes.data());
  return bytes;
}

}  // namespace

std::optional<std::string> nvrtc_obstacle() {
  if (nvrtc() != nullptr) return std::nullopt;
  return "NVRTC (" + library_name() +
         ") was not found; install it from the CUDA Toolkit, or add its folder to LD_LIBRARY_PATH";
}

std::string compile_for_card(const Source& source, int compute_capability) {
  if (const auto obstacle = nvrtc_obstacle()) throw CannotRun(*obstacle);
  const Headers headers = standard_headers();
  void* program = nullptr;
  require_call(nvrtc(), "nvrtcCreateProgram", &program, source.text.c_str(), "kernel.cu",
               static_cast<int>(headers.names.size()), headers.texts.data(), headers.names.data());
  const auto destroy = [](void* owned) { call(nvrtc(), "nvrtcDestroyProgram", &owned); };
  const std::unique_ptr<void, decltype(destroy)> owner(program, destroy);

  const int architecture = best_architecture(compute_capability);
  const bool native = architecture == compute_capability;
  const std::string target =
      (native ? "-arch=sm_" : "-arch=compute_") + std::to_string(architecture);
  const std::string own_headers = "-I" + source.folder.string();
  const std::string toolkit_headers = "-I" EULER_CUDA_HEADERS;
  const std::string cccl_headers = toolkit_headers + "/cccl";
  const std::vector options{target.c_str(),          "-std=c++20",
                            "--device-int128",       own_headers.c_str(),
                            toolkit_headers.c_str(), cccl_headers.c_str()};

  constexpr int compilation_error = 6;  // NVRTC_ERROR_COMPILATION
  const int status = call(nvrtc(), "nvrtcCompileProgram", program, static_cast<int>(options.size()),
                          options.data());
  if (status == 0) return fetch(program, native ? "CUBIN" : "PTX");
  std::string log = fetch(program, "ProgramLog");
  std::erase(log, '\0');
  if (status == compilation_error) throw explain_compiler_log(log);
  throw CannotRun("NVRTC failed with status " + std::to_string(status) + ": " + log);
}

}  // namespace euler::pitfalls
