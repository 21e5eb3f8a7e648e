#include "euler/engines/plain/window_audit.hpp"

#include <algorithm>

#include "euler/model/compare.hpp"
#include "euler/model/evidence.hpp"

namespace euler {
namespace {

// A card waits only while it traces a window, and its idle cores get nearly the time of a batch.
constexpr double background_seconds = 0.04;

// A shorter one would spend its time on being set up.
constexpr double least_window_seconds = 0.005;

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

Range WindowAudit::draw(Range batch) {
  if (background_.valid() &&
      background_.wait_for(std::chrono::seconds(0)) == std::future_status::ready)
    collect_background();
  if (batch.empty() || background_.valid() || failure_) return window_ = {};
  if (std::exchange(is_owed_, false) && credit_ < 0) return window_ = batch.first(64);
  if (credit_ < 0) return window_ = {};
  const double seconds =
      tools_->device->is_gpu() ? background_seconds : std::max(credit_, least_window_seconds);
  const u64 ranks_each =
      tools_->check.domain.kind == Domain::Kind::primes ? bit_length(batch.end) / 2 : 1;
  const u64 most =
      min(min(min(widest_, most_traced), tools_->launcher->capacity()) * ranks_each, batch.size());
  const auto size =
      static_cast<u64>(std::clamp(seconds / rank_seconds_, 1.0, static_cast<double>(most)));
  const u64 begin = batch.begin + mul_high(scramble(++draws_), batch.size() - size + 1);
  return window_ = {begin, begin + size};
}

void WindowAudit::check(const FoldJob& job, u32 first_rung, bool is_watched, Folded& folded) {
  if (window_.empty()) return;
  const double start = tools_->now();
  SeenWindow seen{window_};
  if (is_watched) {
    seen.summary = folded.summary;
    folded.summary.digest = {};
    folded.summary.watched_total = 0;
  }
  Strips strips = shortlist_->candidates_in(window_);
  if (strips.count > tools_->launcher->capacity()) return;  // the primes were denser than expected
  seen.traced = tools_->launch(job, strips, {first_rung, Pass::Role::traced});
  // Strips of several candidates have their carries and their ties, and yet end soon.
  strips.length = std::clamp(tools_->launcher->strip_length(job.strips.count) / 64, 1U, 8U);
  seen.alone = tools_->launch(job, strips, {first_rung}, job.keep);
  std::ranges::copy_if(folded.left, std::back_inserter(seen.left),
                       [this](u64 rank) { return window_.contains(rank); });
  // An interpreter's thread must stay free for its signals.
  const bool needs_thread = tools_->device->is_gpu() || tools_->function->is_interpreted();
  background_ = std::async(needs_thread ? std::launch::async : std::launch::deferred, tools_->check,
                           std::move(seen), std::cref(stop_));
  if (!tools_->device->is_gpu()) collect_background();
  credit_ -= tools_->now() - start;
}

void WindowAudit::collect_background() {
  while (background_.wait_for(std::chrono::milliseconds(20)) == std::future_status::timeout)
    tools_->function->heed_signals();
  CheckedWindow window;
  try {
    window = background_.get();
  } catch (const Disagreement&) {
    // The slice's own window comes first, since a fault there is narrowed down to one candidate.
    failure_ = std::current_exception();
    return;
  }
  if (!stop_ || window.result)
    rank_seconds_ = window.seconds / static_cast<double>(window.ranks.size());
  widest_ = max(widest_, 16 * window.compared);  // the next candidates may be far costlier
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

std::vector<Sample> WindowAudit::conclude(Auditor& auditor, const Slice& slice,
                                          const Result& ours) {
  if (background_.valid()) cut_background_short();
  if (failure_) std::rethrow_exception(failure_);
  std::vector<Sample> doubtful;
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
