// Adds up a function of an index on a device. Include this from .cu files only.
#pragma once

#include <numeric>
#include <vector>

#include "euler/gpu/buffer.hpp"
#include "euler/gpu/launch.hpp"

#ifdef __CUDACC__
#include <cub/warp/warp_reduce.cuh>
#endif

namespace euler {

#ifdef __CUDACC__

namespace detail {

struct Add {
  template <class T>
  __device__ T operator()(const T& a, const T& b) const {
    return a + b;
  }
};

}  // namespace detail

// The sum over a block of whole warps, valid in thread 0. Every thread must call it. CUB's
// BlockReduce wants the block size at compile time, and ours comes from the occupancy API.
template <class T>
__device__ T block_sum(const T& mine) {
  using WarpReduce = cub::WarpReduce<T>;
  __shared__ typename WarpReduce::TempStorage scratch[warp_size];
  __shared__ cub::Uninitialized<T[warp_size]> warp_sums;
  const unsigned warp = threadIdx.x / warp_size;
  T sum = WarpReduce(scratch[warp]).Reduce(mine, detail::Add{});
  if (threadIdx.x % warp_size == 0) warp_sums.Alias()[warp] = sum;
  __syncthreads();
  if (warp == 0) {
    const T part = threadIdx.x < blockDim.x / warp_size ? warp_sums.Alias()[threadIdx.x] : T{};
    sum = WarpReduce(scratch[0]).Reduce(part, detail::Add{});
  }
  __syncthreads();  // so that the next call may reuse the shared memory
  return sum;
}

namespace detail {

template <class T, class Function>
__global__ void reduce_kernel(u64 count, Function function, T* block_sums) {
  T sum{};
  for (u64 i = thread_index(); i < count; i += grid_size()) sum = sum + function(i);
  sum = block_sum(sum);
  if (threadIdx.x == 0) block_sums[blockIdx.x] = sum;
}

}  // namespace detail

#endif

// function(0) + ... + function(count - 1), in any order. T{} must be the zero of T's operator+,
// which may as well take a maximum or merge a struct. The function must not call fail() on a GPU.
// Domain: count <= 2^63.
template <class Function, class T = std::invoke_result_t<Function, u64>>
T reduce(Device& device, const char* name, u64 count, const Function& function) {
  if (count == 0) return T{};
  std::vector<T> sums;
  if (device.is_gpu()) {
#ifdef __CUDACC__
    const auto kernel = detail::reduce_kernel<T, Function>;
    gpu::LaunchShape shape = full_shape(device, kernel);
    shape.blocks =
        static_cast<unsigned>(std::min<u64>(shape.blocks, ceil_div(count, shape.threads)));
    sums.resize(shape.blocks);
    auto* block_sums = static_cast<T*>(device.scratch(sums.size() * sizeof(T)));
    launch(device, name, kernel, shape, 0, count, function, block_sums);
    device.copy(sums.data(), block_sums, sums.size() * sizeof(T));
#endif
  } else {
    const u64 size = piece_size(device, count);
    sums.resize(ceil_div(count, size));
    run_on_threads(device, name, sums.size(), [&](u64 piece) {
      const Function local = function;
      const Range indices = Range{piece * size, count}.first(size);
      T sum{};
      for (u64 i = indices.begin; i < indices.end; ++i) sum = sum + local(i);
      sums[piece] = sum;
    });
  }
  return std::accumulate(sums.begin(), sums.end(), T{});
}

}  // namespace euler
