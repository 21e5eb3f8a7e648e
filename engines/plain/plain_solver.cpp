#include "euler/engines/plain/plain_solver.hpp"

#include <algorithm>
#include <bit>

#include "euler/engines/plain/inspector.hpp"
#include "euler/gpu/card.hpp"
#include "euler/host/interrupt.hpp"
#include "euler/host/pacer.hpp"
#include "euler/host/stopwatch.hpp"
#include "euler/model/auditor.hpp"

namespace euler {
namespace {

// Far enough under a desktop card's watchdog that a batch may cost several times the last one.
constexpr double batch_seconds = 0.05;

u64 residue(const BigInt& x) { return to_u64(x & max_u64); }

// A number that no kernel's score can reach becomes one of the two that lie past them all.
Score to_score(const BigInt& x) {
  if (x.bits() < 128) return Score::of(static_cast<i128>(x.low_bits()));
  if (rung_for(x.bits()) > top_rung) return x < 0 ? Score::lowest() : Score::highest();
  Score score{.high = x < 0 ? -1 : 0};
  for (u32 i = 0; i < Score::limb_count; ++i) score.limbs[i] = residue(x >> 64 * i);
  return score;
}

// The scores that Keep::least has met, on the device.
class KnownScores {
 public:
  void clear() {
    keys_.clear();
    stale_ = true;
  }

  void add(const std::vector<Hit>& hits) {
    for (const Hit& hit : hits) {
      const Score score = to_score(hit.score);
      if (WantedScores::fits_table(score)) stale_ |= keys_.insert(score.limbs[0]).second;
    }
  }

  WantedScores wanted(Device& device, const Goal& goal) {
    if (std::exchange(stale_, false)) {
      std::vector<u64> table(std::bit_ceil(2 * keys_.size() + 2), WantedScores::empty);
      mask_ = table.size() - 1;
      for (const u64 key : keys_) table[WantedScores::place_of(key, table.data(), mask_)] = key;
      table_.reserve(device, table.size());
      table_.write(table);
    }
    WantedScores wanted{.known = table_.data(), .mask = mask_};
    if (goal.values) {
      wanted.lowest = to_score(goal.values->first);
      wanted.highest = to_score((*goal.values)[goal.values->count - 1]);
    }
    return wanted;
  }

 private:
  std::set<u64> keys_;
  bool stale_ = true;
  Buffer<u64> table_;
  u64 mask_ = 0;
};

class PlainSolver : public Solver {
 public:
  PlainSolver(Device& device, const Compiled& compiled, const Goal& goal, const Question& question)
      : device_(&device),
        function_(compiled.function(device, question)),
        goal_(goal),
        job_{.domain = compiled.candidates(question),
             .keep = goal.keep,
             .scored = question.scored,
             .limit = question.limit},
        planner_(device, job_.domain, job_.domain.kind == Domain::Kind::primes),
        launcher_(device, *function_),
        pacer_(1, u64{1} << 34, batch_seconds) {}

  // A card takes no longer for one warp on each of its schedulers than for one candidate.
  u64 least_slice(u64 begin) const override {
    const u64 candidates = device_->is_gpu() ? u64{128} * device_->card().info().multiprocessors
                                             : static_cast<u64>(device_->threads());
    const bool of_primes = job_.domain.kind == Domain::Kind::primes;
    return candidates * (of_primes ? 1 + 2 * bit_length(begin) / 3 : 1);
  }

  Tally search(const Slice& slice) override {
    Tally tally{.digest = Digest{}};
    job_.watched = slice.watched;
    if (slice.audited && function_->has_trace()) {
      if (!inspector_)
        inspector_.emplace(*device_, *function_, launcher_, planner_, job_.domain, goal_);
      inspector_->begin(slice);
    }
    known_.clear();
    if (goal_ == Keep::least) known_.add(slice.before.hits);
    if (!std::exchange(has_started_, true)) time_first_candidates(slice.range);

    // Where most candidates needed a higher rung, a small batch finds out whether they still do.
    bool retries_narrow = std::exchange(first_rung_, 0) > 0;
    for (Range rest = slice.range; !rest.empty();) {
      const u64 least = least_slice(rest.begin);
      const u64 wanted =
          std::exchange(retries_narrow, false) ? min<u64>(pacer_.size(), 1 << 14) : pacer_.size();
      const Range ranks =
          rest.first(min(min(max(wanted, least), fitting_), planner_.largest_batch()));
      if (solve(ranks, slice, tally)) rest.begin = ranks.end;
    }
    return tally;
  }

  void audit(Auditor& auditor, const Slice& slice, const Tally& tally) override {
    if (goal_.is_total()) {
      require(tally.evidence.total == residue(auditor.expected_in_watched().total),
              "the solver has the right values in ", range_text(job_.domain, slice.watched),
              ", but they added something else to its total than to the reference's");
    }
    if (inspector_) inspector_->audit(auditor, slice, tally);
  }

 private:
  template <class Product>
  Product on_host(u64 rank, Product (Function::*member)(const Candidate&) const) const {
    try {
      return (*function_.*member)(candidate_at(job_.domain, rank));
    } catch (const ArithmeticFault& fault) {
      blame(job_.domain, rank, fault);
    }
  }

