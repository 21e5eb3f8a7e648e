#include "euler/gpu/device.hpp"

#include <fmt/core.h>

#include <atomic>
#include <cstring>
#include <new>
#include <utility>

#include "euler/gpu/card.hpp"
#include "euler/host/errors.hpp"
#include "euler/host/host_info.hpp"
#include "euler/host/interrupt.hpp"
#include "euler/host/stopwatch.hpp"

namespace euler {
namespace {

constexpr u64 mebibyte = u64{1} << 20;
constexpr std::align_val_t cache_line{64};

std::atomic<bool> has_started_a_card = false;

}  // namespace

double Device::seconds_to_start_a_card() { return has_started_a_card ? 0.005 : 0.3; }

Device::Device() = default;
Device::~Device() { release(scratch_, scratch_bytes_); }

std::unique_ptr<Device> Device::cpu(int threads) {
  std::unique_ptr<Device> device(new Device);
  device->threads_ = threads;
  device->name_ = cpu_name();
  return device;
}

std::unique_ptr<Device> Device::gpu(int ordinal, int threads) {
  const Stopwatch stopwatch;
  std::unique_ptr<Device> device(new Device);
  device->threads_ = threads;
  device->card_ = gpu::open_card(ordinal);
  device->name_ = device->card_->info().name;
  device->setup_seconds = stopwatch.seconds();
  has_started_a_card = true;
  return device;
}

u64 Device::free_memory() const {
  const u64 allowed = handicap.memory - std::min(allocated_, handicap.memory);
  return std::min(allowed, (is_gpu() ? card_->free_memory() : free_host_memory()) / sharers);
}

void Device::require_memory(u64 bytes, const std::string& purpose) const {
  if (const u64 free = free_memory(); bytes > free) {
    throw OutOfMemory(fmt::format("{} needs {} MiB of {} memory, and {} MiB are free", purpose,
                                  ceil_div(bytes, mebibyte), is_gpu() ? "GPU" : "host",
                                  free / mebibyte));
  }
}

void Device::run_pieces(const char* name, u64 count, const std::function<void(Range)>& task) {
  if (count == 0) return;
  const Stopwatch stopwatch;
  const u64 size = piece_size(count);
  parallel_for(threads_, ceil_div(count, size), [&](u64 i) {
    stop_if_interrupted();
    task(Range{0, count}.piece(i, size));
  });
  count_kernel(name, stopwatch.seconds());
}

void* Device::allocate(u64 bytes) {
  if (bytes == 0) return nullptr;
  // Linux grants memory that it does not have and kills the process later, so ask first.
  const bool large_on_host = !is_gpu() && bytes >= 16 * mebibyte;
  if (large_on_host || bytes > handicap.memory - std::min(allocated_, handicap.memory)) {
    require_memory(bytes, "a buffer");
  }
  void* memory =
      is_gpu() ? card_->allocate(bytes) : ::operator new(bytes, cache_line, std::nothrow);
  if (memory == nullptr)
    throw OutOfMemory(
        fmt::format("the host has no room for {} MiB more", ceil_div(bytes, mebibyte)));
  allocated_ += bytes;
  // Touching the pages makes the next look at free memory count them.
  if (large_on_host) {
    parallel_for(threads_, ceil_div(bytes, mebibyte), [&](u64 i) {
      const Range part = Range{0, bytes}.piece(i, mebibyte);
      std::memset(static_cast<u8*>(memory) + part.begin, 0, part.size());
    });
  }
  return memory;
}

void Device::release(void* memory, u64 bytes) noexcept {
  allocated_ -= bytes;
  if (is_gpu()) {
    card_->release(memory);
  } else {
    ::operator delete(memory, cache_line);
  }
}

void* Device::scratch(u64 bytes) {
  if (bytes > scratch_bytes_) {
    release(std::exchange(scratch_, nullptr), std::exchange(scratch_bytes_, 0));
    scratch_ = allocate(std::bit_ceil(bytes));
    scratch_bytes_ = std::bit_ceil(bytes);
    fill(scratch_, 0, scratch_bytes_);  // structs have padding, which is copied too
  }
  return scratch_;
}

void Device::copy(void* to, const void* from, u64 bytes) {
  if (bytes == 0) return;
  if (is_gpu()) {
    card_->copy(to, from, bytes);
  } else {
    std::memcpy(to, from, bytes);
  }
}

void Device::fill(void* memory, u8 byte, u64 bytes) {
  if (bytes == 0) return;
  if (is_gpu()) {
    card_->fill(memory, byte, bytes);
  } else {
    std::memset(memory, byte, bytes);
  }
}

}  // namespace euler
