#include "euler/engines/plain/inspector.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "euler/host/interrupt.hpp"
#include "euler/model/evidence.hpp"

namespace euler {
namespace {

// A window has at most so many candidates, since each sends its trace to the host.
constexpr u64 most_traced = u64{1} << 17;

// Of the solver's time. CPU threads pay for their windows themselves. A card waits only while it
// traces one, and its idle cores get nearly the time of a batch for each.
constexpr double quick_share_on_cpu = 0.07;
constexpr double quick_share_on_card = 0.06;
constexpr double background_seconds = 0.04;

// The part of that which goes to the examples of branches, if there are any.
constexpr double branches_part = 0.35;

// CPython's share, for its examples.
constexpr double example_share = 0.01;

// A shorter one would spend its time on being set up.
constexpr double least_window_seconds = 0.005;
constexpr double least_examples_seconds = 0.001;

// So often, it gets a new example of each branch.
constexpr double example_interval = 0.25;

// The first example of a branch may take this much more than its share.
constexpr double patience_seconds = 1;

constexpr std::array<const char*, static_cast<u8>(Fact::count)> broken_facts{
    "two tests of primality differ at ",
    "the factors do not multiply back to ",
    "a factor is not prime in the factorisation of ",
    "a root is wrong for a number that ends in ",
    "a modular inverse does not multiply to 1, for a number that ends in ",
    "stepping from candidate to candidate has gone astray by the rank "};

}  // namespace

Inspector::Inspector(Device& device, const Function& function, FoldLauncher& launcher,
                     const WindowPlanner& planner, const Domain& domain, const Goal& goal)
    : device_(&device),
      function_(&function),
      launcher_(&launcher),
      planner_(&planner),
      // One thread waits for the card.
      check_{function.quick_reference(), domain, goal,
             max(device.threads() - (device.is_gpu() ? 1 : 0), 1)},
      branches_(function.branches()),
      is_compared_(branches_.size()),
      sampler_(device, branches_.size()),
      findings_(device, broken_facts.size()) {
  findings_.fill_bytes(0);
}

Inspector::~Inspector() { abandon_background(); }

void Inspector::abandon_background() {
  stop_ = true;
  background_ = {};  // which waits for it
  stop_ = false;
}

void Inspector::begin(const Slice& slice) {
  abandon_background();
  checked_.clear();
  samples_.clear();
  examples_.clear();
  watched_ = slice.watched;
  draws_ += slice.watched.begin;  // which comes from the seed
  next_example_at_.assign(branches_.size(), -HUGE_VAL);
  working_since_ = now();
}

Range Inspector::draw_window(Range batch) {
  if (background_.valid() || failure_ || window_credit_ < 0) return {};
  const double seconds =
      device_->is_gpu() ? background_seconds : std::max(window_credit_, least_window_seconds);
  const u64 ranks_each = check_.domain.kind == Domain::Kind::primes ? bit_length(batch.end) / 2 : 1;
  const u64 most =
      min(min(min(widest_, most_traced), launcher_->capacity()) * ranks_each, batch.size());
  const auto size =
      static_cast<u64>(std::clamp(seconds / rank_seconds_, 1.0, static_cast<double>(most)));
  const u64 begin = batch.begin + mul_high(scramble(++draws_), batch.size() - size + 1);
  return {begin, begin + size};
}

void Inspector::prepare(FoldJob& job, Range batch) {
  if (background_.valid() &&
      background_.wait_for(std::chrono::seconds(0)) == std::future_status::ready)
    collect_background();
  window_ = draw_window(batch);
  // A launch watches one range, and the slice's own comes first.
  if (!window_.empty() && batch.intersect(watched_).empty()) job.watched = window_;
  job.windows.findings = findings_.data();
  if (!branches_.empty()) job.branches = sampler_.start();
}

double Inspector::inspect(const FoldJob& job, u32 first_rung, Range batch, Folded& folded) {
  const double start = now();
  const double earned =
      (device_->is_gpu() ? quick_share_on_card : quick_share_on_cpu) * (start - working_since_);
  const double for_branches = branches_.empty() ? 0 : branches_part * earned;
  window_credit_ += earned - for_branches;
  branch_credit_ += for_branches;
  example_credit_ += example_share * (start - working_since_);
  is_in_use_[first_rung] = true;
  for (u32 rung = 1; rung <= top_rung; ++rung) is_in_use_[rung] |= folded.widened.to_rung[rung] > 0;

  const Range ours = batch.intersect(watched_.last(most_traced));
  for (const Entry& entry : trace(job, ours, first_rung).entries)
    samples_.push_back({entry.rank, entry.score.limbs[0]});
  if (!branches_.empty()) take_examples(job, first_rung);
  if (!window_.empty()) check_window(job, first_rung, folded);
  working_since_ = now();
  return working_since_ - start;
}

void Inspector::check_window(const FoldJob& job, u32 first_rung, Folded& folded) {
  const double start = now();
  SeenWindow seen{window_};
  if (job.watched != watched_) {
    seen.summary = folded.summary;
    folded.summary.digest = {};
    folded.summary.watched_total = 0;
  }
  Strips strips = planner_->candidates_in(window_);
  if (strips.count > launcher_->capacity()) return;  // the primes were denser than expected
  seen.traced = launch(job, strips, {first_rung, true});
  // Strips of several candidates have their carries and their ties, and yet end soon.
  strips.length = std::clamp(launcher_->strip_length(job.strips.count) / 64, 1U, 8U);
  seen.alone = launch(job, strips, {first_rung, false}, job.keep);
  std::ranges::copy_if(folded.left, std::back_inserter(seen.left),
                       [this](u64 rank) { return window_.contains(rank); });
  // An interpreter's thread must stay free for its signals.
  const bool needs_thread = device_->is_gpu() || function_->is_interpreted();
  background_ = std::async(needs_thread ? std::launch::async : std::launch::deferred, check_,
                           std::move(seen), std::cref(stop_));
  if (!device_->is_gpu()) collect_background();
  window_credit_ -= now() - start;
}

Folded Inspector::launch(FoldJob job, const Strips& strips, Pass pass, Keep keep) const {
  job.strips = strips;
  job.keep = keep;
  job.bar = first_bar(keep);
  job.wanted = {};
  job.watched = {};
  job.branches = {};
  job.windows.misses = nullptr;
  return launcher_->run(job, pass).value();
}

Folded Inspector::trace(const FoldJob& job, Range ranks, u32 first_rung) const {
  Folded all;
  for (Strips rest = ranks.empty() ? Strips{} : planner_->candidates_in(ranks); rest.count > 0;) {
    const Folded part = launch(job, rest.take(launcher_->capacity()), {first_rung, true});
    all.entries.insert(all.entries.end(), part.entries.begin(), part.entries.end());
    all.left.insert(all.left.end(), part.left.begin(), part.left.end());
  }
  return all;
}

// What the real code and the traced code make of these ranks, which ascend.
std::vector<Sample> Inspector::evaluate(const FoldJob& job, u32 first_rung,
                                        const std::vector<u64>& ranks) {
  listed_.reserve(*device_, std::bit_ceil(ranks.size()));
  listed_.write(ranks);
  const Strips strips{.listed = listed_.data(), .first_rank = 0, .count = ranks.size()};
  std::vector<Sample> samples;
  samples.reserve(ranks.size());
  for (const u64 rank : ranks) samples.push_back({rank});
  const auto sample_of = [&](const Entry& entry) -> Sample& {
    const auto found = std::ranges::lower_bound(samples, entry.rank, {}, &Sample::rank);
    require(found != samples.end(), "the solver lists a candidate that it was not given");
    return *found;
  };
  for (const Entry& entry : launch(job, strips, {first_rung, false}).entries)
    sample_of(entry).score = entry.score.low_bits();
  // A trace needs more numbers than the value does, and one of them may not fit.
  for (const Entry& entry : launch(job, strips, {first_rung, true}).entries)
    sample_of(entry).trace = entry.score.limbs[0];
  for (const Sample& sample : samples) {
    if (sample.score) continue;
    throw Disagreement(text("the solver finished ", candidate_text(check_.domain, sample.rank),
                            " once, and not a second time; suspect a race or failing hardware"));
  }
  return samples;
}

// Each branch has an equal share of the quick reference's time, however rare it is.
void Inspector::take_examples(const FoldJob& job, u32 first_rung) {
  const double start = now();
  const std::vector<std::vector<u64>> examples = sampler_.collect();
  const auto reached = std::ranges::count_if(examples, [](auto& of) { return !of.empty(); });
  // The launches cost the same for few as for many, so the credit is saved up.
  const double seconds = branch_credit_ < least_examples_seconds ? 0 : branch_credit_;
  const auto most = static_cast<double>(min(most_examples_, launcher_->capacity() / 2));
  const double affordable = std::min(seconds / example_seconds_, most);
  const u64 each = static_cast<u64>(affordable) / max<u64>(reached, 1);

  std::vector<u64> ranks;
  std::multimap<u64, u32> for_cpython;
  for (u32 branch = 0; branch < examples.size(); ++branch) {
    const std::vector<u64>& of = examples[branch];
    if (of.empty()) continue;
    const bool is_due = start > next_example_at_[branch];
    if (is_due) next_example_at_[branch] = start + example_interval;
    if (is_due) for_cpython.emplace(of.front(), branch);
    std::copy_n(of.begin(), clamp<u64>(each, is_due ? 1 : 0, of.size()), std::back_inserter(ranks));
  }
  if (ranks.empty()) return;
  std::ranges::sort(ranks);
  ranks.erase(std::ranges::unique(ranks).begin(), ranks.end());
  std::vector<Sample> samples = evaluate(job, first_rung, ranks);

  const Stopwatch stopwatch;
  examples_compared_ += check_.compare(samples);
  if (each > 0) example_seconds_ = stopwatch.seconds() / static_cast<double>(samples.size());
  most_examples_ = max(most_examples_, 16 * samples.size());
  for (Sample& sample : samples) {
    for (auto [each_one, end] = for_cpython.equal_range(sample.rank); each_one != end; ++each_one)
      sample.branches.push_back(each_one->second);
    if (!sample.branches.empty()) examples_.push_back(std::move(sample));
  }
  if (each > 0) branch_credit_ -= now() - start;
}

void Inspector::collect_background() {
  while (background_.wait_for(std::chrono::milliseconds(20)) == std::future_status::timeout)
    function_->heed_signals();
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
  for (const Entry& entry : window.doubtful)
    examples_.push_back({entry.rank, entry.score.limbs[0]});
  checked_.push_back(std::move(window));
}

// The card is idle now. The candidates that the reference has done by then still count.
void Inspector::cut_background_short() {
  const Stopwatch stopwatch;
  background_.wait_for(std::chrono::duration<double>(std::clamp(window_credit_, 0.001, 0.05)));
  stop_ = true;
  collect_background();
  stop_ = false;
  window_credit_ -= stopwatch.seconds();
}

void Inspector::require_facts() const {
  const std::vector<u64> findings = findings_.read();
  for (std::size_t fact = 0; fact < findings.size(); ++fact)
    require(findings[fact] == 0, "in the solver's library, ", broken_facts[fact],
            findings[fact] - 1);
}

void Inspector::compare(const Sample& sample) const {
  const Candidate candidate = candidate_at(check_.domain, sample.rank);
  const char* who = function_->is_interpreted() ? "CPython" : "the definition in big integers";
  try {
    if (sample.trace)
      require_same_trace(check_.domain, sample.rank, *sample.trace, function_->trace(candidate),
                         who);
    if (!sample.score) return;
    require_same_score(check_.domain, sample.rank, *sample.score,
                       function_->second_opinion(candidate).score);
  } catch (const ArithmeticFault& fault) {
    throw Disagreement(text("the solver has a value for ",
                            candidate_text(check_.domain, sample.rank), ", where ", who,
                            " has a fault: ", fault.what()));
  }
}

// The quick reference gets these too, which is how an interpreter checks it.
void Inspector::compare_samples(Auditor& auditor) {
  function_->share_out(device_->threads(), samples_.size(), [&](u64 i) {
    stop_if_interrupted();
    compare(samples_[i]);
  });
  auditor.record("candidates in which both sides of every comparison agree", samples_.size());
  if (function_->is_interpreted()) check_.compare(samples_);
}

// An interpreter has time for few of them.
void Inspector::compare_hits(Auditor& auditor, const std::vector<Hit>& hits) const {
  const auto most = static_cast<u64>(std::clamp(0.001 / rank_seconds_, 64.0, 1024.0));
  std::vector<Sample> samples;
  for (u64 i = 0; i < hits.size(); i += ceil_div(hits.size(), most))
    samples.push_back({.rank = hits[i].candidate, .score = hits[i].score.low_bits()});
  auditor.record("results recomputed by the quick reference", check_.compare(samples));
}

// Those of branches that have had none come first.
void Inspector::compare_examples(Auditor& auditor) {
  const auto is_new = [this](const Sample& example) {
    return example.branches.empty() ||
           std::ranges::any_of(example.branches, [this](u32 each) { return !is_compared_[each]; });
  };
  std::ranges::stable_partition(examples_, is_new);
  for (const Sample& example : examples_) {
    for (const u32 branch : example.branches)
      auditor.record(branch_reached(branch, branches_[branch]), 1);
    if (example_credit_ + (is_new(example) ? patience_seconds : 0) < 0) continue;
    const Stopwatch stopwatch;
    function_->share_out(1, 1, [&](u64 /*only*/) { compare(example); });
    example_credit_ -= stopwatch.seconds();
    for (const u32 branch : example.branches) {
      is_compared_[branch] = true;
      auditor.record(branch_compared(branch), 1);
    }
  }
}

// The slice's result must stay the same with the reference's hits in the windows for the solver's.
void Inspector::compare_results(const Slice& slice, const Result& ours) const {
  const Goal& goal = check_.goal;
  Result merged = slice.before;
  Result patched = slice.before;
  merged.append(goal, ours);
  auto next = ours.hits.begin();
  for (const CheckedWindow& window : checked_) {
    if (!window.result) continue;
    for (; next != ours.hits.end() && next->candidate < window.ranks.end; ++next) {
      if (next->candidate < window.ranks.begin) patched.add(goal, *next);
    }
    patched.append(goal, *window.result);
  }
  for (; next != ours.hits.end(); ++next) patched.add(goal, *next);
  require(merged.hits == patched.hits, "the solver has the right values in the windows of ",
          range_text(check_.domain, slice.range),
          ", but has kept other candidates than the reference");
}

void Inspector::audit(Auditor& auditor, const Slice& slice, const Tally& tally) {
  require_facts();
  for (u32 rung = 0; rung <= top_rung; ++rung) {
    if (is_in_use_[rung]) auditor.record("hard cases of the library agree", function_->probe(rung));
  }
  compare_samples(auditor);
  if (background_.valid()) cut_background_short();
  if (failure_) std::rethrow_exception(failure_);
  compare_examples(auditor);
  auditor.record("examples of branches agree", std::exchange(examples_compared_, 0));
  if (function_->is_interpreted()) compare_hits(auditor, tally.result.hits);
  if (!check_.goal.is_total()) compare_results(slice, tally.result);
  for (const CheckedWindow& window : checked_) auditor.record(retraced_candidates, window.compared);
}

}  // namespace euler
