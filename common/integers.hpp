// Fixed-width integers, and the few operations on them that differ between host and device.
#pragma once

#include <bit>
#include <cstdint>
#include <string>

// Marks a function that runs both in kernels and on CPU threads.
#ifdef __CUDACC__
#define EULER_HD __host__ __device__
#else
#define EULER_HD
#endif

namespace euler {

using u8 = std::uint8_t;
using u16 = std::uint16_t;
using u32 = std::uint32_t;
using u64 = std::uint64_t;
using i32 = std::int32_t;
using i64 = std::int64_t;
using u128 = __uint128_t;
using i128 = __int128_t;

inline constexpr u64 max_u64 = ~u64{0};
inline constexpr u128 max_u128 = ~u128{0};

EULER_HD constexpr u64 low_half(u128 x) { return static_cast<u64>(x); }
EULER_HD constexpr u64 high_half(u128 x) { return static_cast<u64>(x >> 64); }

// The upper 64 bits of a * b.
EULER_HD inline u64 mul_high(u64 a, u64 b) {
#ifdef __CUDA_ARCH__
  return __umul64hi(a, b);
#else
  return high_half(u128{a} * b);
#endif
}

// Domain: x != 0.
EULER_HD inline int trailing_zeros(u64 x) {
#ifdef __CUDA_ARCH__
  return __ffsll(static_cast<long long>(x)) - 1;
#else
  return std::countr_zero(x);
#endif
}

// The number of binary digits of x; 0 for 0.
EULER_HD inline int bit_length(u64 x) {
#ifdef __CUDA_ARCH__
  return 64 - __clzll(static_cast<long long>(x));
#else
  return 64 - std::countl_zero(x);
#endif
}

EULER_HD inline int count_ones(u64 x) {
#ifdef __CUDA_ARCH__
  return __popcll(x);
#else
  return std::popcount(x);
#endif
}

// a / b rounded up, without the overflow of (a + b - 1) / b. Domain: b != 0.
EULER_HD constexpr u64 ceil_div(u64 a, u64 b) { return a / b + (a % b == 0 ? 0 : 1); }

std::string to_string(u128 value);

}  // namespace euler
