// The leaves of a prime sum that only a sieve can evaluate. Include this from .cu files only.
//
// The leaf (p, m) adds -mu(m) f(p m) R(x / (p m)), where R(v) is the weight of the numbers up to v
// with no prime factor below p. It is hard if its argument is p^2 or more. A team strikes the
// primes from one segment in ascending order, and just before p it answers p's leaves that fall in
// the segment. It knows R only from the start of its own segment, so it notes in a ledger what it
// is owed, and a second pass settles that. Last, the piece pays what it owes to all later leaves.
// Hence no segment, and no piece, waits for another.
#pragma once

#include "euler/engines/sums/sieve_leaves.hpp"
#include "euler/engines/sums/sublinear.hpp"

namespace euler {

template <class Weight>
class HardLeaves {
 public:
  using Sum = typename Weight::Sum;
  using Kernel = detail::SieveLeaves<Weight>;
  static constexpr int team_size = 256;

  HardLeaves(Device& device, const PrimeStore<Weight>& store)
      : device_(&device),
        store_(&store),
        tables_(store.tables()),
        x_(tables_.x.whole()),
        most_accounts_(min<u64>(device.free_memory() / 64, !device.is_gpu() ? 1 << 20
                                                           : x_ > max_u64   ? 1 << 26
                                                                            : 1 << 24)) {}

  // What the numbers in these groups add, to their own leaves and to later ones.
  Sum add_up(Range groups, Sampler& sampler) {
    const Range numbers{groups.begin * numbers_per_group + 1, groups.end * numbers_per_group + 1};
    totals_ = {*device_, primes_from(numbers.begin).size()};
    totals_.fill_bytes(0);
    // The leaves crowd at the start, so half of the samples are drawn from near there.
    const u64 halvings = sampler.draw({0, 2}) * sampler.draw({0, 12});
    const u64 watched = sampler.draw(numbers.first(numbers.size() >> halvings));
    Sum sum = 0;
    for (Range rest = numbers; !rest.empty();) {
      const Range primes = primes_from(rest.begin);
      if (primes.empty()) break;
      const std::vector<u64> edges = take_segments(rest, primes.size());
      sum += sieve(primes, edges);
      sum += settle(primes, edges.size() - 1);
      if (!Range{edges.front(), edges.back()}.contains(watched)) continue;
      const u64 segment = count_below(edges.data(), edges.size(), watched + 1) - 1;
      sampler.samples.push_back(sample(primes, edges, segment));
    }
    return sum + pay_later_leaves(primes_from(numbers.end), numbers.end);
  }

  // The places of the primes that have hard leaves with an argument of v or more.
  Range primes_from(u64 v) const {
    const u64 last = min(isqrt(isqrt_104_bits(x_)), isqrt_104_bits(x_ / v));
    return store_->primes_in({last_wheel_prime + 1, max(last, last_wheel_prime) + 1});
  }

  // The edges of one launch's segments. The leaves begin at (x / z)^(2/3), and soon thin out as
  // 1 / v^2. Short segments there give each team a like share, and fewer of them keep a launch
  // short.
  std::vector<u64> take_segments(Range& numbers, u64 primes) const {
    const bool on_gpu = device_->is_gpu();
    const u64 peak = 3 * word_power(icbrt_104_bits(x_ / tables_.z), 2);
    const u64 at_peak = min<u64>(peak / (on_gpu ? 512 : 4 * device_->threads()), 1 << 15);
    const u64 accounts = max(most_accounts_, primes);
    const u64 most_short =
        16 * (on_gpu ? device_->card().info().multiprocessors : device_->threads());
    std::vector<u64> edges{numbers.begin};
    for (u64 short_ones = 0; !numbers.empty() && edges.size() <= accounts / primes &&
                             short_ones < most_short &&
                             numbers.begin - edges.front() < device_->handicap.window;) {
      const u64 peaks = clamp<u64>(numbers.begin / peak, 1, 1 << 12);
      const u64 groups = clamp<u64>(at_peak * peaks * peaks / numbers_per_group, 1, most_groups());
      if (groups < most_groups()) ++short_ones;
      edges.push_back(numbers.take(groups * numbers_per_group).end);
    }
    return edges;
  }

  // With the Board, these take 55 KB, which every card has.
  u64 most_groups() const {
    return clamp<u64>(device_->handicap.segment / numbers_per_group, 1, 160);
  }

