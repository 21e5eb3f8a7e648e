// A batch is whole, if the real launch meets each of its candidates, or else shortened; see
// shortlist.hpp. Plain has only the first kind. Tuned checks a part of each shortened batch by
// doing it again whole.
#include "euler/engines/plain/plain_solver.hpp"

#include <algorithm>

#include "euler/engines/plain/batch_plan.hpp"
#include "euler/engines/plain/inspector.hpp"
#include "euler/engines/plain/known_scores.hpp"
#include "euler/engines/plain/running_sums.hpp"
#include "euler/engines/plain/slice_clock.hpp"
#include "euler/gpu/card.hpp"
#include "euler/host/interrupt.hpp"
#include "euler/model/compare.hpp"

namespace euler {
namespace {

// Of the time of shortened batches, in an audited slice. It is saved up until it repays a launch.
constexpr double comparing_share = 0.035;
constexpr double least_comparing_seconds = 0.001;

// A sieve is of no use to fewer ranks, and its test should not weigh on a shorter run.
constexpr u64 least_shortened = 4096;
constexpr double seconds_for_each_sieve_test = 0.15;

// Every candidate has its terms, so running sums leave no room for a stage that drops some.
Tuning usable_tuning(const Function& function) {
  Tuning tuning = function.tuning();
  if (function.sum_count() == 0) return tuning;
  tuning.applied.emplace_back("a scan gives each candidate its running sums");
  return {.factored = tuning.factored, .applied = tuning.applied};
}

class PlainSolver : public Solver {
 public:
  PlainSolver(Device& device, const Compiled& compiled, const Goal& goal, const Question& question,
              bool is_tuned)
      : device_(&device),
        function_(compiled.function(device, question)),
        goal_(goal),
        job_{.domain = compiled.candidates(question)},
        launcher_(device, *function_, function_->tuning().pauses),
        shortlist_(device, launcher_, job_.domain, is_tuned ? usable_tuning(*function_) : Tuning{}),
        whole_(device, u64{1} << 34, function_->first_rung()),
        shortened_(device, u64{1} << 49, function_->first_rung()),
        tests_primality_(function_->tuning().tests_primality),
        is_tuned_(is_tuned) {
    job_.keep = goal.keep;
    job_.scored = question.scored;
    job_.limit = question.limit;
    if (function_->sum_count() == 0) return;
    sums_.emplace(device, *function_, launcher_, job_.domain);
    launcher_.after_run = [this](const Folded& folded) {
      std::vector<u64> ranks = folded.left;
      for (const Entry& entry : folded.entries) ranks.push_back(entry.rank);
      sums_->disclose(std::move(ranks));
    };
  }

  // A sieve leaves about one candidate in 32, which matters where a test takes milliseconds.
  u64 least_slice(u64 begin) const override {
    const bool tests_are_long = Ladder::bits_at(shortened_.first_rung()) > 512;
    return least_batch(begin) *
           (device_->is_gpu() && shortlist_.has_sieve() && tests_are_long ? 32 : 1);
  }

  Tally search(const Slice& slice) override {
    if (sums_) catch_up({sums_->begin(slice), slice.range.begin});
    begin(slice);
    Tally tally{.digest = Digest{}};
    SliceClock clock(slice, least_slice(slice.range.begin), now());
    for (Range rest = slice.range; !rest.empty(); clock.reached(rest.begin, now())) {
      aim(tally.result.hits.empty() ? slice.before : tally.result);
      std::optional<Tally> batch;
      if (!zero_counts_ && shortlist_.is_on() && rest.size() >= least_shortened)
        batch = take_shortened(rest);
      if (!batch) batch = take_whole(rest, {});
      for (const Hit& hit : batch->result.hits) {
        if (function_->stops_at(hit.score)) throw CandidateFault(hit.candidate, "it stops here");
      }
      remember(batch->result.hits);
      tally.append(goal_, *batch);
      tally.evidence.total += batch->evidence.total;
      tally.evidence.seconds += batch->evidence.seconds;
    }
    if (sums_) tally.result.sums = sums_->carry();
    if (is_tuned_) device_->applied = shortlist_.applied();
    return tally;
  }

