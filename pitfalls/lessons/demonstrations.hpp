// Each of these runs one lesson's faulty and fixed code, and words the results.
#pragma once

#include "euler/pitfalls/lesson.hpp"

namespace euler::pitfalls {

// chain_lessons.cpp
Finding float_collatz(const Lab& lab);
Finding double_collatz(const Lab& lab);
Finding int_cast(const Lab& lab);
Finding wrap_32(const Lab& lab);
Finding wrap_64(const Lab& lab);
Finding float_speed(const Lab& lab);

// number_lessons.cpp
Finding print_format(const Lab& lab);
Finding float_sqrt(const Lab& lab);
Finding float_sum(const Lab& lab);
Finding divide_by_zero(const Lab& lab);
Finding index_32(const Lab& lab);
Finding stack_array(const Lab& lab);

// float_lessons.cpp
Finding false_square(const Lab& lab);
Finding merged_powers(const Lab& lab);
Finding close_fractions(const Lab& lab);

// card/memory_lessons.cpp, built only with nvcc
Finding local_array(const Lab& lab);
Finding grid_overshoot(const Lab& lab);
Finding pitch_bytes(const Lab& lab);
Finding late_error(const Lab& lab);

// card/timing_lessons.cpp, built only with nvcc
Finding unsynced_timer(const Lab& lab);
Finding block_size(const Lab& lab);
Finding transfer_bound(const Lab& lab);
Finding unfair_speedup(const Lab& lab);

}  // namespace euler::pitfalls
