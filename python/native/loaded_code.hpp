// One build of a Python function, loaded for one device. runtime/entry.hpp has its entries.
#pragma once

#include <functional>
#include <memory>

#include "euler/engines/plain/fold_job.hpp"
#include "euler/gpu/device.hpp"
#include "euler/python/runtime/context.hpp"

namespace euler::python {

class LoadedCode {
 public:
  virtual ~LoadedCode() = default;

  // Calls `meanwhile` as it waits. If that throws, the work is cut short by setting `stop`.
  virtual void fold(const char* name, const Context& context, const FoldJob& job, u32* stop,
                    const std::function<void()>& meanwhile) const = 0;

  // The probes are in the device's memory.
  virtual void probe(const Context& context, const Windows& windows, Probe* probes, u64 count,
                     u32* stop) const = 0;
};

// `entry` is euler_fold or euler_probe, and says which member may be called.
std::unique_ptr<const LoadedCode> load_code(Device& device, const std::string& path,
                                            const char* entry);

}  // namespace euler::python
