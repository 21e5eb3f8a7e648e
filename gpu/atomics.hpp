// Atomic updates that mean the same in a kernel and on CPU threads. Each returns the old value.
#pragma once

#include "euler/common/integers.hpp"

namespace euler {

namespace detail {

// CUDA spells its 64-bit atomics with `unsigned long long`, which is not the type of u64.
template <OneOf<u32, u64> T>
EULER_HD auto* as_cuda_word(T* target) {
  return reinterpret_cast<Either<sizeof(T) == 8, unsigned long long, unsigned>*>(target);
}

}  // namespace detail

template <OneOf<u32, u64> T>
EULER_HD T atomic_add(T* target, Same<T> amount) {
#ifdef __CUDA_ARCH__
  return atomicAdd(detail::as_cuda_word(target), amount);
#else
  return __atomic_fetch_add(target, amount, __ATOMIC_RELAXED);
#endif
}

template <OneOf<u32, u64> T>
EULER_HD T atomic_or(T* target, Same<T> bits) {
#ifdef __CUDA_ARCH__
  return atomicOr(detail::as_cuda_word(target), bits);
#else
  return __atomic_fetch_or(target, bits, __ATOMIC_RELAXED);
#endif
}

// Stores `value` if the word is still `expected`.
EULER_HD inline u32 atomic_replace(u32* target, u32 expected, u32 value) {
#ifdef __CUDA_ARCH__
  return atomicCAS(target, expected, value);
#else
  __atomic_compare_exchange_n(target, &expected, value, false, __ATOMIC_RELAXED, __ATOMIC_RELAXED);
  return expected;
#endif
}

// For a word that other threads may be changing, where an old value will do.
template <OneOf<u32, u64> T>
EULER_HD T load_any(const T* source) {
#ifdef __CUDA_ARCH__
  return *static_cast<const volatile T*>(source);
#else
  return __atomic_load_n(source, __ATOMIC_RELAXED);
#endif
}

// For threads that each have something to offer, of which any one will do.
EULER_HD inline void store_any(u64* target, u64 value) {
#ifdef __CUDA_ARCH__
  *static_cast<volatile u64*>(target) = value;
#else
  __atomic_store_n(target, value, __ATOMIC_RELAXED);
#endif
}

// As atomic_add, for a counter that a whole launch adds to. The threads of a warp that arrive
// together make one update between them, since one address takes only about 10^9 a second. Domain:
// amount < 2^Bits.
template <u32 Bits>
EULER_HD u64 add_together(u64* counter, u32 amount) {
#ifdef __CUDA_ARCH__
  const u32 present = __activemask();
  const u32 lower = (1U << threadIdx.x % 32) - 1;
  u32 before = 0;
  u32 all = 0;
  for (u32 bit = 0; bit < Bits; ++bit) {
    const u32 with_bit = __ballot_sync(present, amount >> bit & 1);
    before += count_ones(with_bit & lower) << bit;
    all += count_ones(with_bit) << bit;
  }
  const u64 old = (present & lower) == 0 ? atomic_add(counter, all) : 0;
  return __shfl_sync(present, old, trailing_zeros(present)) + before;
#else
  return atomic_add(counter, amount);
#endif
}

// The kernel's end of a List. Past the capacity it only counts, so the host sees what was missed.
template <class T>
struct Appender {
  T* items;
  u64* count;
  u64 capacity;

  EULER_HD void push(const T& item) const {
    if (const u64 place = atomic_add(count, 1); place < capacity) items[place] = item;
  }
};

}  // namespace euler
