#include "euler/cpu_ref/sums/terms.hpp"

#include <cmath>
#include <numeric>
#include <set>
#include <utility>

#include "euler/cpu_ref/sieve.hpp"
#include "euler/host/threads.hpp"
#include "euler/model/digest.hpp"

namespace euler::cpu_ref {
namespace {

constexpr u64 small_primorial = u64{2} * 3 * 5 * 7 * 11 * 13;

u64 floor_root(u128 n) {
  auto root = static_cast<u64>(std::sqrt(static_cast<long double>(n)));
  while (u128{root} * root > n) --root;
  while (u128{root + 1} * (root + 1) <= n) ++root;
  return root;
}

u64 last_small_divisor(u128 v, bool is_late) { return floor_root(v) * (is_late ? 6 : 5) / 4; }

u128 triangle(u128 v) { return v % 2 == 0 ? v / 2 * (v + 1) : (v + 1) / 2 * v; }

u64 at_most(u64 most, u128 n) { return n < most ? static_cast<u64>(n) : most; }

// The sum of task(i) over i < count.
u128 parallel_sum(int threads, u64 count, const std::function<u128(u64)>& task) {
  std::vector<u128> sums(count);
  parallel_for(threads, count, [&](u64 i) { sums[i] = task(i); });
  return std::accumulate(sums.begin(), sums.end(), u128{0});
}

// The weight of the numbers up to v that none of the first `count` primes divides.
u128 legendre(u128 v, u32 count, bool by_value) {
  if (count == 0) return by_value ? triangle(v) : v;
  const u64 p = Array<u64, 6>{2, 3, 5, 7, 11, 13}[count - 1];
  return legendre(v, count - 1, by_value) -
         legendre(v / p, count - 1, by_value) * (by_value ? p : 1);
}

// Weights that can be taken out, and summed from the start: Fenwick's tree.
class RunningWeights {
 public:
  explicit RunningWeights(std::vector<u64> weights)
      : weights_(std::move(weights)), tree_(weights_) {
    for (u64 i = 0; i < tree_.size(); ++i) {
      if ((i | (i + 1)) < tree_.size()) tree_[i | (i + 1)] += tree_[i];
    }
  }

  void take_out(u64 i) {
    const u64 weight = std::exchange(weights_[i], 0);
    for (; weight != 0 && i < tree_.size(); i |= i + 1) tree_[i] -= weight;
  }

  u64 of_first(u64 count) const {
    u64 sum = 0;
    for (; count > 0; count &= count - 1) sum += tree_[count - 1];
    return sum;
  }

