// Sums across a team. Every thread of the team must call them. Include this from .cu files only.
#pragma once

#include "euler/gpu/reduce.hpp"
#include "euler/gpu/team.hpp"

#ifdef __CUDACC__
#include <cub/warp/warp_scan.cuh>
#endif

namespace euler {

// The sum of all threads' values, valid at rank 0.
template <class T>
EULER_HD T team_sum(const T& mine) {
#ifdef __CUDA_ARCH__
  return block_sum(mine);
#else
  return mine;
#endif
}

// The sum of the values of all lower ranks. The team must sync between two calls.
EULER_HD inline u64 sum_of_lower_ranks([[maybe_unused]] u64 mine) {
  u64 lower = 0;
#ifdef __CUDA_ARCH__
  using WarpScan = cub::WarpScan<u64>;
  __shared__ WarpScan::TempStorage scratch[warp_size];
  __shared__ u64 warp_sums[warp_size];
  const unsigned warp = threadIdx.x / warp_size;
  WarpScan(scratch[warp]).ExclusiveSum(mine, lower);
  if (threadIdx.x % warp_size == warp_size - 1) warp_sums[warp] = lower + mine;
  __syncthreads();
  for (unsigned earlier = 0; earlier < warp; ++earlier) lower += warp_sums[earlier];
#endif
  return lower;
}

}  // namespace euler
