#include "euler/engines/sieve/buckets.hpp"
#include "euler/gpu/atomics.hpp"
#include "euler/gpu/launch.hpp"

namespace euler {

// A thread takes one prime through a span of segments. On a card its neighbours take other spans,
// and on a CPU other primes, so that few threads meet at one count.
void Buckets::fill(Device& device, u32 prime_count, Range numbers) const {
  const Buckets all = *this;
  const bool on_gpu = device.is_gpu();
  const u32 span = size * (on_gpu ? 128 : 16);
  const auto end = static_cast<u32>(numbers.size());
  const auto spans = static_cast<u32>(ceil_div(end, span));
  for_each(device, "empty buckets", ceil_div(end, size), [=] EULER_HD(u64 i) { *all.of(i) = 0; });
  for_each(device, "fill buckets", u64{spans} * prime_count, [=] EULER_HD(u64 index) {
    const auto i = static_cast<u32>(index);
    const u32 place = on_gpu ? i / spans : i % prime_count;
    const u32 begin = span * (on_gpu ? i % spans : i / prime_count);
    const SievingPrime& prime = all.primes[place];
    for (u32 k = begin + prime.gap_to_multiple(numbers.begin + begin); k < min(end, begin + span);
         k += prime.prime) {
      u32* bucket = all.of(k / all.size);
      if (const u32 taken = atomic_add(bucket, 1U); taken < all.size) bucket[taken + 1] = place;
    }
  });
}

}  // namespace euler