  void audit(Auditor& auditor, const Slice& slice, const Tally& tally) override {
    if (goal_.is_total()) {
      require(tally.evidence.total == residue(auditor.expected_in_watched().total),
              "the solver has the right values in ", range_text(job_.domain, slice.watched),
              ", but they added something else to its total than to the reference's");
    }
    auditor.record("numbers in which plain finds the same hits", std::exchange(compared_ranks_, 0));
    auditor.record("hits that plain finds too", std::exchange(compared_hits_, 0));
    if (inspector_) inspector_->audit(auditor, slice, tally);
    if (untested_seconds_ > seconds_for_each_sieve_test) {
      untested_seconds_ = 0;
      auditor.record("survivors of a shallower sieve agree with its definition",
                     shortlist_.test_sieve(++draws_));
    }
  }

 private:
  double now() const { return device_->working_seconds(); }

  // A card takes no longer for one warp on each of its schedulers than for one candidate.
  u64 candidates_at_once() const {
    return device_->is_gpu() ? u64{128} * device_->card().info().multiprocessors
                             : static_cast<u64>(device_->threads());
  }

  u64 least_batch(u64 begin) const {
    const bool of_primes = job_.domain.kind == Domain::Kind::primes;
    return candidates_at_once() * (of_primes ? 1 + 2 * bit_length(begin) / 3 : 1);
  }

  void begin(const Slice& slice) {
    watched_ = slice.watched;
    draws_ += slice.watched.begin;  // which comes from the seed
    is_audited_ = slice.audited;
    owes_comparison_ = slice.audited && slice.watched.empty();
    if (is_audited_ && function_->has_trace()) {
      if (!inspector_)
        inspector_.emplace(*device_, *function_, launcher_, shortlist_, job_.domain, goal_);
      inspector_->begin(slice);
    }
    job_.windows.findings = is_audited_ && inspector_ ? inspector_->findings() : nullptr;
    known_.clear();
    Result only_zero;
    only_zero.add(goal_, {});
    zero_counts_ = !only_zero.hits.empty();
    remember(slice.before.hits);
    if (!std::exchange(has_started_, true)) time_first_candidates(slice.range);
    shortlist_.begin_slice();
    whole_.begin_slice();
    shortened_.begin_slice();
  }

  // A value of 0 can be the maximum, say, but no longer once an earlier one is as high.
  void remember(const std::vector<Hit>& hits) {
    if (goal_ == Keep::least) known_.add(hits);
    if (!zero_counts_ || goal_ == Keep::values) return;
    zero_counts_ = std::ranges::none_of(hits, [this](const Hit& hit) {
      if (goal_ == Keep::least) return hit.score == 0;
      return goal_ == Keep::minimum ? hit.score <= 0 : hit.score >= 0;
    });
  }

  // Sets what a candidate has to beat.
  void aim(const Result& so_far) {
    job_.bar = first_bar(goal_.keep);
    job_.long_scores.bar = nullptr;
    if (goal_ == Keep::records && !so_far.hits.empty())
      launcher_.set_record(job_, so_far.hits.back().score);
    if (goal_ == Keep::least) job_.wanted = known_.wanted(*device_, goal_);
  }

  // Sets the job's strips, windows and sums for a batch from the front of `rest`, and returns that.
  Range prepare_whole(FoldJob& job, Range rest) {
    for (;;) {
      const u64 most =
          min(shortlist_.largest_batch(false), sums_ ? sums_->largest_batch(rest.begin) : max_u64);
      const Range ranks = rest.first(min(whole_.size(least_batch(rest.begin)), most));
      shortlist_.keep_all(job, ranks, whole_.first_rung());
      if (!sums_ || sums_->prepare(job)) return ranks;
      whole_.overflowed(ranks.size());
    }
  }

  // Adds up the terms of ranks that are in no slice of this solver, such as another process's.
  void catch_up(Range gap) {
    while (!gap.empty()) {
      stop_if_interrupted();
      const double start = now();
      FoldJob job = job_;
      const Range ranks = prepare_whole(job, gap);
      sums_->finish(gap.begin = ranks.end);
      whole_.took(ranks.size(), {.visited = job.strips.count}, 0, now() - start, 0);
    }
  }

  // Both take a batch from the front of `rest`. The tally's evidence has a digest of the hits that
  // are among the compared ranks.
  Tally take_whole(Range& rest, Range compared) {
    for (;;) {
      const double start = now();
      FoldJob job = job_;
      job.watched = watched_;
      job.compared = compared;
      job.may_pause = compared.empty();
      const Range ranks = prepare_whole(job, rest);
      if (const Range watched = ranks.intersect(watched_); sums_ && !watched.empty())
        sums_->disclose(shortlist_.candidates_in(watched));
      if (std::optional<Tally> tally = launch(job, ranks, whole_, start)) {
        if (sums_) sums_->finish(ranks.end);
        rest.begin = ranks.end;
        const u64 left = job_.domain.ranks.end - ranks.end;
        if (compared.empty()) shortlist_.consider_screen(whole_.seconds_for(left));
        return std::move(*tally);
      }
    }
  }

