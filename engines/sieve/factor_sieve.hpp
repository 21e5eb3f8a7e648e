// A multiplicative function of every number in a segment, computed in a team's own memory.
// Include this from .cu files only.
//
// Each number has two cells: the part of it not yet factored, and the function of the other part.
// Every prime up to the square root visits its multiples and moves its power from the one to the
// other. What is left in the end is 1 or a prime.
#pragma once

#include "euler/common/multiplicative.hpp"
#include "euler/common/roots.hpp"
#include "euler/engines/sieve/buckets.hpp"
#include "euler/engines/sieve/segment.hpp"

namespace euler {

// Multiplies two words of the team's memory, modulo 2^64. No card has an atomic product. So a
// thread takes a word out, leaving 1, and puts the product back. If it then gets something other
// than 1 in return, another thread has left a factor there meanwhile, and that is multiplied in
// next. The two words go together so that their waits overlap.
EULER_HD inline void team_multiply(u64* word, u64 factor, u64* other_word, u64 other_factor) {
#ifdef __CUDA_ARCH__
  const auto exchange = [](u64* target, u64 value) -> u64 {
    return atomicExch(detail::as_cuda_word(target), value);
  };
  do {
    const u64 taken = exchange(word, 1);
    const u64 other_taken = exchange(other_word, 1);
    factor = exchange(word, taken * factor);
    other_factor = exchange(other_word, other_taken * other_factor);
  } while (factor != 1 || other_factor != 1);
#else
  *word *= factor;
  *other_word *= other_factor;
#endif
}

// Every thread of the team constructs one, and may then read any value.
template <class Function>
class FactorSieve {
 public:
  static constexpr u64 cell_bytes = 2 * sizeof(u64);

  // Domain: numbers.begin >= 1, and `primes` reaches the square root of the last number. Or else
  // the later ones that divide any number are `listed`, by their places after `primes`.
  EULER_HD FactorSieve(Team team, PrimeSpan primes, Range numbers, DeviceSpan<u32> listed = {})
      : rests_(team.memory<u64>()), values_(rests_ + numbers.size()) {
    const auto size = static_cast<u32>(numbers.size());
    for (u32 i = team.rank(); i < size; i += team.size()) {
      const int twos = trailing_zeros(numbers.begin + i);
      rests_[i] = (numbers.begin + i) >> twos;
      values_[i] = Function::of_power_of_two(twos);
    }
    team.sync();
    for_each_multiple(team, primes, numbers, [&](const SievingPrime& prime, u32 i) {
      move_power(prime, numbers.begin + i, i);
    });
    for (u32 k = team.rank(); k < listed.count; k += team.size()) {
      const SievingPrime prime = primes.end()[listed.items[k]];
      const u32 i = prime.gap_to_multiple(numbers.begin);
      move_power(prime, numbers.begin + i, i);
    }
    team.sync();
  }

  // The function of the segment's i-th number.
  EULER_HD u64 operator[](u32 i) const {
    return rests_[i] == 1 ? values_[i] : values_[i] * Function::of_prime(rests_[i]);
  }

 private:
  // An exact division is a product with the inverse, so the primes may come in any order.
  EULER_HD void move_power(const SievingPrime& prime, u64 n, u32 i) const {
    u64 inverse = prime.inverse;
    u64 value = Function::of_prime(u64{prime.prime});
    for (n = prime.exact_quotient(n); prime.divides(n); n = prime.exact_quotient(n)) {
      inverse *= prime.inverse;
      value = Function::of_next_power(value, u64{prime.prime});
    }
    team_multiply(rests_ + i, inverse, values_ + i, value);
  }

  u64* rests_;
  u64* values_;
};

// Calls use(n, f(n)) for each n of the range, in any order. Domain: 1 <= n < 2^50.
template <class Function, class Use>
void for_each_sieved(Device& device, SievingPrimes& sieving_primes, Range range, const Use& use) {
  constexpr u64 cell_bytes = FactorSieve<Function>::cell_bytes;
  const u32 size = cells_per_segment(device, cell_bytes);
  const u32 all_primes = sieving_primes.up_to(isqrt(range.end)).count;
  const u32 small_primes = sieving_primes.up_to(min<u64>(size, isqrt(range.end))).count;
  const bool has_buckets = all_primes - small_primes > 3 * size && range.size() > u64{8} * size;
  u64 most = u64{1} << (range.end >> 38 == 0 ? 28 : 25);  // to keep a launch short
  Buffer<u32>& words = sieving_primes.buckets;
  if (has_buckets) {
    if (words.size() <= size)
      words.reserve(device, min<u64>(fitting_window(device, 4, 1 << 25, 1 << 20), u64{size} << 13) +
                                size + 1);
    most = min<u64>(words.size() / (size + 1), 1 << 13) * size;
  }
  while (!range.empty()) {
    const Range part = range.take(most);
    const PrimeSpan primes = sieving_primes.up_to(isqrt(part.end - 1));
    const PrimeSpan large = primes.after(small_primes);
    const Buckets buckets{large.items, has_buckets ? words.data() : nullptr, size};
    if (has_buckets) buckets.fill(device, large.count, part);
    for_each_team(device, "sieve values", ceil_div(part.size(), size), size * cell_bytes,
                  [=] EULER_HD(Team team, u64 index) {
                    const Range numbers = part.piece(index, size);
                    // About half of a bucket is used. Should one overflow, all primes are asked.
                    const u32* bucket = buckets.words == nullptr ? nullptr : buckets.of(index);
                    const bool is_listed = bucket != nullptr && *bucket <= size;
                    const FactorSieve<Function> sieve(
                        team, {primes.items, primes.count - (is_listed ? large.count : 0)}, numbers,
                        is_listed ? DeviceSpan<u32>{bucket + 1, *bucket} : DeviceSpan<u32>{});
                    for (u32 i = team.rank(); i < numbers.size(); i += team.size())
                      use(numbers.begin + i, sieve[i]);
                  });
  }
}

}  // namespace euler
