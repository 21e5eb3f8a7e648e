// What each lesson says whatever the hardware. Its figures come from its demonstration.

#include "euler/pitfalls/lessons/demonstrations.hpp"
#include "euler/pitfalls/lessons/host_mistakes.hpp"
#include "euler/pitfalls/lessons/numbers.hpp"

#ifdef EULER_WITH_CUDA
#include "euler/pitfalls/lessons/card/memory.hpp"
#define EULER_IF_CUDA(function) (function)
#else
#define EULER_IF_CUDA(function) nullptr
#endif

namespace euler::pitfalls {

const std::vector<Lesson>& all_lessons() {
  static const std::vector<Lesson> lessons{
      {.name = "float-collatz",
       .mistake = "Collatz chains in float",
       .why = "A float keeps 24 binary digits and rounds the rest away without a word. One lost "
              "bit changes a parity, and from there on it is another chain.",
       .rule = "Count and test integers in an integer type. A float is exact only up to 2^24.",
       .demonstrate = float_collatz},
      {.name = "double-collatz",
       .mistake = "Collatz chains in double",
       .why = "A double keeps 53 binary digits, so it passes every small test and fails later.",
       .rule = "A wider float only moves the failure. Use integers, and test the largest inputs.",
       .demonstrate = double_collatz},
      {.name = "int-cast",
       .mistake = "The parity of a double, tested through int",
       .why = "The double is exact, but it does not fit an int, and C++ leaves that conversion "
              "undefined. A GPU gives the largest int, which is odd; x86 gives the least, which is "
              "even.",
       .rule = "A cast is as narrow as its type. Keep a value in one integer type throughout.",
       .demonstrate = int_cast},
      {.name = "wrap-32",
       .mistake = "Collatz chains in 32-bit integers",
       .why = "The starts fit easily, but their chains climb thousands of times higher. 3x + 1 "
              "then loses its top bits, and a signed value turns negative.",
       .rule = "Size a type for the largest value on the way. A right answer proves little: "
               "compare every value.",
       .demonstrate = wrap_32},
      {.name = "wrap-64",
       .mistake = "64-bit integers and no check",
       .why = "3x + 1 wraps modulo 2^64, and the chain goes on from a number that looks fine.",
       .rule = "Where you cannot prove a bound, test before you multiply, and redo the rare "
               "overflow in a wider type.",
       .demonstrate = wrap_64},
      {.name = "print-format",
       .mistake = "A 64-bit value printed with %i",
       .why = "printf believes the format: it reads 32 bits and takes the top one for a sign. The "
              "value was right, so no change to the kernel's types can help.",
       .rule = "Print an unsigned long long with %llu, and compile with -Wall.",
       .demonstrate = print_format},
      {.name = "float-sqrt",
       .mistake = "An integer root taken with sqrt",
       .why = "The root of k^2 - 1 is about k - 1/(2k). Once that gap is under half the spacing "
              "of the floating-point numbers there, the root is rounded up to k.",
       .rule = "A floating-point root is a guess. Correct it in integers.",
       .demonstrate = float_sqrt},
      {.name = "false-square",
       .mistake = "A square recognised by a whole sqrt",
       .why = "The root of a number beside a large square is so near an integer that it is rounded "
              "to one. Past 2^53 the number itself is rounded first.",
       .rule = "Take the root as an integer, square it, and compare integers.",
       .demonstrate = false_square},
      {.name = "merged-powers",
       .mistake = "Powers told apart by pow",
       .why = "Past 1.8e308 every power is the same infinity, and a set keeps only one. The "
              "puzzle's own limit stays below that, so the program looks right.",
       .rule = "Compare large numbers by a key that is exact, such as a root and an exponent.",
       .demonstrate = merged_powers},
      {.name = "close-fractions",
       .mistake = "Fractions compared as doubles",
       .why = "Two fractions with denominators near d may differ by only about 1/d^2. So a double "
              "with 53 bits can order denominators of only half as many.",
       .rule = "Compare fractions crosswise, in integers that hold the products.",
       .demonstrate = close_fractions},
      {.name = "float-sum",
       .mistake = "Integers summed with floating-point atomics",
       .why = "Past 2^24 the additions are rounded, and how depends on the order in which the "
              "threads arrive. Atomic means that no update is lost, not that it is exact.",
       .rule = "Sum integers in an integer type: every order then gives the same sum.",
       .demonstrate = float_sum},
      {.name = "float-speed",
       .mistake = "Floats chosen because \"GPUs are built for floats\"",
       .why = "A GPU has integer units too. What costs time is width, and the narrow types are "
              "the ones that get chains wrong.",
       .rule = "Choose the type that is right, then measure.",
       .needs = Needs::gpu,
       .demonstrate = float_speed},
      {.name = "divide-by-zero",
       .mistake = "Thread 0 divides by its index",
       .why = "Indices start at 0. A GPU does not trap on an integer division by zero: it gives "
              "some value, and every CUDA call succeeds.",
       .rule = "Guard each divisor yourself, and start candidates where the problem starts them.",
       .demonstrate = divide_by_zero,
       .trial = division_trial},
      {.name = "local-array",
       .mistake = "The remainders of 1/d marked in int seen[50]",
       .why = "A remainder can be as large as d - 1, and nothing checks an index in a kernel. A "
              "host that ignores the error then reads whatever its array held before.",
       .rule = "Size an array by its largest index, or find a method that needs none.",
       .needs = Needs::gpu,
       .demonstrate = EULER_IF_CUDA(local_array),
       .trial = EULER_IF_CUDA(local_array_trial)},
      {.name = "grid-overshoot",
       .mistake = "1024 threads for 1000 elements, and no guard",
       .why = "A grid is made of whole blocks, so the last one has spare threads. The memory "
              "just past an array is usually mapped, so their writes raise no error.",
       .rule = "Start every kernel with a test of its index. compute-sanitizer finds the rest.",
       .needs = Needs::gpu,
       .demonstrate = EULER_IF_CUDA(grid_overshoot)},
      {.name = "index-32",
       .mistake = "blockIdx.x * blockDim.x in 32 bits",
       .why = "Both factors are unsigned int, so the product wraps before it is widened. Late "
              "blocks repeat the work of early ones, and their own candidates are never tried.",
       .rule = "Widen a factor, not the product.",
       .demonstrate = index_32},
      {.name = "pitch-bytes",
       .mistake = "The pitch of cudaMallocPitch taken for a count of elements",
       .why = "The pitch is in bytes. Used as an index into floats, it goes four rows down for "
              "each one, and soon leaves the matrix.",
       .rule = "Step through rows with a char pointer, or use one flat array from cudaMalloc.",
       .needs = Needs::gpu,
       .demonstrate = EULER_IF_CUDA(pitch_bytes),
       .trial = EULER_IF_CUDA(pitch_trial)},
      {.name = "late-error",
       .mistake = "Only cudaGetLastError after a launch",
       .why = "A launch returns before the kernel has run. Its fault is reported by the next call "
              "that waits, and by every call after that, until the process ends.",
       .rule = "Check the launch, then check a synchronize. Suspect the kernel before the call "
               "that failed.",
       .needs = Needs::gpu,
       .demonstrate = EULER_IF_CUDA(late_error),
       .trial = EULER_IF_CUDA(late_error_trial)},
      {.name = "unsynced-timer",
       .mistake = "A host clock around a launch",
       .why = "A launch only queues the kernel, so the clock measures the queueing. "
              "cudaDeviceScheduleBlockingSync decides how the host waits, not whether it does.",
       .rule = "Synchronize before you stop the clock, or time the kernel with events.",
       .needs = Needs::gpu,
       .demonstrate = EULER_IF_CUDA(unsynced_timer)},
      {.name = "stack-array",
       .mistake = "Two million 64-bit values in local arrays on the host",
       .why = "Local arrays live on the stack, which is usually 8 MiB. The crash comes with the "
              "change to 64-bit values, so the kernel gets the blame, but it has not even started.",
       .rule = "Put large host arrays in a std::vector.",
       .demonstrate = stack_array,
       .trial = stack_trial},
      {.name = "block-size",
       .mistake = "1000 threads a block",
       .why =
           "Threads run in warps of 32, so a block of 1000 pays for 1024. A large block can also "
           "hold its place on a multiprocessor until its slowest thread ends.",
       .rule = "Use a multiple of 32. Start from 256, or ask the occupancy API, and measure.",
       .needs = Needs::gpu,
       .demonstrate = EULER_IF_CUDA(block_size)},
      {.name = "transfer-bound",
       .mistake = "Arrays copied in and out, and the maximum taken on the host",
       .why = "The bus to the card is far slower than the card. The input is only the thread's "
              "index, and of the output only one number is wanted.",
       .rule = "Make the inputs on the device, reduce on the device, and copy back the answer.",
       .needs = Needs::gpu,
       .demonstrate = EULER_IF_CUDA(transfer_bound)},
      {.name = "unfair-speedup",
       .mistake = "The GPU against one CPU core, with the set-up left out",
       .why = "The CPU has more cores than one, and a program pays for its CUDA context before "
              "its first kernel. For a small job that can be most of the time.",
       .rule = "Compare equal work on all cores, and say what the clock included.",
       .needs = Needs::gpu,
       .demonstrate = EULER_IF_CUDA(unfair_speedup)},
  };
  return lessons;
}

}  // namespace euler::pitfalls