  // Nothing if it failed, and then the next try is smaller.
  std::optional<Tally> take_shortened(Range& rest) {
    const double start = now();
    const u64 least = max(least_slice(rest.begin), least_shortened);
    const Range ranks = rest.first(min(shortened_.size(least), shortlist_.largest_batch(true)));
    FoldJob job = job_;
    job.compared = draw_compared(ranks);
    if (!shortlist_.shorten(job, ranks, shortened_.first_rung())) {
      shortened_.overflowed(ranks.size());
      return std::nullopt;
    }
    std::optional<Tally> tally = launch(job, ranks, shortened_, start);
    if (!tally) return tally;
    rest.begin = ranks.end;
    shortlist_.consider_screen(shortened_.seconds_for(job_.domain.ranks.end - ranks.end));
    const double seconds = now() - start;
    comparing_credit_ += comparing_share * seconds;
    untested_seconds_ += seconds;
    if (!job.compared.empty()) compare_with_plain(job.compared, *tally);
    return tally;
  }

  // It includes the watched ranks, since only a whole batch has a digest of all their values.
  Range draw_compared(Range batch) {
    const Range watched = batch.intersect(watched_);
    const bool is_owed = std::exchange(owes_comparison_, false);
    if (!is_audited_ || comparing_credit_ < least_comparing_seconds)
      return is_owed ? batch.first(least_shortened) : watched;
    const u64 size =
        clamp<u64>(whole_.ranks_in(comparing_credit_), max<u64>(watched.size(), 1), batch.size());
    const u64 drawn = batch.begin + mul_high(scramble(++draws_), batch.size() - size + 1);
    const u64 begin = watched.empty() ? drawn : min(watched.begin, batch.end - size);
    return {begin, begin + size};
  }

  void compare_with_plain(Range compared, Tally& tuned) {
    const double start = now();
    Tally plain{.digest = Digest{}};
    Evidence& evidence = plain.evidence;
    for (Range rest = compared; !rest.empty();) {
      const Tally batch = take_whole(rest, compared);
      plain.append(goal_, batch);
      evidence.digest += batch.evidence.digest;
      evidence.total += batch.evidence.total;
      evidence.seconds += batch.evidence.seconds;
    }
    Result zero;  // stands for all that came before
    zero.add(goal_, {});
    require(evidence.digest.hash == tuned.evidence.digest.hash &&
                fits_windows(goal_, zero, tuned.result, {{compared, &plain.result}}),
            "the tuned method has other hits in ", range_text(job_.domain, compared),
            " than plain has; the algorithm 'plain' does without its sieve and its screen");
    tuned.digest = plain.digest;
    tuned.evidence.total = evidence.total;
    compared_ranks_ += is_audited_ ? compared.size() : 0;
    compared_hits_ += is_audited_ ? low_half(evidence.digest.value_sum) : 0;
    tuned.evidence.seconds += now() - start;
    // What the slice's own window costs is not held against later ones.
    comparing_credit_ = std::max(comparing_credit_ - (now() - start - evidence.seconds), -0.002);
  }

  // Nothing if the batch has to be done in smaller ones. Its time counts from `start`.
  std::optional<Tally> launch(FoldJob& job, Range ranks, BatchPlan& plan, double start) {
    const bool is_inspected = is_audited_ && inspector_;
    const Range inspected = &plan == &whole_ ? ranks : Range{};
    if (is_inspected) inspector_->prepare(job, inspected);
    const double launched = now();
    std::optional<Folded> folded = launcher_.run(job, {plan.first_rung(), shortlist_.role()}, true);
    shortlist_.learn(job, folded ? folded->fullness : 1);
    if (!folded) {
      plan.overflowed(ranks.size());
      return std::nullopt;
    }
    const double launching = now() - launched;
    plan.launched(ranks.size(), launching);
    if (launching > 1) announce_long_launches(ranks.begin, launching, "on the card");
    const double inspecting =
        is_inspected ? inspector_->inspect(job, plan.first_rung(), inspected, *folded) : 0;
    Tally tally = tally_of(*folded, job.compared, inspected.intersect(watched_));
    tally.evidence.seconds = inspecting;
    tally.skipped = ranks.size() - shortlist_.count();
    // Far out the windows take the same time for any batch, and so do a few survivors.
    const bool is_idle = &plan == &shortened_ && shortlist_.count() < candidates_at_once();
    plan.took(ranks.size(), tally, folded->fullness, now() - start - inspecting,
              shortlist_.window_seconds() + (is_idle ? launching : 0));
    return tally;
  }

