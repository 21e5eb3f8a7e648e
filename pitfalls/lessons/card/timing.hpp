// Ways to launch and to time a search for the longest Collatz chain among the starts 1 to `count`.
// Every search here needs count < 2^32.
#pragma once

#include "euler/pitfalls/lesson.hpp"

namespace euler::pitfalls {

struct Timed {
  u64 answer = 0;
  double seconds = 0;
};

// By a host clock; the faulty version does not wait for the kernel.
Timed by_host_clock(Device& device, Version version, u64 count);

// The faulty version again, under cudaDeviceScheduleBlockingSync.
Timed by_host_clock_when_blocking(Device& device, u64 count);

// The kernel alone.
Timed by_events(Device& device, u64 count, unsigned block_size);

unsigned chosen_block_size(Version version);

// What the occupancy API suggests when it is given no upper bound.
unsigned unbounded_block_size();

// From nothing to the answer on the host.
Timed with_transfers(Device& device, Version version, u64 count);

// The same function on the CPU and on the card.
struct Race {
  Timed cpu;
  Timed gpu;
};
Race race(const Lab& lab, Version version, u64 count);

}  // namespace euler::pitfalls
