// EULER_ENTRY makes the function that the engine calls: a kernel, or a loop for a CPU thread.
#pragma once

#ifdef __CUDACC_RTC__

#define EULER_ENTRY(Translated)                                                            \
  extern "C" __global__ void __launch_bounds__(fold_block_size, fold_blocks_to_fit<Int>)   \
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
