// Atomic updates that mean the same in a kernel and on CPU threads. Each returns the old value.
#pragma once

#include <atomic>
#include <concepts>
#include <type_traits>

#include "euler/common/integers.hpp"

namespace euler {

template <class T>
concept AtomicWord = std::same_as<T, u32> || std::same_as<T, u64>;

namespace detail {

// CUDA spells its 64-bit atomics with `unsigned long long`, which is not the type of u64.
template <AtomicWord T>
EULER_HD auto* as_cuda_word(T* target) {
  return reinterpret_cast<std::conditional_t<sizeof(T) == 8, unsigned long long, unsigned>*>(
      target);
}

}  // namespace detail

template <AtomicWord T>
EULER_HD T atomic_add(T* target, std::type_identity_t<T> amount) {
#ifdef __CUDA_ARCH__
  return atomicAdd(detail::as_cuda_word(target), amount);
#else
  return std::atomic_ref(*target).fetch_add(amount, std::memory_order_relaxed);
#endif
}

template <AtomicWord T>
EULER_HD T atomic_or(T* target, std::type_identity_t<T> bits) {
#ifdef __CUDA_ARCH__
  return atomicOr(detail::as_cuda_word(target), bits);
#else
  return std::atomic_ref(*target).fetch_or(bits, std::memory_order_relaxed);
#endif
}

}  // namespace euler
