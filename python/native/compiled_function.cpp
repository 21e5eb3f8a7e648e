#include "euler/python/native/compiled_function.hpp"

#include <dlfcn.h>

#include <array>
#include <atomic>
#include <future>

#include "euler/engines/plain/fold_job.hpp"
#include "euler/gpu/buffer.hpp"
#include "euler/gpu/loaded_kernel.hpp"
#include "euler/host/files.hpp"
#include "euler/python/runtime/context.hpp"

namespace euler::python {
namespace {

constexpr auto entry_name = "euler_fold";  // see runtime/entry.hpp

// The function on one rung of the ladder, loaded for one device.
class Code {
 public:
  virtual ~Code() = default;

  // Calls `meanwhile` as it waits. If that throws, the work is cut short by setting `stop`.
  virtual void fold(const char* name, const Context& context, const FoldJob& job, u32* stop,
                    const std::function<void()>& meanwhile) const = 0;
};

class CardCode : public Code {
 public:
  CardCode(Device& device, const std::string& path)
      : device_(&device), kernel_(device.card(), files::read(path), entry_name) {}

  void fold(const char* name, const Context& context, const FoldJob& job, u32* stop,
            const std::function<void()>& meanwhile) const override {
    const auto blocks = static_cast<unsigned>(ceil_div(job.strips.strip_count(), fold_block_size));
    const std::array<const void*, 2> arguments{&context, &job};
    device_->count_kernel(name,
                          kernel_.run(name, {blocks, fold_block_size}, arguments, stop, meanwhile));
  }

 private:
  Device* device_;
  gpu::LoadedKernel kernel_;
};

class CpuCode : public Code {
 public:
  CpuCode(Device& device, const std::string& path)
      : device_(&device), library_(dlopen(path.c_str(), RTLD_NOW), dlclose) {
    if (library_) entry_ = reinterpret_cast<Entry*>(dlsym(library_.get(), entry_name));
    if (entry_ == nullptr)
      throw CannotRun(std::string("cannot load the compiled function: ") + dlerror());
  }

  void fold(const char* name, const Context& context, const FoldJob& job, u32* stop,
            const std::function<void()>& meanwhile) const override {
    const std::atomic_ref stopped(*stop);
    std::future<void> work = std::async(std::launch::async, [&] {
      device_->run_pieces(name, job.strips.strip_count(), [&](Range strips) {
        if (stopped == 0) entry_(context, job, strips);
      });
    });
    try {
      while (work.wait_for(std::chrono::milliseconds(20)) != std::future_status::ready) meanwhile();
    } catch (...) {
      stopped = 1;
      work.wait();
      throw;
    }
    work.get();
  }

 private:
  using Entry = void(const Context&, const FoldJob&, Range strips);

  Device* device_;
  std::unique_ptr<void, int (*)(void*)> library_;
  Entry* entry_ = nullptr;
};

class CompiledFunction : public Function {
 public:
  CompiledFunction(Device& device, Interpreter& interpreter, std::span<const u64> tables)
      : device_(&device), interpreter_(&interpreter), tables_(device, tables), stop_(device, 1) {
    stop_.set(0, 0);
    code_for({});
  }

  void fold(Pass pass, const FoldJob& job) const override {
    interpreter_->heed_signals();
    code_for(pass).fold(pass.name().c_str(), {tables_.data(), stop_.data(), pass.traced}, job,
                        stop_.data(), [this] { interpreter_->heed_signals(); });
  }

  Outcome exact(const Candidate& candidate) const override {
    return interpreter_->take_over(candidate);
  }

  bool has_trace() const override { return true; }
  u64 trace(const Candidate& candidate) const override { return interpreter_->trace(candidate); }

  void share_out(int /*threads*/, u64 count, const std::function<void(u64)>& task) const override {
    Interpreter::in_turn(count, task);
  }

 private:
  // A rung's code does the tracing too, which spares a compilation.
  const Code& code_for(Pass pass) const {
    std::unique_ptr<const Code>& code = codes_[pass.rung];
    if (code) return *code;
    const Stopwatch stopwatch;
    if (device_->is_gpu()) {
      const int capability = device_->card().info().compute_capability;
      code = std::make_unique<CardCode>(*device_, interpreter_->build(pass.bits(), capability));
    } else {
      code = std::make_unique<CpuCode>(*device_, interpreter_->build(pass.bits(), 0));
    }
    device_->setup_seconds += stopwatch.seconds();
    return *code;
  }

  Device* device_;
  Interpreter* interpreter_;
  Buffer<u64> tables_;
  Buffer<u32> stop_;
  mutable std::array<std::unique_ptr<const Code>, Ladder::count> codes_;
};

}  // namespace

std::shared_ptr<const Function> compiled_function(Device& device, Interpreter& interpreter,
                                                  std::span<const u64> tables) {
  return std::make_shared<const CompiledFunction>(device, interpreter, tables);
}

}  // namespace euler::python
