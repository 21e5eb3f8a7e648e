// One CUDA card, behind an interface that code built without the CUDA Toolkit can also include.
#pragma once

#include <functional>
#include <memory>
#include <string>

#include "euler/common/integers.hpp"

namespace euler::gpu {

struct CardInfo {
  int ordinal = 0;
  std::string name;
  int compute_capability = 0;  // 90 for 9.0
  int multiprocessors = 0;
  u64 total_memory = 0;
  u64 shared_memory_per_block = 0;  // the most that a kernel may ask for
  bool watchdog = false;
};

struct LaunchShape {
  unsigned blocks = 1;
  unsigned threads = 1;
};

// Every member checks its CUDA calls, and throws CannotRun or OutOfMemory.
class Card {
 public:
  virtual ~Card() = default;

  virtual const CardInfo& info() const = 0;
  virtual u64 free_memory() const = 0;
  virtual void* allocate(u64 bytes) = 0;
  virtual void release(void* memory) noexcept = 0;
  virtual void copy(void* to, const void* from, u64 bytes) = 0;
  virtual void fill(void* memory, u8 byte, u64 bytes) = 0;

  // The shape that just fills the card, from the occupancy API, with blocks of at most
  // `most_threads`. The first call for a kernel loads it, and adds that time to `load_seconds`.
  virtual LaunchShape full_shape(const void* kernel, u64 shared_bytes, int most_threads,
                                 double& load_seconds) = 0;

  // Calls `enqueue`, waits for the work and returns its seconds by CUDA events. A fault is
  // asynchronous, and waiting here is what lets the error name the launch that caused it.
  virtual double run(const std::string& name, const std::function<void()>& enqueue) = 0;
};

// Throws CannotRun with the cause and its remedy.
std::unique_ptr<Card> open_card(int ordinal);

}  // namespace euler::gpu
