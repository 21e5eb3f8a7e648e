#include "euler/cpu_ref/p058.hpp"

#include <numeric>

#include "euler/common/primes.hpp"
#include "euler/host/threads.hpp"
#include "euler/model/auditor.hpp"

namespace euler::cpu_ref {
namespace {

std::vector<u64> prime_corners_of(Range rings, int threads) {
  std::vector<u64> counts(rings.size());
  parallel_for(threads, rings.size(),
               [&](u64 i) { counts[i] = to_u64(prime_corners(rings.begin + i)); });
  return counts;
}

}  // namespace

// A ring ends on the square of its side, and each corner lies one side less one before the next.
BigInt prime_corners(u64 ring) {
  const BigInt side = 2 * BigInt(ring) + 1;
  u64 primes = 0;
  for (int back = 0; back < 4; ++back) primes += is_prime(side * side - back * (side - 1)) ? 1 : 0;
  return primes;
}

BigInt side_if_sparse(u64 ring, u64 primes, u64 limit) {
  const BigInt side = 2 * ring + 1;
  return BigInt(primes) * limit < 2 * side - 1 ? side : 0;
}

void audit_spiral(u64 limit, const BigInt& side, const std::function<u64(Range rings)>& count,
                  int threads, Coverage& coverage) {
  require(side >= 3 && side % 2 == 1, "the reference knows no ring with the side ", side);
  const Range all = positive_up_to(to_u64(side / 2));
  const Range outer = all.last(1 << 14);
  const Range inner{all.begin, outer.begin};

  // Each stretch is wide enough for the sieve, and lies a quarter as far out as the one before.
  for (u64 end = inner.end; end > inner.begin; end /= 4) {
    const Range stretch = Range{inner.begin, end}.last(1 << 13);
    const std::vector<u64> counts = prime_corners_of(stretch, threads);
    require(count(stretch) == std::reduce(counts.begin(), counts.end()),
            "the solver and the reference count other primes in the rings ", stretch);
    coverage["rings whose primes the reference counted too"] += stretch.size();
  }

  u64 primes = count(inner);
  u64 ring = outer.begin;
  for (const u64 more : prime_corners_of(outer, threads)) {
    const bool is_sparse = side_if_sparse(ring, primes += more, limit) != 0;
    require(is_sparse == (ring + 1 == all.end), "the solver has the side ", side,
            ", but the reference finds that the share at ", 2 * ring + 1,
            is_sparse ? " is low enough" : " is too high");
    ++ring;
  }
  coverage["outermost rings held to the share by the reference, after a second count"] +=
      outer.size();
}

}  // namespace euler::cpu_ref
