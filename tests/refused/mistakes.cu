// Each macro plants a mistake that must not compile. With none, the search is sound.
#include "euler/search.hpp"

struct Definition {
#ifdef VALUE_NOT_GENERIC
  EULER_HD static euler::u64 value(euler::u64 n) { return n * n; }
#else
  template <class Int>
  EULER_HD static auto value(Int n) {
#if defined(FLOAT_OPERAND)
    return n * 0.5;
#elif defined(FLOAT_ARGUMENT)
    return euler::pow_mod(2, n, 1e9 + 7);
#elif defined(FLOAT_RESULT)
    return n > 1 ? 0.5 : 1.0;
#else
    return n / 2;
#endif
  }
#endif

#ifdef MALFORMED_SCORE
  template <class Int>
  EULER_HD static bool score(Int value) {
    return value == 1;
  }
#endif
};

euler::Problem problem() { return euler::search_problem<Definition>({}); }
