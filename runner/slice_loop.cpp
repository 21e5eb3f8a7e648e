#include "euler/runner/slice_loop.hpp"

#include <mutex>
#include <numeric>
#include <utility>

#include "euler/host/interrupt.hpp"
#include "euler/runner/findings.hpp"
#include "euler/runner/other_devices.hpp"
#include "euler/runner/ranks/dispatcher.hpp"
#include "euler/runner/ranks/patience.hpp"

namespace euler {
namespace {

// A card takes about half a second to start, which a shorter search would not repay.
constexpr double seconds_on_one_card = 1;

class SliceLoop {
 public:
  SliceLoop(const Run& run, const Scope& scope, Algorithm algorithm, const Level& level,
            SearchState& state)
      : run_(run),
        scope_(&scope),
        level_(&level),
        state_(&state),
        start_(state.frontier),
        orders_{algorithm, level.verify, level.most_full_seconds, options().seed,
                options().saving.interval},
        elapsed_(run.machine->device()),
        worker_(scope, orders_, *run.machine, run.observer),
        queue_(
            state.frontier, state.result.essentials(scope.goal), scope.ranks.end,
            scope.goal == Keep::records && algorithm == Algorithm::tuned && !scope.problem->user) {}

  Timings run() {
    if (!worker_.sliceable()) {
      run_.note_one_piece(*scope_, orders_.algorithm);
    } else if (run_.ranks == nullptr) {
      idle_devices_ = run_.machine->others();
    } else {
      set_ranks(run_.report->ranks.size());
      dispatcher_.emplace(*run_.ranks, Job{request_text(*scope_), orders_, scope_->stage}, queue_,
                          mailbox_);
    }
    for (Patience patience; !finished();) {
      mailbox_.relay(run_.observer);
      if (const std::optional<Delivery> delivery = queue_.collect()) {
        merge(*delivery);
        patience = {};
        continue;
      }
      stop_if_interrupted();
      save_if_due();
      if (!idle_devices_.empty() && has_long_way()) start_other_devices();
      if (const std::optional<Slice> slice = own_slice()) {
        solve(*slice);
      } else {
        patience.nap();
        run_.observer.waiting();
      }
    }
    if (rates_.size() == 1) return timings_;
    const Timings mean = side_by_side();
    if (dispatcher_) dispatcher_->finish();
    other_devices_.reset();
    mailbox_.relay(run_.observer);
    return mean;
  }

  // A disagreement on another rank outweighs whatever else is ending the run.
  void heed_other_ranks() { mailbox_.relay_disagreement(); }

  // For a run that ends early. Another thread may call it.
  std::string keep_findings(bool was_interrupted) {
    const std::scoped_lock lock(state_mutex_);
    return save_or_tell(*scope_, options(), *state_, *run_.saver, was_interrupted);
  }

 private:
  const RunOptions& options() const { return run_.report->options; }
  bool finished() const { return has_enough_ || state_->finished(scope_->goal, scope_->ranks); }

  void save_if_due() {
    const std::scoped_lock lock(state_mutex_);
    run_.saver->save_if_due(*state_);
  }

  void set_ranks(u64 count) {
    queue_.set_ranks(count);
    rates_.resize(count);
    run_.report->ranks.resize(count);
  }

  bool has_long_way() const {
    if (run_.machine->has_named_others()) return true;
    return elapsed_.seconds() > seconds_on_one_card / 2 &&
           progress().seconds_left > seconds_on_one_card;
  }

  void start_other_devices() {
    if (idle_devices_.empty()) return;
    set_ranks(1 + idle_devices_.size());
    run_.report->ranks_are_devices = true;
    other_devices_.emplace(std::exchange(idle_devices_, {}), *scope_, orders_, queue_, mailbox_);
  }

  std::optional<Slice> own_slice() {
    if (!own_failure_) return queue_.take(0, worker_.wanted());
    if (!other_devices_->is_any_at_work() && !queue_.can_collect())
      std::rethrow_exception(own_failure_);
    return std::nullopt;
  }

  void solve(const Slice& slice) {
    try {
      queue_.deliver({worker_.solve(slice)});
    } catch (const OutOfMemory&) {
      throw;  // this rank may be left without a solver
    } catch (const CannotRun& error) {
      const bool is_of_card = dynamic_cast<const CardFailure*>(&error) != nullptr;
      if (is_of_card) start_other_devices();
      if (!is_of_card || !other_devices_)
        return queue_.deliver({.report = {slice.range}, .failure = std::current_exception()});
      own_failure_ = std::current_exception();
      mailbox_.note(run_.machine->name(), leaving_text(error));
      queue_.give_back(0);
    }
  }

