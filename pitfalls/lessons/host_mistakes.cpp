#include "euler/pitfalls/lessons/host_mistakes.hpp"

#include <algorithm>
#include <cstdio>
#include <numeric>
#include <span>

#include "euler/pitfalls/lessons/chains.hpp"

namespace euler::pitfalls {
namespace {

u64 longest_chain(Device& device, std::span<u64> starts, std::span<u64> steps) {
  std::iota(starts.begin(), starts.end(), 1);
  std::ranges::copy(in_u64.steps(device, positive_up_to(starts.size())), steps.begin());
  return starts[static_cast<std::size_t>(std::ranges::max_element(steps) - steps.begin())];
}

// Never inlined, or its frame would crash the fixed version too.
[[gnu::noinline]] u64 on_the_stack(Device& device) {
  // faulty: stack-array
  u64 starts[host_array_size];
  u64 steps[host_array_size];
  return longest_chain(device, starts, steps);
  // end
}

u64 on_the_heap(Device& device) {
  // fixed: stack-array
  std::vector<u64> starts(host_array_size);
  std::vector<u64> steps(host_array_size);
  return longest_chain(device, starts, steps);
  // end
}

}  // namespace

std::string printed(Version version, unsigned long long value) {
  char text[32];
  if (version == Version::faulty) {
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wformat"
    // faulty: print-format
    std::snprintf(text, sizeof text, "%i", value);
    // end
#pragma GCC diagnostic pop
  } else {
    // fixed: print-format
    std::snprintf(text, sizeof text, "%llu", value);
    // end
  }
  return text;
}

Readings stack_trial(Device& device, Version version) {
  const u64 answer = version == Version::faulty ? on_the_stack(device) : on_the_heap(device);
  return {{"answer", std::to_string(answer)}};
}

}  // namespace euler::pitfalls
