// Where solvers run: one CUDA card, or CPU threads. The same solver code serves both.
#pragma once

#include <map>
#include <memory>
#include <string>

#include "euler/common/integers.hpp"

namespace euler {

namespace gpu {
class Card;
}

class Device {
 public:
  static std::unique_ptr<Device> cpu(int threads);

  // Throws CannotRun with the cause and its remedy.
  static std::unique_ptr<Device> gpu(int ordinal);

  Device(const Device&) = delete;
  Device& operator=(const Device&) = delete;
  ~Device();

  bool is_gpu() const { return card_ != nullptr; }
  gpu::Card& card() const { return *card_; }
  const std::string& name() const { return name_; }
  int threads() const { return threads_; }  // CPU threads; 1 for a card

  // Bytes that can still be allocated. On the CPU this heeds a container's or batch job's limit.
  u64 free_memory() const;

  // Throws OutOfMemory, saying how much `purpose` needs, unless that much is free.
  void require_memory(u64 bytes, const std::string& purpose) const;

  // Lets the device act as a smaller one.
  void limit_memory(u64 bytes) { memory_limit_ = bytes; }

  // Buffer's own plumbing; solvers use Buffer.
  void* allocate(u64 bytes);
  void release(void* memory, u64 bytes) noexcept;
  void copy(void* to, const void* from, u64 bytes);
  void fill(void* memory, u8 byte, u64 bytes);

  // Working memory for one launch, valid until the next call. It spares each reduction an
  // allocation.
  void* scratch(u64 bytes);

  // Running totals. Set-up is context creation and module loading.
  double setup_seconds = 0;
  double kernel_seconds = 0;
  std::map<std::string, double> seconds_by_kernel;

  void count_kernel(const std::string& name, double seconds) {
    kernel_seconds += seconds;
    seconds_by_kernel[name] += seconds;
  }

 private:
  Device();

  std::unique_ptr<gpu::Card> card_;
  std::string name_;
  int threads_ = 1;
  void* scratch_ = nullptr;
  u64 scratch_bytes_ = 0;
  u64 allocated_ = 0;
  u64 memory_limit_ = max_u64;
};

}  // namespace euler