  void merge(const Delivery& delivery) {
    const SliceReport& slice = delivery.report;
    const Goal& goal = scope_->goal;
    const std::string origin = delivery.rank == 0 ? "" : delivery.origin + ": ";
    SearchState& state = *state_;
    try {
      worker_.check(slice, state.result);
    } catch (const Disagreement& error) {
      throw Disagreement(origin + error.what());
    }

    std::unique_lock lock(state_mutex_);
    const u64 known = state.result.hits.size();
    state.advance(goal, slice.range.end, slice.solver.result, slice.level(), slice.audited);
    lock.unlock();  // printing may have to wait for a reader
    if (goal.is_list())
      run_.observer.found(scope_->domain, std::span(state.result.hits).subspan(known));
    lock.lock();
    state.store_hits(goal, scope_->stage ? HitStore::memory : options().hit_store);
    lock.unlock();

    if (const auto& has_enough = run_.observer.has_enough)
      has_enough_ = has_enough(state) || !slice.fault.empty();
    if (!slice.fault.empty() && !finished()) throw CannotRun(origin + slice.fault);
    queue_.advance(state.frontier, state.result.essentials(goal));
    count(slice, delivery.rank);
    run_.observer.progress(progress());
  }

  void count(const SliceReport& slice, int rank) {
    RunReport& report = *run_.report;
    timings_.add(slice.timings);
    report.widened += slice.plain ? slice.plain->widened : slice.solver.widened;
    if (!scope_->is_of_parts()) report.visited += slice.solver.visited;
    if (!scope_->stage) report.skipped += slice.solver.skipped;
    report.counted = report.counted && slice.solver.counted;
    report.plain_ran = slice.plain.has_value();
    report.ranks[rank].candidates += std::exchange(report.ranks[rank], slice.share).candidates;
    rates_[rank] = static_cast<double>(slice.range.size()) / slice.seconds;
  }

  // The ranks' mean times, with all waiting charged to the solver, add up to the time that passed.
  Timings side_by_side() const {
    const auto busy = std::ranges::count_if(rates_, [](double rate) { return rate > 0; });
    Timings mean;
    mean.add(timings_, 1 / static_cast<double>(busy));
    mean.solver.seconds = elapsed_.seconds() - mean.plain.seconds - mean.reference_seconds;
    return mean;
  }

  Progress progress() const {
    const u64 frontier = state_->frontier;
    const Range expected = scope_->expected();
    const Range left = expected.intersect({frontier, max_u64});
    Progress progress{frontier - expected.begin, scope_->is_open_ended() ? 0 : expected.size(),
                      std::accumulate(rates_.begin(), rates_.end(), 0.0)};
    progress.seconds_left = static_cast<double>(left.size()) / progress.rate;
    if (level_->cost && level_->verify == Verify::full) {
      // The opening estimate knows how costs grow. The clock corrects it, the more as more is done.
      const auto forecast = [&](Range part) {
        return level_->cost->seconds(part) / static_cast<double>(rates_.size());
      };
      const double trust = 0.02 * forecast({start_, expected.end});
      progress.seconds_left =
          forecast(left) * (elapsed_.seconds() + trust) / (forecast({start_, frontier}) + trust);
    }
    return progress;
  }

  Run run_;
  const Scope* scope_;
  const Level* level_;
  SearchState* state_;
  u64 start_;
  bool has_enough_ = false;
  Orders orders_;
  Meter elapsed_;
  Worker worker_;
  Timings timings_;
  std::vector<double> rates_{0};  // of the ranks that take part, in candidates a second
  SliceQueue queue_;
  Mailbox mailbox_;
  std::optional<Dispatcher> dispatcher_;
  std::vector<DeviceChoice> idle_devices_;
  std::optional<OtherDevices> other_devices_;
  std::exception_ptr own_failure_;  // after which the other devices carry on
  std::mutex state_mutex_;          // against a rescue, for the state and the saver
};

}  // namespace

void Run::note_one_piece(const Scope& scope, Algorithm algorithm) const {
  const std::string cause = text("the ", to_string(algorithm), " method of problem ",
                                 scope.problem->id, " cannot be sliced, so ");
  if (report->options.saving.kind == Saving::Kind::file)
    observer.note(cause + "only its finished result is saved");
  if (ranks != nullptr) observer.note(cause + "rank 0 solves it alone");
}

Timings run_slices(const Run& run, const Scope& scope, Algorithm algorithm, const Level& level,
                   SearchState& state) {
  SliceLoop loop(run, scope, algorithm, level, state);
  const Rescue rescue([&] { return Interrupted().what() + loop.keep_findings(true); });
  // Saved before anything is torn down: a launcher allows about a second, then kills.
  try {
    return loop.run();
  } catch (const Disagreement&) {
    throw;  // what was found no longer counts
  } catch (Error& error) {
    loop.heed_other_ranks();
    error.append(loop.keep_findings(error.exit_code() == Interrupted().exit_code()));
    Rescue::leave_word(error.what());
    throw;
  } catch (const std::bad_alloc&) {
    throw OutOfMemory("the host ran out of memory" + loop.keep_findings(false));
  }
}

}  // namespace euler
