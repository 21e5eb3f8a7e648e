#include "euler/engines/plain/window_audit.hpp"

#include <algorithm>

#include "euler/model/compare.hpp"
#include "euler/model/evidence.hpp"

namespace euler {
namespace {

// A card waits only while it traces a window, and its idle cores get nearly the time of two
// batches.
constexpr double background_seconds = 0.085;

// A shorter one would spend its time on being set up.
constexpr double least_window_seconds = 0.005;

// Until it has traced so many candidates a second, a card does not wait for credit. It only rests
// for so many times as long as the latest window held it up. For quick candidates it does not even
// rest: there a long wait means that the launches have queued behind another program's.
constexpr double least_candidates_a_second = 1.25e6;
constexpr double rest_for_each_second = 25;
constexpr double quick_rank_seconds = 3e-6;

// The check of what is kept takes so many ranks, and a few launches. Those are short beside a long
// batch, unless a candidate takes the reference long.
constexpr u64 kept_ranks = 1024;
constexpr double long_batch_seconds = 0.01;
constexpr double long_rank_seconds = 2e-5;

}  // namespace

void WindowAudit::abandon_background() {
  stop_ = true;
  background_ = {};  // which waits for it
  stop_ = false;
}

void WindowAudit::begin(Range watched) {
  abandon_background();
  checked_.clear();
  draws_ += watched.begin;  // which comes from the seed
  is_owed_ = watched.empty();
}

void WindowAudit::earn(double seconds, double worked_seconds) {
  credit_ += seconds;
  owed_candidates_ += least_candidates_a_second * worked_seconds;
  rested_seconds_ += worked_seconds;
  batch_seconds_ = worked_seconds;
}

bool WindowAudit::is_due() const {
  if (credit_ >= 0) return true;
  return tools_->device->is_gpu() && owed_candidates_ > 0 &&
         (rank_seconds_ < quick_rank_seconds || rested_seconds_ >= rest_seconds_);
}

Range WindowAudit::draw_from(Range batch, u64 size) {
  const u64 begin = batch.begin + mul_high(scramble(++draws_), batch.size() - size + 1);
  return {begin, begin + size};
}

Range WindowAudit::draw(Range batch) {
  batch_ = batch;
  if (background_.valid() &&
      background_.wait_for(std::chrono::seconds(0)) == std::future_status::ready)
    collect_background();
  if (batch.empty() || background_.valid() || failure_) return window_ = {};
  const bool is_owed = std::exchange(is_owed_, false);
  if (!is_due()) return window_ = batch.first(is_owed ? 64 : 0);
  const double seconds = tools_->device->is_gpu()
                             ? std::clamp(rest_seconds_, background_seconds, 1.0)
                             : std::max(credit_, least_window_seconds);
  const u64 ranks_each =
      tools_->check.domain.kind == Domain::Kind::primes ? bit_length(batch.end) / 2 : 1;
  const u64 most =
      min(min(min(widest_, most_traced), tools_->launcher->capacity()) * ranks_each, batch.size());
  const auto size =
      static_cast<u64>(std::clamp(seconds / rank_seconds_, 1.0, static_cast<double>(most)));
  return window_ = draw_from(batch, size);
}

void WindowAudit::check(const FoldJob& job, u32 first_rung, bool is_watched, Folded& folded) {
  if (window_.empty()) {
    // While the cores are busy with one window, a short search may end without another.
    const bool is_quick = has_timed_reference_ && rank_seconds_ < long_rank_seconds;
    if (spare_checks_ > 0 && tools_->device->is_gpu() && is_quick && batch_.size() >= kept_ranks &&
        batch_seconds_ >= long_batch_seconds) {
      --spare_checks_;
      check_what_is_kept(job, first_rung, draw_from(batch_, kept_ranks));
    }
    return;
  }
  const double start = tools_->now();
  SeenWindow seen{window_};
  if (is_watched) {
    seen.summary = folded.summary;
    folded.summary.digest = {};
    folded.summary.watched_total = 0;
  }
  const Strips strips = shortlist_->candidates_in(window_);
  if (strips.count > tools_->launcher->capacity()) return;  // the primes were denser than expected
  seen.traced = tools_->launch(job, strips, {first_rung, Pass::Role::traced});
  seen.alone = search_alone(job, first_rung, window_);
  check_what_is_kept(job, first_rung, window_);
  if (failure_) return;
  std::ranges::copy_if(folded.left, std::back_inserter(seen.left),
                       [this](u64 rank) { return window_.contains(rank); });
  // An interpreter's thread must stay free for its signals.
  const bool needs_thread = tools_->device->is_gpu() || tools_->function->is_interpreted();
  background_ = std::async(needs_thread ? std::launch::async : std::launch::deferred, tools_->check,
                           std::move(seen), std::cref(stop_));
  if (!tools_->device->is_gpu()) collect_background();
  const double seconds = tools_->now() - start;
  credit_ -= seconds;
  rest_seconds_ = rest_for_each_second * seconds;
  rested_seconds_ = 0;
}

Folded WindowAudit::search_alone(const FoldJob& job, u32 first_rung, Range ranks) const {
  Strips strips = shortlist_->candidates_in(ranks);
  // Strips of several candidates have their carries and their ties, and yet end soon.
  strips.length = std::clamp(tools_->launcher->strip_length(job.strips.count) / 64, 2U, 8U);
  return tools_->launch(job, strips, {first_rung}, job.keep);
}

// This needs no reference, which may not get through the window. A wrong rule often spares the best
// candidate of a range, so it is tried on several.
void WindowAudit::check_what_is_kept(const FoldJob& job, u32 first_rung, Range window) try {
  if (job.keep == Keep::count) return;
  const u64 part_size = kept_ranks / (job.keep <= Keep::records ? 4 : 1);
  const Goal& goal = tools_->check.goal;
  const Range ranks = window.first(kept_ranks);
  Folded listed = tools_->launch(job, shortlist_->candidates_in(ranks), {first_rung});
  if (!listed.left.empty()) return;
  const std::vector<Hit> values = take_yield(listed, Keep::values).hits;
  for (u64 i = 0; i < ceil_div(ranks.size(), part_size); ++i) {
    const Range part = ranks.piece(i, part_size);
    Result expected;
    for (const Hit& each : values) {
      if (part.contains(each.candidate)) expected.add(goal, each);
    }
    Folded alone = search_alone(job, first_rung, part);
    require(!alone.left.empty() || take_result(alone, goal) == expected,
            "what the solver keeps of ", range_text(tools_->check.domain, part),
            " does not follow from its own values there");
  }
} catch (const Disagreement&) {
  failure_ = std::current_exception();
}

void WindowAudit::collect_background() {
  while (background_.wait_for(std::chrono::milliseconds(20)) == std::future_status::timeout)
    tools_->function->heed_signals();
  CheckedWindow window;
  try {
    window = background_.get();
  } catch (const Disagreement&) {
    failure_ = std::current_exception();
    return;
  }
  if (!stop_ || window.result) {
    rank_seconds_ = window.seconds / static_cast<double>(window.ranks.size());
    has_timed_reference_ = true;
  }
  // The next candidates may be far costlier. That matters less to a card, which has many at once.
  widest_ = max(widest_, (tools_->device->is_gpu() ? 256 : 16) * window.compared);
  owed_candidates_ -= static_cast<double>(window.compared);
  checked_.push_back(std::move(window));
}

// The card is idle now. The candidates that the reference has done by then still count.
void WindowAudit::cut_background_short() {
  const Stopwatch stopwatch;
  background_.wait_for(std::chrono::duration<double>(std::clamp(credit_, 0.001, 0.05)));
  stop_ = true;
  collect_background();
  stop_ = false;
  credit_ -= stopwatch.seconds();
}

std::vector<WindowSample> WindowAudit::conclude(Auditor& auditor, const Slice& slice,
                                                const Result& ours) {
  if (background_.valid()) cut_background_short();
  if (failure_) std::rethrow_exception(failure_);
  std::vector<WindowSample> doubtful;
  std::vector<WindowResult> results;
  for (const CheckedWindow& window : checked_) {
    auditor.record(retraced_candidates, window.compared);
    if (window.result) results.push_back({window.ranks, &*window.result});
    for (const Entry& entry : window.doubtful)
      doubtful.push_back({entry.rank, entry.score.limbs[0]});
  }
  require(fits_windows(tools_->check.goal, slice.before, ours, results),
          "the solver has the right values in the windows of ",
          range_text(tools_->check.domain, slice.range),
          ", but has kept other candidates than the reference");
  return doubtful;
}

}  // namespace euler
