// Where solvers run: one CUDA card, or CPU threads. The same solver code serves both.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "euler/common/range.hpp"
#include "euler/host/stopwatch.hpp"
#include "euler/host/threads.hpp"

namespace euler {

namespace gpu {
class Card;
}

// Makes a device act as a smaller or a faulty one. No size changes a result, so tests choose small
// ones, to cross many boundaries.
struct Handicap {
  u64 memory = max_u64;
  u32 segment = u32{1} << 30;  // the most cells that a team sieves or marks at a time
  u64 window = max_u64;        // the most numbers that the whole device sieves at a time
  u32 team_size = 1;           // of a team on the CPU: 1, or whole warps
  // Plants a fault: how many of the `count` indices of this launch are really run.
  std::function<u64(const std::string& launch, u64 count)> surviving{};
};

class Device {
 public:
  static std::unique_ptr<Device> cpu(int threads);

  // Throws CannotRun with the cause and its remedy.
  static std::unique_ptr<Device> gpu(int ordinal, int threads = available_threads());

  // A process's first card takes about a third of a second to start, and later ones far less.
  static double seconds_to_start_a_card();

  Device(const Device&) = delete;
  Device& operator=(const Device&) = delete;
  ~Device();

  bool is_gpu() const { return card_ != nullptr; }
  gpu::Card& card() const { return *card_; }
  const std::string& name() const { return name_; }
  int threads() const { return threads_; }  // CPU threads; beside a card, those that help it

  // Bytes that can still be allocated. On the CPU this heeds a container's or batch job's limit.
  u64 free_memory() const;

  // Throws OutOfMemory, saying how much `purpose` needs, unless that much is free.
  void require_memory(u64 bytes, const std::string& purpose) const;

  // Calls task(piece) on the CPU threads, for pieces that together are 0..count, as one "kernel".
  void run_pieces(const char* name, u64 count, const std::function<void(Range)>& task);

  // There are many pieces for each thread, to even out the load.
  u64 piece_size(u64 count) const { return ceil_div(count, 32 * static_cast<u64>(threads_)); }

  // How many indices of a launch to run: all, unless a fault is planted.
  u64 to_run(const char* name, u64 count) const {
    return handicap.surviving ? handicap.surviving(name, count) : count;
  }

  Handicap handicap;

  // How many processes use this device's memory. Each counts on its share alone.
  int sharers = 1;

  // Tells the user of something that needs no answer.
  std::function<void(const std::string&)> note = [](const std::string&) {};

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

  // A clock that stands still during set-up.
  double working_seconds() const { return steady_seconds() - setup_seconds; }

  // What the latest tuned search of a user's has applied here, in plain words.
  std::vector<std::string> applied;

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
};

}  // namespace euler
