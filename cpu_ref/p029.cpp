#include "euler/cpu_ref/p029.hpp"

#include <algorithm>
#include <numeric>

#include "euler/host/interrupt.hpp"

namespace euler::cpu_ref {
namespace {

// The largest k for which a is a k-th power. Domain: a >= 2.
u64 degree_of(u64 a) {
  u64 degree = 0;
  for (const PrimePower& power : Textbook::factor(a))
    degree = std::gcd(degree, u64{power.exponent});
  return degree;
}

// How many a >= 2 have a^k <= limit.
u64 bases_up_to(u64 limit, u64 k) {
  u64 largest = 0;
  for (u64 bit = u64{1} << 63; bit > 0; bit /= 2) {
    u128 power = 1;
    for (u64 i = 0; i < k && power <= limit; ++i) power *= largest + bit;
    if (power <= limit) largest += bit;
  }
  return max<u64>(largest, 1) - 1;
}

// How many different j b > 1 there are with j <= k and b <= limit. Those in the stretch from
// (j - 1) limit to j limit are the multiples of j to k. Each least common multiple of some of these
// has a weight, such that the weights of a multiple's divisors add up to 1.
BigInt products_of(u64 k, u64 limit) {
  using Weighted = std::pair<u128, i64>;
  std::vector<Weighted> weights;
  BigInt count = -1;
  for (u64 j = k; j >= 1; --j) {
    stop_if_interrupted();
    const u128 end = u128{j} * limit;
    std::vector<Weighted> terms{{j, 1}};
    for (const auto& [multiple, weight] : weights) {
      const u128 common = multiple * (j / std::gcd(low_half(multiple % j), j));
      if (common != multiple && multiple <= end) terms.emplace_back(multiple, weight);
      if (common != multiple && common <= end) terms.emplace_back(common, -weight);
    }
    std::ranges::sort(terms, {}, &Weighted::first);
    weights.clear();
    for (const auto& [multiple, weight] : terms) {
      if (weights.empty() || weights.back().first != multiple) weights.emplace_back(multiple, 0);
      weights.back().second += weight;
      if (weights.back().second == 0) weights.pop_back();
    }
    for (const auto& [multiple, weight] : weights)
      count += BigInt(end / multiple - (end - limit) / multiple) * weight;
  }
  return count;
}

}  // namespace

// With a = r^k, it strikes out each power of r^1 to r^(k - 1) that is one of a too.
Outcome new_powers_outcome(const Candidate& a, u64 limit) {
  if (a.n() < 2) return {0, 0};
  const u64 k = degree_of(a.n());
  std::vector<bool> is_old(k == 1 ? 0 : limit + 1);
  for (u64 j = 1; j < k; ++j) {
    for (u64 exponent = 2 * j; exponent <= limit * j; exponent += j) {
      if (exponent % k == 0 && exponent >= 2 * k) is_old[exponent / k] = true;
    }
  }
  const u64 count = limit - 1 - std::count(is_old.begin(), is_old.end(), true);
  return {count, count};
}

BigInt different_powers(u64 limit) {
  // For each k, how many r have r^k <= limit and are no power themselves.
  constexpr u64 past_all = 64;
  std::vector<u64> roots(past_all + 1);
  BigInt count;
  for (u64 k = past_all - 1; k >= 1; --k) {
    roots[k] = bases_up_to(limit, k);
    for (u64 multiple = 2 * k; multiple < past_all; multiple += k) roots[k] -= roots[multiple];
    if (roots[k] > roots[k + 1]) count += products_of(k, limit) * (roots[k] - roots[k + 1]);
  }
  return count;
}

}  // namespace euler::cpu_ref
