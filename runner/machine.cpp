#include "euler/runner/machine.hpp"

#include <utility>

#include "euler/gpu/diagnosis.hpp"

namespace euler {

Machine::Machine(DeviceChoice choice, const Observer& observer) : choice_(choice) {
  const bool is_automatic = choice.kind == DeviceChoice::Kind::automatic;
  if (choice.kind == DeviceChoice::Kind::cpu || (is_automatic && gpu::is_cpu_build_chosen())) {
    cpu_ = prepared(Device::cpu(choice.threads), observer);
    return;
  }
  try {
    gpu_ = prepared(Device::gpu(choice.ordinal, choice.threads), observer);
  } catch (const CannotRun& error) {
    if (!fall_back_to_cpu(error.what(), observer)) throw;
  }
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
