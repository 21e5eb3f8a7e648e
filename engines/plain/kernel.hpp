// The kernel of every search, with a thread for each strip. NVRTC can compile this file and all
// that it includes.
#pragma once

#include "euler/engines/plain/fold.hpp"
#include "euler/engines/plain/screen.hpp"

namespace euler {

// The job's windows as one of its strips sees them.
template <class Definition>
EULER_HD Windows windows_for(const FoldJob& job, u64 strip) {
  Windows windows = job.windows;
  if (strip >= fold_block_size) windows.misses = nullptr;
  // The first blocks make the spot checks. They take longer, and so should not start last. A screen
  // is cheap, and no trace shows what it loses.
  constexpr u64 candidates_for_each_check = IsScreen<Definition> ? 12 : 32;
  windows.is_spot_checked =
      windows.findings != nullptr &&
      job.strips.first_of(strip) <= job.strips.count / candidates_for_each_check;
  return windows;
}

template <class Int, class Cursor, class Definition>
EULER_SHORT void run_strip(const Definition& definition, const FoldJob& job, u64 strip) {
  if constexpr (IsScreen<Definition>) {
    screen_strip<Int, Cursor>(definition, job, strip);
  } else {
    fold_strip<Int, Cursor>(definition, job, strip);
  }
}

#ifdef __CUDACC__

// Lets a kernel refer to a parameter without copying it for each thread. Older cards lack it.
#if !defined(__CUDA_ARCH__) || __CUDA_ARCH__ >= 700
#define EULER_IN_PLACE __grid_constant__
#else
#define EULER_IN_PLACE
#endif

// How many blocks must fit a multiprocessor. Rarely used paths, such as factoring a single number,
// would otherwise claim so many registers that few warps do.
template <class Int>
inline constexpr int fold_blocks_to_fit = OneOf<Int, NarrowInt, IntAt<0, BySpotCheckedSieve>> ? 4
                                          : sizeof(Int) <= sizeof(IntAt<rung_for(512)>)       ? 2
                                                                                              : 1;

// The body of a kernel with one thread for each strip, in blocks of job.block_size.
template <class Int, class Cursor, class Definition>
__device__ void fold_in_block(const Definition& definition, const FoldJob& job) {
  const u64 strip = u64{blockIdx.x} * blockDim.x + threadIdx.x;
  if (threadIdx.x == 0) windows_of_this_thread() = windows_for<Definition>(job, strip);
  __syncthreads();
  if (strip < job.strips.strip_count()) run_strip<Int, Cursor>(definition, job, strip);
}

#endif

#ifndef __CUDACC_RTC__

// The same on a CPU thread, for some of the strips.
template <class Int, class Cursor, class Definition>
void fold_on_thread(const Definition& definition, const FoldJob& shared_job, Range strips) {
  const FoldJob job = shared_job;  // a copy that stores cannot alias stays in registers
  for (u64 strip = strips.begin; strip < strips.end; ++strip) {
    windows_of_this_thread() = windows_for<Definition>(job, strip);
    try {
      run_strip<Int, Cursor>(definition, job, strip);
    } catch (const ArithmeticFault&) {
      continue;  // as a GPU thread ends
    }
  }
}

#endif

}  // namespace euler