  Sum sieve(Range primes, const std::vector<u64>& edges) {
    const u64 segments = edges.size() - 1;
    const Buffer<u64> on_device(*device_, edges);
    ledger_.reserve(*device_, segments * primes.size());
    sums_.reserve(*device_, segments);
    // A card has room for running sums over the words only in a short segment.
    constexpr u64 usual = Unstruck<Weight>::bytes_per_group;
    constexpr u64 by_words = usual + Unstruck<Weight>::more_bytes_by_words;
    const u64 bytes = most_groups() * (device_->is_gpu() ? usual : by_words);
    const Kernel kernel{tables_,
                        tables_.primes + primes.begin,
                        static_cast<u32>(primes.size()),
                        static_cast<u32>(bytes / by_words * Unstruck<Weight>::group_bits),
                        on_device.data(),
                        ledger_.data(),
                        sums_.data()};
    for_each_team(*device_, "hard leaves", segments, sizeof(typename Kernel::Board) + bytes, kernel,
                  team_size);
    Sum sum = 0;
    for (const Sum part : sums_.read(0, segments)) sum += part;
    return sum;
  }

  Sample sample(Range primes, const std::vector<u64>& edges, u64 segment) const {
    u64 digest = 0;
    u64 place = 0;
    for (const auto [weight, owed] : ledger_.read(segment * primes.size(), primes.size()))
      digest += Digest::of(place++, u128{owed} << 64 | weight).hash;
    return {Sample::Of::hard_leaves,
            {edges[segment], edges[segment + 1]},
            sums_.get(segment),
            store_->prime_at(primes.end - 1),
            digest};
  }

  // Pays each segment for those before it: within runs of segments, and then between the runs.
  Sum settle(Range primes, u64 segments) {
    const u64 count = primes.size();
    const u64 length = isqrt(segments);
    const u64 runs = ceil_div(segments, length);
    runs_.reserve(*device_, runs * count);
    const Divisor* divisors = tables_.primes + primes.begin;
    const detail::Account<u64>* ledger = ledger_.data();
    detail::Account<Sum>* of_runs = runs_.data();
    detail::Account<Sum>* totals = totals_.data();
    const auto within_run = [=] EULER_HD(u64 i) {
      const Range run = Range{0, segments}.piece(i / count, length);
      const u64 b = i % count;
      detail::Account<Sum> earlier{};
      Sum sum = 0;
      for (u64 s = run.begin; s < run.end; ++s)
        sum += detail::settle(earlier, ledger[s * count + b]);
      of_runs[i] = earlier;
      return sum * Weight::of(divisors[b].prime);
    };
    const auto between_runs = [=] EULER_HD(u64 b) {
      detail::Account<Sum> earlier = totals[b];
      Sum sum = 0;
      for (u64 run = 0; run < runs; ++run) sum += detail::settle(earlier, of_runs[run * count + b]);
      totals[b] = earlier;
      return sum * Weight::of(divisors[b].prime);
    };
    const Sum within = reduce<Sum>(*device_, "settle ledger", runs * count, within_run);
    return within + reduce<Sum>(*device_, "settle ledger", count, between_runs);
  }

  // Each leaf with an argument from `end` on counts all of this piece. Those of one m belong to
  // consecutive primes, so running sums over the primes serve them together.
  Sum pay_later_leaves(Range primes, u64 end) {
    if (primes.empty()) return 0;
    const std::vector<Divisor> divisors = store_->divisors_at(primes);
    const std::vector<detail::Account<Sum>> totals = totals_.read(0, primes.size());
    std::vector<Sum> running(primes.begin + 1);
    for (u64 b = 0; b < totals.size(); ++b)
      running.push_back(running.back() + totals[b].weight * Weight::of(divisors[b].prime));
    const Buffer<Sum> on_device(*device_, running);
    const Sum* up_to = on_device.data();
    const PrimeTables<Weight> tables = tables_;
    const u64 largest = divisors.back().prime;
    const u64 reach = low_half(min<u128>(x_ / end, u128{largest} * tables.z));  // of p m
    const u64 count =
        store_->cofactors_in(positive_up_to(min(tables.z, reach / last_wheel_prime))).end;
    return reduce<Sum>(*device_, "pay later leaves", count, [=] EULER_HD(u64 i) -> Sum {
      const u64 m = tables.cofactors[i].m;
      const int mu = tables.cofactors[i].mu_beyond(0);
      if (mu == 0) return 0;
      u64 last = min(min<u64>(mu * tables.cofactors[i].signed_least - 1, largest), reach / m);
      if (u128{last * last * last} * m > tables.x.whole())
        last = icbrt_104_bits(tables.x.any_quotient(m));
      const Range places = tables.primes_in(tables.z / m, last);
      const i64 factor = -mu * static_cast<i64>(Weight::of(m));
      return static_cast<Sum>(factor) * (up_to[places.end] - up_to[places.begin]);
    });
  }

 private:
  Device* device_;
  const PrimeStore<Weight>* store_;
  PrimeTables<Weight> tables_;
  u128 x_;
  u64 most_accounts_;
  Buffer<detail::Account<u64>> ledger_;
  Buffer<detail::Account<Sum>> runs_;
  Buffer<detail::Account<Sum>> totals_;  // of the piece so far
  Buffer<Sum> sums_;
};

}  // namespace euler
