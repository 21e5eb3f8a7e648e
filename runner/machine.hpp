// The device that a user's choice leads to.
#pragma once

#include "euler/gpu/device.hpp"
#include "euler/host/errors.hpp"
#include "euler/runner/options.hpp"

namespace euler {

class Machine {
 public:
  // Under `auto`, takes the CPU with a note where no card is usable. Under `gpu`, throws CannotRun.
  Machine(DeviceChoice choice, const Observer& observer);

  Device& device() const { return cpu_ ? *cpu_ : *gpu_; }
  int threads() const { return choice_.threads; }

  std::string name() const;  // "GPU 1"

  // The devices that may share a search with this one, and whether the user named them.
  std::vector<DeviceChoice> others() const;
  bool has_named_others() const { return !choice_.others.empty(); }

  // Moves to the CPU with a note, if the user left the choice to us. Returns whether it did.
  bool fall_back_to_cpu(const std::string& cause, const Observer& observer);

  // Does the work, and again on the CPU if the card is full and that is allowed.
  template <class Work>
  auto with_fall_back(const Observer& observer, const Work& work) {
    try {
      return work();
    } catch (const OutOfMemory& error) {
      if (!fall_back_to_cpu(error.what(), observer)) throw;
    }
    return work();
  }

  // The seconds of set-up since the last call, so that only one run reports them.
  double take_setup_seconds();

 private:
  std::unique_ptr<Device> first_usable_card() const;
  std::unique_ptr<Device> prepared(std::unique_ptr<Device> device, const Observer& observer) const;

  DeviceChoice choice_;
  std::unique_ptr<Device> gpu_;  // kept after a fall-back, since buffers may still refer to it
  std::unique_ptr<Device> cpu_;
};

}  // namespace euler