  Tally tally_of(Folded& folded, Range compared, Range watched) const {
    const Summary& summary = folded.summary;
    auto [total, hits] = take_yield(folded, goal_.keep);
    Tally tally{.result = {.total = total},
                .visited = summary.done + folded.left.size(),
                .skipped = 0,
                .counted = true,
                .digest = summary.digest,
                .widened = folded.widened};
    tally.evidence.digest = {summary.compared, summary.hits};
    tally.evidence.total = summary.watched_total;

    std::vector<u64>& ranks = folded.left;
    std::ranges::sort(ranks);
    std::vector<Outcome> outcomes(ranks.size());
    const double start = now();
    function_->share_out(device_->threads(), ranks.size(), [&](u64 i) {
      stop_if_interrupted();
      outcomes[i] = on_host(ranks[i]);
    });
    tally.widened.host_seconds = ranks.empty() ? 0 : now() - start;
    tally.widened.met_probable_prime |= tests_primality_ && !ranks.empty();
    const auto from_kernel = static_cast<i64>(hits.size());
    for (u64 i = 0; i < ranks.size(); ++i) {
      auto& [value, score] = outcomes[i];
      const u64 added = goal_ == Keep::count ? u64{score != 0} : residue(score);
      if (score && compared.contains(ranks[i]))
        tally.evidence.digest += {hash_of_hit(ranks[i], value.low_bits(), added), 1};
      if (watched.contains(ranks[i])) {
        *tally.digest +=
            Digest::of(key_of(job_.domain, candidate_at(job_.domain, ranks[i])), value.low_bits());
        tally.evidence.total += added;
      }
      hits.push_back({ranks[i], std::move(score)});
    }
    std::ranges::inplace_merge(hits, hits.begin() + from_kernel, {}, &Hit::candidate);
    for (Hit& hit : hits) tally.result.add(goal_, std::move(hit));
    return tally;
  }

  Outcome on_host(u64 rank) const {
    try {
      return function_->exact(candidate_at(job_.domain, rank));
    } catch (const ArithmeticFault& fault) {
      blame(job_.domain, rank, fault);
    }
  }

  // No launch is shorter than its costliest candidate, so the user should hear of those beforehand.
  // A built-in definition, which has no trace, is known to be quick.
  void time_first_candidates(Range ranks) {
    if (!device_->is_gpu() || !function_->has_trace()) return;
    const Stopwatch all;
    for (int tried = 0; tried < 2 || (tried < 32 && all.seconds() < 0.002); ++tried) {
      ranks.begin = first_rank_in(job_.domain, ranks);
      if (ranks.empty()) return;
      const Stopwatch one;
      try {
        on_host(ranks.begin);
      } catch (const CandidateFault&) {
        return;  // the search will come to it
      }
      // An interpreter imports modules for the first.
      if (one.seconds() > (tried == 0 ? 1 : 0.1))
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
  FoldLauncher launcher_;
  Shortlist shortlist_;
  std::optional<RunningSums> sums_;
  BatchPlan whole_;
  BatchPlan shortened_;
  bool tests_primality_;
  bool is_tuned_;
  KnownScores known_;
  bool zero_counts_ = true;
  bool has_started_ = false;
  bool has_announced_ = false;

  // For audits.
  Range watched_;
  bool is_audited_ = false;
  bool owes_comparison_ = false;  // where no ranks are watched, the audit has nothing else
  std::optional<Inspector> inspector_;
  u64 draws_ = 0;
  double comparing_credit_ = 0;  // in seconds
  double untested_seconds_ = 0;
  u64 compared_ranks_ = 0;
  u64 compared_hits_ = 0;
};

}  // namespace

std::unique_ptr<Solver> make_plain_solver(Device& device, const Compiled& compiled,
                                          const Goal& goal, const Question& question,
                                          bool is_tuned) {
  return std::make_unique<PlainSolver>(device, compiled, goal, question, is_tuned);
}

}  // namespace euler