  // Adds the batch to the tally; or returns false, if it has to be done in smaller ones.
  bool solve(Range ranks, const Slice& slice, Tally& tally) {
    job_.windows = planner_.prepare(ranks);
    job_.strips = planner_.candidates_in(ranks);
    // The sieves are not timed. Far out, much of their cost is the same for any batch, and the
    // batches would shrink to nothing for it.
    const Stopwatch stopwatch;
    const double setup_before = device_->setup_seconds;
    aim(tally.result.hits.empty() ? slice.before : tally.result);
    FoldJob job = job_;
    const bool is_inspected = slice.audited && inspector_;
    if (is_inspected) inspector_->prepare(job, ranks);
    std::optional<Folded> folded = launcher_.run(job, {first_rung_});
    if (!folded) {
      fitting_ = ceil_div(ranks.size(), 4);
      return false;
    }
    const double device_seconds = stopwatch.seconds() - (device_->setup_seconds - setup_before);
    const u64 count = job_.strips.count;
    if (count > 0)
      planner_.learn(static_cast<double>(count) /
                     static_cast<double>(launcher_.sample_size(count)));
    const double inspection_seconds =
        is_inspected ? inspector_->inspect(job, first_rung_, ranks, *folded) : 0;
    tally.evidence.seconds += inspection_seconds;
    keep(*folded, tally);
    tally.skipped += ranks.size() - count;

    // An overflow costs a GPU thread a second try, and a CPU thread an exception as well.
    const u64 many = count / (device_->is_gpu() ? 4 : 32);
    while (count >= 256 && first_rung_ < top_rung &&
           folded->widened.to_rung[first_rung_ + 1] > many)
      ++first_rung_;
    if (folded->fullness > 0.5) fitting_ = ceil_div(ranks.size(), 2);
    if (folded->fullness < 0.125 && fitting_ <= ranks.size()) fitting_ *= 2;
    pacer_.took(ranks.size(),
                stopwatch.seconds() - inspection_seconds - (device_->setup_seconds - setup_before));
    if (device_seconds > 1) announce_long_launches(ranks.begin, device_seconds, "on the card");
    return true;
  }

  // Sets what a candidate has to beat.
  void aim(const Result& so_far) {
    job_.bar = first_bar(goal_.keep);
    if (goal_ == Keep::records && !so_far.hits.empty())
      job_.bar = to_score(so_far.hits.back().score);
    if (goal_ == Keep::least) job_.wanted = known_.wanted(*device_, goal_);
  }

  void keep(Folded& folded, Tally& tally) {
    const Summary& summary = folded.summary;
    auto [total, hits] = take_yield(folded, goal_.keep);
    tally.result.total += total;
    *tally.digest += summary.digest;
    tally.evidence.total += summary.watched_total;
    tally.visited += summary.done + folded.left.size();
    tally.widened += folded.widened;

    const auto from_kernel = static_cast<i64>(hits.size());
    finish_on_host(std::move(folded.left), hits, tally);
    std::ranges::inplace_merge(hits, hits.begin() + from_kernel, {}, &Hit::candidate);
    if (goal_ == Keep::least) known_.add(hits);
    for (Hit& hit : hits) tally.result.add(goal_, std::move(hit));
  }

  void finish_on_host(std::vector<u64> ranks, std::vector<Hit>& hits, Tally& tally) const {
    std::ranges::sort(ranks);
    std::vector<Outcome> outcomes(ranks.size());
    function_->share_out(device_->threads(), ranks.size(), [&](u64 i) {
      stop_if_interrupted();
      outcomes[i] = on_host(ranks[i], &Function::exact);
    });
    for (u64 i = 0; i < ranks.size(); ++i) {
      auto& [value, score] = outcomes[i];
      if (job_.watched.contains(ranks[i])) {
        *tally.digest +=
            Digest::of(key_of(job_.domain, candidate_at(job_.domain, ranks[i])), value.low_bits());
        tally.evidence.total += goal_ == Keep::count ? u64{score != 0} : residue(score);
      }
      hits.push_back({ranks[i], std::move(score)});
    }
  }

  // No launch is shorter than its costliest candidate, so the user should hear of those beforehand.
  // A built-in definition, which has no trace, is known to be quick.
  void time_first_candidates(Range ranks) {
    if (!device_->is_gpu() || !function_->has_trace()) return;
    const Stopwatch all;
    for (int tried = 0; tried < 32 && all.seconds() < 0.05; ++tried) {
      ranks.begin = first_rank_in(job_.domain, ranks);
      if (ranks.empty()) return;
      const Stopwatch one;
      try {
        on_host(ranks.begin, &Function::exact);
      } catch (const CandidateFault&) {
        return;  // the search will come to it
      }
      if (one.seconds() > 0.1)
        announce_long_launches(ranks.begin, one.seconds(), "on one CPU core");
      ++ranks.begin;
    }
  }

  void announce_long_launches(u64 rank, double seconds, const char* where) {
    if (!device_->is_gpu() || std::exchange(has_announced_, true)) return;
    device_->note(text(
        "a candidate near ", candidate_text(job_.domain, rank), " takes ", duration_text(seconds),
        " ", where, ", and no launch can be shorter than its slowest candidate. ",
        device_->card().info().watchdog
            ? "This card's watchdog ends a launch after a few seconds; if it does, use --device cpu"
            : "This card has no watchdog, but one that drives a display would end a launch of a "
              "few seconds"));
  }

  Device* device_;
  std::shared_ptr<const Function> function_;
  Goal goal_;
  FoldJob job_;
  WindowPlanner planner_;
  FoldLauncher launcher_;
  std::optional<Inspector> inspector_;
  KnownScores known_;
  Pacer pacer_;
  u64 fitting_ = max_u64;  // the largest batch whose lists are expected to fit
  u32 first_rung_ = 0;
  bool has_started_ = false;
  bool has_announced_ = false;
};

}  // namespace

std::unique_ptr<Solver> make_plain_solver(Device& device, const Compiled& compiled,
                                          const Goal& goal, const Question& question) {
  return std::make_unique<PlainSolver>(device, compiled, goal, question);
}

}  // namespace euler
