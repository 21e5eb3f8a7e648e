#include <algorithm>

#include "euler/engines/plain/launcher.hpp"
#include "euler/gpu/reduce.hpp"

namespace euler {
namespace {

// Of equal scores the smaller candidate wins, whichever comes first.
struct Merge {
  Keep keep;
  LongScores long_scores;

  EULER_HD Summary operator()(const Summary& a, const Summary& b) const {
    if (a.done == 0 || b.done == 0) return a.done == 0 ? b : a;
    const int order = keep <= Keep::minimum ? long_scores.compare(a.score, b.score) : 0;
    const bool b_wins = order == 0 ? b.rank < a.rank : (order < 0) == (keep == Keep::maximum);
    const Score best = b_wins ? b.score : a.score;
    return {.done = a.done + b.done,
            .hits = a.hits + b.hits,
            .score = keep == Keep::sum ? a.score + b.score : best,
            .rank = b_wins ? b.rank : a.rank,
            .watched_total = a.watched_total + b.watched_total,
            .digest = a.digest + b.digest,
            .compared = a.compared + b.compared};
  }
};

// Enough strips to fill a large card twice over. A small device gets what fits a quarter of it.
u64 choose_capacity(const Device& device) {
  constexpr u64 bytes_per_item = sizeof(Summary) + 2 * sizeof(Entry) + 2 * sizeof(u64);
  return clamp<u64>(device.free_memory() / 4 / bytes_per_item, 1024,
                    device.is_gpu() ? 1 << 19 : 1 << 17);
}

}  // namespace

FoldLauncher::FoldLauncher(Device& device, const Function& function, bool pauses)
    : device_(&device),
      function_(&function),
      capacity_(choose_capacity(device)),
      // Such a warp waits for the lane with the most work in all, and n mod 32 may decide that.
      stride_(pauses ? warp_size - 1 : warp_size),
      most_climbing_(Ladder::count + 1, device.is_gpu() ? 1 << 15 : 256 * device.threads()),
      entries_(device, 0),
      long_store_(device),
      probable_primes_(device, std::vector<u64>{0}),
      abandoned_{{{device, 0}, {device, 0}}} {}

void FoldLauncher::set_record(FoldJob& job, const BigInt& record) {
  job.bar = to_score(record);
  job.long_scores.bar = long_store_.set_bar(record);
}

u32 FoldLauncher::strip_length(u64 count) const {
  const u64 shortest = ceil_div(count, capacity_);
  if (device_->is_gpu()) return static_cast<u32>(shortest);
  return static_cast<u32>(max(shortest, min<u64>(device_->piece_size(count), 256)));
}

double FoldLauncher::weight_of_sample(const Strips& strips) const {
  const u64 length = strips.run_lengths == nullptr ? max(strip_length(strips.count), 1U) : 1;
  return std::max(static_cast<double>(strips.count) / static_cast<double>(length * fold_block_size),
                  1.0);
}

Summary FoldLauncher::summarize(const FoldJob& job, Appender<u64> abandoned) {
  const Strips strips = job.strips;
  Summary* summaries = job.summaries;
  const auto take_strip = [=] EULER_HD(u64 strip) {
    if (summaries[strip].done != Summary::abandoned) return summaries[strip];
    const u32 length = strips.length_of(strip);
    const u64 place = atomic_add(abandoned.count, length);
    for (u32 i = 0; i < length && place + length <= abandoned.capacity; ++i)
      abandoned.items[place + i] = strips.rank_of(strip, i);
    return Summary{};
  };
  const Merge merge{job.keep, job.long_scores};
  u64 count = strips.strip_count();

  // reduce() ends on the host, which cannot read the rows of long scores. So where they have to be
  // compared, the device first merges the summaries in place, until one is left.
  while (count > 1 && job.keep <= Keep::minimum && job.long_scores.sums != nullptr) {
    const u64 left = ceil_div(count, u64{64});
    for_each(*device_, "merge long scores", left, [=] EULER_HD(u64 first) {
      Summary all{};
      for (u64 strip = first; strip < count; strip += left) all = merge(all, take_strip(strip));
      summaries[first] = all;
    });
    count = left;
  }
  return reduce<Summary>(*device_, "summarize", count, take_strip, merge);
}

// The buffers have two sizes, so that a small search need not wait for large ones.
u64 FoldLauncher::lay_out(FoldJob& job) {
  Strips& strips = job.strips;
  // A cursor of tuples can only step to the next one.
  const bool can_follow = strips.listed == nullptr || job.domain.is_of_numbers();
  if (strips.are_single() && can_follow) strips.length = strip_length(strips.count);
  strips.stride = device_->is_gpu() && job.domain.is_of_numbers() ? stride_ : 1;
  const bool is_small = strips.count <= 4096 && strips.run_lengths == nullptr;
  const u64 room = is_small ? min<u64>(4096, capacity_) : capacity_;
  summaries_.reserve(*device_, room + warp_size);
  job.summaries = summaries_.data();
  return room;
}

std::optional<u64> FoldLauncher::screen(FoldJob job, u32 rung) {
  lay_out(job);
  function_->fold({rung, Pass::Role::screen}, job);
  const Summary summary = summarize(job, abandoned_[0].start(1));
  return summary.done == job.strips.count ? std::optional(summary.hits) : std::nullopt;
}

bool FoldLauncher::run_once(FoldJob job, Pass pass, u64 room, List<u64>& abandoned,
                            Folded& folded) {
  const bool lists = job.keep == Keep::records || job.keep >= Keep::first_hit;
  const bool may_be_long = pass.bits() > 128 && pass.role != Pass::Role::traced;
  job.windows.probable_primes = probable_primes_.data();
  // A block keeps its place until its slowest warp is done, and wide work is the most uneven.
  if (pass.rung > 0) job.block_size = 2 * warp_size;
  Summary summary;
  do {
    job.entries = entries_.start(lists ? 2 * room : 0);
    if (may_be_long) job.long_scores = long_store_.start(job.long_scores.bar);
    function_->fold(pass, job);
    summary = summarize(job, abandoned.start(room));
    if (lists && entries_.count() > entries_.capacity()) return false;
  } while (may_be_long && long_store_.has_overflowed());

  const std::size_t before = folded.entries.size();
  if (lists && before == 0) folded.entries = *entries_.read();
  if (lists && before > 0) std::ranges::copy(*entries_.read(), std::back_inserter(folded.entries));
  if (job.keep <= Keep::minimum && summary.done > 0)
    folded.entries.push_back({summary.rank, std::exchange(summary.score, {})});
  if (may_be_long) long_store_.collect(folded, job.keep, before);
  folded.summary = Merge{job.keep, {}}(folded.summary, summary);
  if (pass.rung > 0) folded.widened.met_probable_prime = probable_primes_.get(0) != 0;
  return true;
}

u32 FoldLauncher::next_rung(Pass pass, const Domain& domain, const List<u64>& abandoned,
                            u64 count) const {
  return function_->next_rung(pass, count, [&](u64 place) {
    u64 rank = 0;
    device_->copy(&rank, abandoned.data() + place, sizeof rank);
    return candidate_at(domain, rank);
  });
}

std::optional<Folded> FoldLauncher::run(FoldJob job, Pass first_pass, bool is_paced) {
  Strips& strips = job.strips;
  Folded folded;
  if (strips.count == 0) return folded;
  const u64 room = lay_out(job);
  const auto share_of = [this](u64 count) {
    return static_cast<double>(count) / static_cast<double>(capacity_);
  };

  Pass pass = first_pass;
  for (u64 turn = 0;; ++turn) {
    List<u64>& abandoned = abandoned_[turn % 2];
    if (!run_once(job, pass, room, abandoned, folded)) return std::nullopt;
    const u64 count = abandoned.count();
    if (count > room) return std::nullopt;
    folded.fullness = std::max(folded.fullness, share_of(count));
    if (count == 0) break;
    // Most candidates of a long strip are innocent, so they get a second try in the same integers.
    const bool is_last_try = strips.are_single() && pass.role != Pass::Role::lean;
    if (pass.role == Pass::Role::lean) pass.role = Pass::Role::real;
    const u32 rung = is_last_try ? next_rung(pass, job.domain, abandoned, count) : pass.rung;
    if (is_paced && rung > pass.rung) {
      if (count > most_climbing_[rung]) return std::nullopt;
      most_climbing_[rung] = max(most_climbing_[rung], 8 * count);
    }
    if (rung > top_rung) {
      folded.left = *abandoned.read();
      folded.widened.to_big_int = count;
      break;
    }
    while (pass.rung < rung) folded.widened.to_rung[++pass.rung] = count;
    strips = {.listed = abandoned.data(), .first_rank = strips.first_rank, .count = count};
    job.windows.misses = nullptr;
  }
  for (u32 rung = 1; rung <= first_pass.rung; ++rung)
    folded.widened.to_rung[rung] = folded.summary.done + folded.left.size();
  folded.fullness = std::max(folded.fullness, share_of(folded.entries.size()) / 2);
  after_run(folded);
  return folded;
}

}  // namespace euler
