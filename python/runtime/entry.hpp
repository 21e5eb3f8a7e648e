// EULER_ENTRY makes the function that the engine calls: a kernel, or a loop for a CPU thread.
#pragma once

#ifdef __CUDACC_RTC__

#if __CUDA_ARCH__ >= 700
#define EULER_IN_PLACE __grid_constant__
#else
#define EULER_IN_PLACE
#endif

// With the bounds of fold_kernel in engines/plain/definition.hpp, for the same reason.
#define EULER_ENTRY(Translated)                                                            \
  extern "C" __global__ void __launch_bounds__(fold_block_size, is_wide ? 2 : 4)           \
      euler_fold(const EULER_IN_PLACE Context context, const EULER_IN_PLACE FoldJob job) { \
    fold_in_block<Int, Translated::Cursor>(Definition<Translated>{&context}, job);         \
  }

#else

#define EULER_ENTRY(Translated)                                                                 \
  extern "C" [[gnu::visibility("default")]] void euler_fold(const Context& context,             \
                                                            const FoldJob& job, Range strips) { \
    while (!strips.empty() && !is_stopped(context))                                             \
      fold_on_thread<Int, Translated::Cursor>(Definition<Translated>{&context}, job,            \
                                              strips.take(1));                                  \
  }

#endif
