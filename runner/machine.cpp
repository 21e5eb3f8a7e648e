#include "euler/runner/machine.hpp"

#include <utility>

#include "euler/gpu/card.hpp"
#include "euler/gpu/diagnosis.hpp"

namespace euler {

Machine::Machine(DeviceChoice choice, const Observer& observer) : choice_(std::move(choice)) {
  const bool is_automatic = choice_.kind == DeviceChoice::Kind::automatic;
  if (choice_.kind == DeviceChoice::Kind::cpu || (is_automatic && gpu::is_cpu_build_chosen())) {
    cpu_ = prepared(Device::cpu(choice_.threads), observer);
    return;
  }
  try {
    gpu_ = prepared(first_usable_card(), observer);
  } catch (const CannotRun& error) {
    if (!fall_back_to_cpu(error.what(), observer)) throw;
  }
}

std::unique_ptr<Device> Machine::first_usable_card() const {
  const bool is_named = choice_.ordinal != DeviceChoice::every_card;
  for (int ordinal = is_named ? choice_.ordinal : 0;; ++ordinal) {
    try {
      return Device::gpu(ordinal, choice_.threads);
    } catch (const CannotRun&) {
      if (is_named || ordinal + 1 >= gpu::inspect_platform().cards) throw;
    }
  }
}

std::string Machine::name() const {
  if (cpu_) return DeviceChoice{.kind = DeviceChoice::Kind::cpu}.name();
  return DeviceChoice{.ordinal = gpu_->card().info().ordinal}.name();
}

std::vector<DeviceChoice> Machine::others() const {
  std::vector<DeviceChoice> others = choice_.others;
  if (others.empty() && gpu_ && choice_.ordinal == DeviceChoice::every_card) {
    for (int ordinal = gpu_->card().info().ordinal + 1; ordinal < gpu::inspect_platform().cards;
         ++ordinal)
      others.push_back({.kind = DeviceChoice::Kind::gpu, .ordinal = ordinal});
  }
  for (DeviceChoice& other : others) {
    const int share = max(choice_.threads / static_cast<int>(others.size() + 1), 1);
    other.threads = other.kind == DeviceChoice::Kind::cpu ? choice_.threads : share;
  }
  return others;
}

double Machine::take_setup_seconds() {
  const auto take = [](const std::unique_ptr<Device>& device) {
    return device ? std::exchange(device->setup_seconds, 0) : 0;
  };
  return take(gpu_) + take(cpu_);
}

bool Machine::fall_back_to_cpu(const std::string& cause, const Observer& observer) {
  if (choice_.kind != DeviceChoice::Kind::automatic || cpu_) return false;
  observer.note("running on the CPU: " + cause);
  cpu_ = prepared(Device::cpu(choice_.threads), observer);
  return true;
}

std::unique_ptr<Device> Machine::prepared(std::unique_ptr<Device> device,
                                          const Observer& observer) const {
  const int cards = device->is_gpu() ? gpu::inspect_platform().cards : 1;
  device->sharers = static_cast<int>(ceil_div(choice_.sharers, cards));
  device->note = observer.note;
  return device;
}

}  // namespace euler
