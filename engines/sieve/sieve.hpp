// Sieves that fill tables in a device's memory. A solver that wants to look at values without
// storing them builds on factor_sieve.hpp.
#pragma once

#include "euler/engines/sieve/windows.hpp"
#include "euler/gpu/buffer.hpp"

namespace euler {

// Some items in device memory.
template <class T>
struct DeviceSpan {
  const T* items = nullptr;
  u32 count = 0;

  EULER_HD const T* begin() const { return items; }
  EULER_HD const T* end() const { return items + count; }

  // All but the first `skipped`.
  EULER_HD DeviceSpan after(u32 skipped) const {
    return {items + min(skipped, count), count - min(skipped, count)};
  }
};

// Consecutive odd primes.
using PrimeSpan = DeviceSpan<SievingPrime>;

// How many numbers a window should have: what fits a quarter of the free memory, at most. A card
// wants large windows, to hide its launches; CPU threads want theirs to stay in the cache.
inline u64 fitting_window(const Device& device, u64 bytes_per_number, u64 on_gpu, u64 per_thread) {
  const u64 useful = device.is_gpu() ? on_gpu : per_thread * device.threads();
  return min(clamp<u64>(device.free_memory() / 4 / bytes_per_number, 8192, useful),
             device.handicap.window);
}

// Sieving stops at this prime, which completes the numbers below 2^50. The table then has 50 MB.
inline constexpr u64 largest_sieving_bound = u64{1} << 25;

// The first odd primes, in a table that grows on demand.
class SievingPrimes {
 public:
  explicit SievingPrimes(Device& device) : device_(&device) {}

  // Valid until a call with a larger bound. Domain: bound <= largest_sieving_bound.
  PrimeSpan up_to(u64 bound);

  Buffer<u32> buckets;  // working memory for factor_sieve.hpp

 private:
  Device* device_;
  u64 covered_ = 2;
  std::vector<u64> primes_;
  Buffer<SievingPrime> table_;
};

// Finds the primes of one window after another, in the same memory: a byte for every eight numbers,
// and the list. Each call ends the life of what the last window gave.
class PrimeSieve {
 public:
  explicit PrimeSieve(Device& device) : device_(&device), sieving_primes_(device) {}

  // Any 64-bit range. Domain: numbers.size() <= 2^35.
  PrimeWindow sieve(Range numbers);

  // The window's primes, ascending. Any memory after them is spare.
  Buffer<u64>& list();

  // How many of those are below n. Domain: list() was called, and n is in the window or its end.
  u64 count_below(u64 n) const;

 private:
  Device* device_;
  SievingPrimes sieving_primes_;
  Range numbers_;
  u64 words_ = 0;
  Buffer<u32> bits_;
  Buffer<u32> places_;  // how many primes each word holds; after list(), how many precede it
  Buffer<u64> list_;
};

// The primes of any 64-bit range, ascending. Domain: range.size() <= 2^35.
Buffer<u64> primes_on_device(Device& device, Range range);
std::vector<u64> primes_in(Device& device, Range range);

// A search gets tables of functions only for the numbers below this.
inline constexpr u64 factor_sieve_end = u64{1} << 44;

// The functions of multiplicative.hpp in one window after another: eight bytes for each number and
// function.
class FunctionTables {
 public:
  explicit FunctionTables(Device& device) : device_(&device), sieving_primes_(device) {}

  // Domain: 1 <= numbers.begin, and numbers.end <= factor_sieve_end.
  ValueWindow sieve(u32 table, Range numbers);

 private:
  Device* device_;
  SievingPrimes sieving_primes_;
  Array<Buffer<u64>, function_tables> values_;
};

}  // namespace euler
