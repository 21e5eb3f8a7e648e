#include "euler/gpu/loaded_kernel.hpp"

#include "euler/host/shared_library.hpp"

namespace euler::gpu {
namespace {

// An open card has loaded it already. Its calls act on the context that the card has selected.
void* driver() {
  static void* const library = dlopen("libcuda.so.1", RTLD_LAZY);
  return library;
}

template <class... Arguments>
void ask_driver(const char* function, Arguments... arguments) {
  const int status = call(driver(), function, arguments...);
  if (status == 0) return;
  const char* cause = nullptr;
  call(driver(), "cuGetErrorString", status, &cause);
  const std::string message =
      function + std::string(" failed: ") + (cause != nullptr ? cause : std::to_string(status));
  constexpr int out_of_memory = 2;  // CUDA_ERROR_OUT_OF_MEMORY
  if (status == out_of_memory) throw OutOfMemory(message);
  throw CardFailure(message);
}

}  // namespace

LoadedKernel::LoadedKernel(Card& card, const std::string& image, const char* name)
    : card_(&card),
      module_(nullptr, [](void* module) { call(driver(), "cuModuleUnload", module); }),
      side_stream_(nullptr, [](void* stream) { call(driver(), "cuStreamDestroy_v2", stream); }) {
  card.run("load", [&] {
    void* handle = nullptr;
    ask_driver("cuModuleLoadData", &handle, image.c_str());
    module_.reset(handle);
    ask_driver("cuModuleGetFunction", &kernel_, handle, name);
    constexpr unsigned non_blocking = 1;  // CU_STREAM_NON_BLOCKING
    ask_driver("cuStreamCreate", &handle, non_blocking);
    side_stream_.reset(handle);
  });
}

double LoadedKernel::run(const char* label, LaunchShape shape,
                         std::span<const void* const> arguments, u32* stop,
                         const std::function<void()>& meanwhile) const {
  return card_->run(label, [&] {
    void* const main_stream = nullptr;
    ask_driver("cuLaunchKernel", kernel_, shape.blocks, 1U, 1U, shape.threads, 1U, 1U,
               /*shared bytes*/ 0U, main_stream, arguments.data(), /*extra*/ nullptr);
    try {
      // Any other status is a fault, which the card reports when it waits in its turn.
      constexpr int not_ready = 600;  // CUDA_ERROR_NOT_READY
      while (call(driver(), "cuStreamQuery", main_stream) == not_ready) meanwhile();
    } catch (...) {
      const u32 one = 1;
      call(driver(), "cuMemcpyHtoDAsync_v2", stop, &one, sizeof one, side_stream_.get());
      call(driver(), "cuCtxSynchronize");
      throw;
    }
  });
}

}  // namespace euler::gpu