 private:
  std::vector<u64> weights_;
  std::vector<u64> tree_;
};

std::vector<i64> summands(bool of_totients, Range window) {
  if (!of_totients) return moebius_values(window);
  const std::vector<u64> phis = totients(window);
  return {phis.begin(), phis.end()};
}

}  // namespace

int PrimeTerms::mu_beyond(u64 p, u64 m) const {
  if (m == 1) return 1;
  const i64 entry = table->signed_least(m);
  const auto least = static_cast<u64>(std::abs(entry));
  // A composite's other primes are at most z / 17, which is less than y.
  return least <= p || least > y ? 0 : entry > 0 ? 1 : -1;
}

u64 PrimeTerms::digest_of_tables() const {
  std::vector<bool> is_coprime(small_primorial);
  u64 digest = table->digest_up_to(std::max(floor_root(x), y));
  u64 weight = 0;
  for (u64 m = 1; m < small_primorial; m += 2) {
    is_coprime[m] = std::gcd(m, small_primorial) == 1;
    digest += Digest::of(m, weight += is_coprime[m] ? table->weigh(m) : 0).hash;
  }
  const auto of_block = [&](u64 block) {
    const Range numbers = Range{0, z + 1}.piece(block, PrimeTable::block_size);
    u64 primes = table->count_before_block(block);
    auto cofactors = static_cast<u64>(legendre(numbers.begin, 6, false));
    u64 hash = 0;
    for (u64 m = numbers.begin + 1; m < numbers.end; m += 2) {
      if (m <= y && table->is_prime(m))
        hash += Digest::of(primes++, u128{max_u64 / m} << 64 | m).hash;
      if (!is_coprime[m % small_primorial]) continue;
      const i64 entry = m == 1 ? 0x7fff'ffff : mu_beyond(0, m) * std::abs(table->signed_least(m));
      hash += Digest::of(cofactors++ << 32 | m, entry).hash;
    }
    return hash;
  };
  return digest + static_cast<u64>(parallel_sum(threads, z / PrimeTable::block_size + 1, of_block));
}

u128 PrimeTerms::ordinary_leaves(Range cofactors) const {
  u128 sum = 0;
  if (cofactors.contains(1))
    sum += u128{table->weight_up_to(at_most(y, x))} + (x < 2 ? 0 : table->weigh(2)) - 1;
  for (u64 m = cofactors.begin | 1; m < cofactors.end; m += 2)
    sum += (legendre(x / m, 6, table->weigh(2) == 2) + tag) * table->weigh(m) * mu_beyond(13, m);
  return sum;
}

// Below p^2, only 1 and the primes from p on have no prime factor below p. That also leaves no
// composite m for a p past sqrt(z).
u128 PrimeTerms::easy_leaves(u64 p) const {
  const Range cofactors = Range{z / p + 1, max_u64}
                              .intersect({at_most(z, x / p / p / p) + 1, max_u64})
                              .intersect({0, (p * p > z ? y : z) + 1});
  const u64 below_p = table->weight_up_to(p - 1);
  return parallel_sum(threads, ceil_div(cofactors.size(), 1 << 16), [&](u64 i) {
    const Range piece = cofactors.piece(i, 1 << 16);
    u128 sum = 0;
    u64 latest_v = 0;  // neighbours often share theirs
    u64 rough = 0;
    const auto add_leaf = [&](u64 m, int mu) {
      if (mu == 0) return;
      const auto v = static_cast<u64>(x / (u128{p} * m));
      if (std::exchange(latest_v, v) != v)
        rough = 1 + (v < p ? 0 : table->weight_up_to(v) - below_p);
      sum -= (u128{rough} + tag) * table->weigh(p * m) * mu;
    };
    if (p * p > z) {
      for (const u64 q : table->odd_primes_in(piece)) add_leaf(q, q > p ? -1 : 0);
    } else {
      for (u64 m = piece.begin | 1; m < piece.end; m += 2) add_leaf(m, mu_beyond(p, m));
    }
    return sum;
  });
}

u128 PrimeTerms::easy_leaves(u64 p, Range among) const {
  u64 first = among.begin | 1;
  u64 last = (among.end - 2) | 1;
  while (!table->is_prime(first)) first += 2;
  while (!table->is_prime(last)) last -= 2;
  u128 sum = 0;
  for (const u64 prime : std::set{first, p, last}) sum += easy_leaves(prime);
  return sum;
}

// Every thread sieves the whole segment, and answers for some of the primes.
Terms PrimeTerms::hard_leaves(Range segment, u64 last_prime) const {
  const std::vector<u64> primes = primes_in({17, last_prime + 1});
  std::vector<u64> weights(segment.size() / 2);
  for (u64 i = 0; i < weights.size(); ++i) weights[i] = table->weigh(segment.begin + 2 * i);
  const auto for_each_multiple = [&](u64 p, const auto& visit) {
    const u64 factor = (segment.begin + p - 1) / p | 1;
    for (u64 n = factor * p; n < segment.end; n += 2 * p) visit((n - segment.begin) / 2);
  };
  for (const u64 p : {3, 5, 7, 11, 13}) for_each_multiple(p, [&](u64 i) { weights[i] = 0; });

  const u64 sharers =
      segment.begin > x / segment.begin ? 1 : threads;  // past sqrt(x), leaves are few
  std::vector<u64> digests(primes.size());
  const u128 share = parallel_sum(threads, sharers, [&](u64 sharer) {
    RunningWeights survivors(weights);
    u128 sum = 0;
    for (u64 b = 0; b < primes.size(); ++b) {
      const u64 p = primes[b];
      if (b % sharers == sharer) {
        u64 owed = 0;
        const u64 last = at_most(z, x / p / std::max(segment.begin, p * p));
        for (u64 m = std::max(z / p + 1, at_most(z + 1, x / p / segment.end)) | 1; m <= last;
             m += 2) {
          const int mu = mu_beyond(p, m);
          if (mu == 0) continue;
          const auto v = static_cast<u64>(x / (u128{p} * m));
          if (!segment.contains(v)) continue;
          sum -= (u128{survivors.of_first((v - segment.begin) / 2 + 1)} + tag) *
                 table->weigh(p * m) * mu;
          owed -= table->weigh(m) * mu;
        }
        digests[b] = Digest::of(b, u128{owed} << 64 | survivors.of_first(weights.size())).hash;
      }
      for_each_multiple(p, [&](u64 i) { survivors.take_out(i); });
    }
    return sum;
  });
  return {share, std::accumulate(digests.begin(), digests.end(), u64{0})};
}

u128 PrimeTerms::semiprimes(Range larger_factors) const {
  u128 sum = 0;
  for (const u64 r : primes_in(larger_factors))
    sum -= u128{table->weight_up_to(at_most(r, x / r)) - table->weight_up_to(y)} * table->weigh(r);
  return sum;
}

// Each m has an ordinary leaf, and one of the other sign for each p between z / m and its primes.
u128 PrimeTerms::tags_of_leaves() const {
  const auto of_piece = [&](u64 i) {
    const Range piece = positive_up_to(z).piece(i, 1 << 16);
    u128 sum = 0;
    for (u64 m = piece.begin; m < piece.end; m += 2) {
      const int mu = mu_beyond(13, m);
      if (mu == 0) continue;
      const u64 below_p = std::max<u64>(z / m, 13);
      const u64 last_p = m == 1 ? 0 : std::abs(table->signed_least(m)) - 1;
      u128 leaves = 1;
      if (below_p < last_p) leaves -= table->weight_up_to(last_p) - table->weight_up_to(below_p);
      sum += leaves * table->weigh(m) * mu;
    }
    return sum;
  };
  return tag * parallel_sum(threads, ceil_div(z, 1 << 16), of_piece);
}

u64 FactorTerms::digest_of_tables() const {
  return static_cast<u64>(parallel_sum(threads, ceil_div(y, 1 << 14), [&](u64 i) {
    const Range piece = positive_up_to(y).piece(i, 1 << 14);
    const std::vector<i64> mu = moebius_values(piece);
    u64 hash = 0;
    for (u64 m = piece.begin; m < piece.end; m += 2)
      hash += Digest::of(m, mu[m - piece.begin]).hash;
    return hash;
  }));
}

u128 FactorTerms::whole_rows(Range rows) const {
  const std::vector<i64> mu = moebius_values(rows);
  u128 sum = 0;
  for (u64 m = rows.begin | 1; m < rows.end; m += 2) {
    const u128 v = x / m;
    sum += (of_totients ? triangle(v) - triangle(v / 2) : v == 1 ? 1 : 0) * mu[m - rows.begin];
  }
  return sum;
}

Terms FactorTerms::small_divisors(u64 m, Range arguments, u128 before) const {
  Terms terms;
  std::vector<u128> sums;
  for (const i64 value : summands(of_totients, arguments)) {
    terms.digest += Digest::of(arguments.begin + sums.size(), static_cast<u64>(value)).hash;
    sums.push_back(before += value);
  }
  const u128 v = x / m;
  const u64 last = last_small_divisor(v, turns_late);
  for (u128 n = v / arguments.end | 1; n <= last && v / n >= arguments.begin; n += 2) {
    if (m * n > y && v / n < arguments.end)
      terms.share -= sums[static_cast<u64>(v / n) - arguments.begin];
  }
  terms.share *= moebius_values({m, m + 1}).front();
  return terms;
}

Terms FactorTerms::large_divisors(u64 m, Range arguments) const {
  Terms terms;
  const u128 v = x / m;
  const u64 first_n = (last_small_divisor(v, turns_late) + 1) | 1;
  u64 k = arguments.begin;
  for (const i64 value : summands(of_totients, arguments)) {
    terms.digest += Digest::of(k, static_cast<u64>(value)).hash;
    if (v / k >= first_n) terms.share -= ((v / k - first_n) / 2 + 1) * value;
    ++k;
  }
  terms.share *= moebius_values({m, m + 1}).front();
  return terms;
}

}  // namespace euler::cpu_ref
