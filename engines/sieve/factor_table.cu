// A small prime hits most segments, so each team walks its multiples in the team's own memory. A
// large prime misses most, and asking each about it would cost more than all the rest. It goes
// through the whole range beforehand, and leaves its hits in a bucket for each segment.
#include <cmath>

#include "euler/common/roots.hpp"
#include "euler/engines/sieve/factor_table.hpp"
#include "euler/engines/sieve/factor_tally.hpp"
#include "euler/engines/sieve/segment.hpp"

namespace euler {
namespace {

using AimedRoot = FactorTable::AimedRoot;

struct HitBuckets {
  static constexpr u64 spacing = 32;  // of the counts, since atomics on one cache line take turns

  u32* counts;
  FactorTable::Hit* hits;
  u32 room;  // in each
  u32 segment;

  EULER_HD void add(u32 cell, u32 prime) const {
    const u32 bucket = cell / segment;
    if (const u32 place = atomic_add(counts + bucket * spacing, 1); place < room)
      hits[u64{bucket} * room + place] = {cell - bucket * segment, prime};
  }
};

// By Mertens' theorem, the reciprocals of the primes up to x add up to about log log x.
u32 room_for_hits(u64 segment, u32 degree, u64 small_end, u64 depth) {
  const double mean =
      static_cast<double>(segment * degree) *
      std::log(std::log(static_cast<double>(depth)) / std::log(static_cast<double>(small_end)));
  return static_cast<u32>(mean + 8 * std::sqrt(mean)) + 8;
}

// How far past `argument` the next multiple lies.
EULER_HD u32 gap_to_root(Root root, u64 argument) {
  const auto residue = static_cast<u32>(argument % root.prime);
  return root.root - residue + (root.root < residue ? root.prime : 0);
}

void aim_roots(Device& device, DeviceSpan<Root> roots, u64 first, AimedRoot* aimed) {
  for_each(device, "aim small factors", roots.count, [=] EULER_HD(u64 i) {
    const u32 prime = roots.items[i].prime;
    aimed[i] = {prime, ~u32{0} / prime, prime - gap_to_root(roots.items[i], first)};
  });
}

// A thread takes one root through one stretch of the arguments.
void fill_buckets(Device& device, DeviceSpan<Root> roots, Range arguments, u64 stretch,
                  HitBuckets buckets) {
  const u64 threads = roots.count * ceil_div(arguments.size(), stretch);
  for_each(device, "enter large factors", threads, [=] EULER_HD(u64 i) {
    const Root root = roots.items[i % roots.count];
    const Range cells = Range{0, arguments.size()}.piece(i / roots.count, stretch);
    for (u64 cell = cells.begin + gap_to_root(root, arguments.begin + cells.begin);
         cell < cells.end; cell += root.prime)
      buckets.add(static_cast<u32>(cell), root.prime);
  });
}

struct SegmentSieve {
  DeviceSpan<AimedRoot> small;
  HitBuckets buckets;
  PrimeTally of_every_value;
  bool is_deep;
  u64 count;
  FactorCell* cells;

  EULER_HD void operator()(Team team, u64 index) const {
    const auto first = static_cast<u32>(index * buckets.segment);
    const u32 size = min(buckets.segment, static_cast<u32>(count) - first);
    auto* tallies = team.memory<PrimeTally>();
    for (u32 i = team.rank(); i < size; i += team.size()) tallies[i] = of_every_value;
    team.sync();

    // The estimated quotient is at most 1 too small.
    const auto first_multiple = [&](const AimedRoot& root) {
      const u32 lag = root.lag + first;
      u32 rest = lag - static_cast<u32>(u64{lag} * root.reciprocal >> 32) * root.prime;
      if (rest > root.prime) rest -= root.prime;
      return rest == 0 ? 0 : root.prime - rest;
    };
    for_each_multiple(team, small, size, first_multiple,
                      [&](const AimedRoot& root, u32 i) { tallies[i].add(root.prime, team); });

    const u32 offered = buckets.counts[index * HitBuckets::spacing];
    for (u32 i = team.rank(); i < min(offered, buckets.room); i += team.size()) {
      const FactorTable::Hit hit = buckets.hits[index * buckets.room + i];
      tallies[hit.cell].add(hit.prime, team);
    }
    team.sync();
    // A bucket that ran over has lost primes of some cells, and so none can be believed.
    for (u32 i = team.rank(); i < size; i += team.size()) {
      const PrimeTally tally = tallies[i];
      cells[first + i] = offered <= buckets.room ? tally.cell(is_deep) : FactorCell{};
    }
  }
};

}  // namespace

FactorTable::FactorTable(Device& device, const Polynomial& polynomial)
    : device_(&device),
      polynomial_(polynomial),
      of_content_(factor(to_u64(polynomial.content()))),
      roots_(device, {polynomial / polynomial.content()}) {}

// A hit in a bucket costs as much as asking eight segments about a prime, or on a CPU two.
void FactorTable::sort_roots(u64 depth, u64 segment) {
  const u64 small_end = max<u64>((device_->is_gpu() ? 8 : 2) * segment, 64);
  const Array<u64, 3> ends{min(small_end, depth), min(128 * small_end, depth), depth};
  if (ends[0] == tier_ends_[0] && depth == tier_ends_[2]) return;
  tier_ends_ = ends;
  roots_.up_to(depth);  // first, since it moves the table
  u32 before = roots_.up_to(2).count;
  for (u32 tier = 0; tier < ends.size(); ++tier) {
    tiers_[tier] = roots_.up_to(ends[tier]).after(before);
    before += tiers_[tier].count;
  }
}

bool FactorTable::sieve(Range arguments, u64 depth, FactorCell* cells) {
  if (arguments.empty()) return true;
  const u32 segment = cells_per_segment(*device_, sizeof(PrimeTally));
  const u64 segments = ceil_div(arguments.size(), segment);
  sort_roots(depth, segment);
  aimed_.reserve(*device_, tiers_[0].count);
  aim_roots(*device_, tiers_[0], arguments.begin, aimed_.data());

  const u32 room = room_for_hits(segment, polynomial_.degree(), tier_ends_[0], depth);
  hit_counts_.reserve(*device_, segments * HitBuckets::spacing);
  hit_counts_.fill_bytes(0);
  if (segments * room > hits_.size()) hits_.reserve(*device_, segments * (room + room / 8));
  const HitBuckets buckets{hit_counts_.data(), hits_.data(), room, segment};
  // The stretches are such that no thread has more than a few hundred hits.
  fill_buckets(*device_, tiers_[1], arguments, 128 * tier_ends_[0], buckets);
  fill_buckets(*device_, tiers_[2], arguments, 256 * tier_ends_[1], buckets);

  PrimeTally of_every_value;
  for (const PrimePower& power : of_content_) {
    if (power.prime > 2 && power.prime <= depth) of_every_value.add(static_cast<u32>(power.prime));
  }
  const auto [low, high] = polynomial_.bounds_at(arguments);
  const BigInt reach = BigInt(depth + 1) * BigInt(depth + 1);
  const bool is_deep = -low < reach && high < reach;
  for_each_team(*device_, "sieve factors", segments, segment * sizeof(PrimeTally),
                SegmentSieve{{aimed_.data(), tiers_[0].count},
                             buckets,
                             of_every_value,
                             is_deep,
                             arguments.size(),
                             cells},
                512);
  return is_deep;
}

}  // namespace euler
