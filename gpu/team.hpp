// Work that a team of threads does together in fast memory. Include this from .cu files only.
//
// On a GPU a team is a block, and its memory is shared memory. On the CPU it is one thread, and
// its memory stays in that core's cache. The same code runs on both:
//
//   for (u32 i = team.rank(); i < count; i += team.size()) ...;
//   team.sync();
#pragma once

#include <vector>

#include "euler/gpu/atomics.hpp"
#include "euler/gpu/launch.hpp"

namespace euler {

class Team {
 public:
  EULER_HD explicit Team(void* memory) : memory_(memory) {}

  // Uninitialised, and aligned to 16 bytes.
  template <class T>
  EULER_HD T* memory() const {
    return static_cast<T*>(memory_);
  }

#ifdef __CUDA_ARCH__
  EULER_HD static u32 rank() { return threadIdx.x; }
  EULER_HD static u32 size() { return blockDim.x; }
  EULER_HD static void sync() { __syncthreads(); }
  // Updates of the team's own memory. A team of one needs no atomics.
  EULER_HD static u32 add(u32* word, u32 amount) { return atomic_add(word, amount); }
  EULER_HD static u32 set_bits(u32* word, u32 bits) { return atomic_or(word, bits); }
#else
  EULER_HD static u32 rank() { return 0; }
  EULER_HD static u32 size() { return 1; }
  EULER_HD static void sync() {}
  EULER_HD static u32 add(u32* word, u32 amount) { return (*word += amount) - amount; }
  EULER_HD static u32 set_bits(u32* word, u32 bits) {
    const u32 old = *word;
    *word = old | bits;
    return old;
  }
#endif

 private:
  void* memory_;
};

// The most memory that a team should ask for. On a GPU, 4 KiB stay free for block_sum() and the
// like.
inline u64 most_team_memory(const Device& device) {
  return device.is_gpu() ? device.card().info().shared_memory_per_block - 4096 : u64{256} << 10;
}

#ifdef __CUDACC__
namespace detail {

template <class Function>
__global__ void team_kernel(Function function) {
  extern __shared__ uint4 team_memory[];
  function(Team(team_memory), blockIdx.x);
}

}  // namespace detail
#endif

// Calls function(team, i) for each i < teams. On a GPU a team is whole warps. Domain: teams < 2^31.
template <class Function>
void for_each_team(Device& device, const char* name, u64 teams, u64 memory_bytes,
                   const Function& function, [[maybe_unused]] int most_threads = 1024) {
  if (teams == 0) return;
#ifdef __CUDACC__
  if (device.is_gpu()) {
    const auto kernel = detail::team_kernel<Function>;
    const unsigned threads = full_shape(device, kernel, memory_bytes, most_threads).threads;
    launch(device, name, kernel, {static_cast<unsigned>(teams), threads}, memory_bytes, function);
    return;
  }
#endif
  run_on_threads(device, name, teams, [&](u64 i) {
    thread_local std::vector<u128> memory;
    memory.resize(ceil_div(memory_bytes, sizeof(u128)));
    const Function local = function;
    local(Team(memory.data()), i);
  });
}

}  // namespace euler
