#include "euler/engines/plain/inspector.hpp"

#include <algorithm>

#include "euler/host/interrupt.hpp"
#include "euler/model/evidence.hpp"

namespace euler {
namespace {

// A window has at most so many candidates, since each sends its trace to the host.
constexpr u64 most_traced = u64{1} << 17;

// Of the solver's time. CPU threads pay for their windows themselves. A card waits only while it
// traces one, and its idle cores get nearly the time of a batch for each.
constexpr double window_share_on_cpu = 0.07;
constexpr double window_share_on_card = 0.05;
constexpr double background_seconds = 0.04;
constexpr double example_share = 0.01;

// A shorter one would spend its time on being set up.
constexpr double least_window_seconds = 0.005;

// So often, the launches are asked for new examples of all branches.
constexpr double example_interval = 0.25;

// The first example of a branch may take this much more than its share.
constexpr double patience_seconds = 1;

constexpr std::array<const char*, static_cast<u8>(Fact::count)> broken_facts{
    "two tests of primality differ at ", "the factors do not multiply back to ",
    "a factor is not prime in the factorisation of ", "a root is wrong for a number that ends in ",
    "a modular inverse does not multiply to 1, for a number that ends in "};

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
      wanted_(branches_.size() / 32 + 1),
      wanted_on_device_(device, wanted_.size()),
      examples_on_device_(device, branches_.size()),
      listed_(device, branches_.size()),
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
  wanted_.clear();
  working_since_ = now();
}

Range Inspector::draw_window(Range batch) {
  if (background_.valid() || window_credit_ < 0) return {};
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

  if (branches_.empty()) return;
  if (wanted_.empty() || since_wanting_all_.seconds() > example_interval) {
    wanted_.assign(wanted_on_device_.size(), ~u32{0});
    wanted_on_device_.write(wanted_);
    examples_on_device_.fill_bytes(0);
    since_wanting_all_ = {};
  }
  job.branches = {wanted_on_device_.data(), examples_on_device_.data()};
}

double Inspector::inspect(const FoldJob& job, u32 first_rung, Range batch, Folded& folded) {
  const double start = now();
  const double share = device_->is_gpu() ? window_share_on_card : window_share_on_cpu;
  window_credit_ += share * (start - working_since_);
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
  background_ = std::async(std::launch::async, check_, std::move(seen), std::cref(stop_));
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

void Inspector::take_examples(const FoldJob& job, u32 first_rung) {
  std::map<u64, std::vector<u32>> branches_by_rank;
  const std::vector<u64> offered = examples_on_device_.read();
  for (u32 branch = 0; branch < offered.size(); ++branch) {
    const u32 bit = u32{1} << branch % 32;
    if (offered[branch] == 0 || (wanted_[branch / 32] & bit) == 0) continue;
    wanted_[branch / 32] ^= bit;
    branches_by_rank[offered[branch] - 1].push_back(branch);
  }
  if (branches_by_rank.empty()) return;
  wanted_on_device_.write(wanted_);

  std::vector<u64> ranks;
  for (const auto& [rank, branches] : branches_by_rank) ranks.push_back(rank);
  listed_.write(ranks);
  const Strips strips{.listed = listed_.data(), .first_rank = 0, .count = ranks.size()};
  const std::vector<Entry> scores = launch(job, strips, {first_rung, false}).entries;
  const std::vector<Entry> traces = launch(job, strips, {first_rung, true}).entries;
  for (auto& [rank, branches] : branches_by_rank) {
    const auto score = std::ranges::find(scores, rank, &Entry::rank);
    const auto trace = std::ranges::find(traces, rank, &Entry::rank);
    require(score != scores.end(), "the solver finished ", candidate_text(check_.domain, rank),
            " once, and not a second time; suspect a race or failing hardware");
    // A trace needs more numbers than the value does, and one of them may not fit.
    examples_.push_back(
        {rank, trace == traces.end() ? std::nullopt : std::optional(trace->score.limbs[0]),
         u128{score->score.limbs[1]} << 64 | score->score.limbs[0], std::move(branches)});
  }
}

void Inspector::collect_background() {
  while (background_.wait_for(std::chrono::milliseconds(20)) != std::future_status::ready)
    function_->heed_signals();
  CheckedWindow window = background_.get();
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
    const BigInt score = function_->second_opinion(candidate).score;
    require(score.low_bits() == *sample.score, "for candidate ",
            candidate_text(check_.domain, sample.rank), " the solver has ",
            BigInt(static_cast<i128>(*sample.score)), " and the reference ", score);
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
  if (!function_->is_interpreted()) return;

  std::vector<Candidate> candidates;
  samples_.insert(samples_.end(), examples_.begin(), examples_.end());
  for (const Sample& sample : samples_)
    candidates.push_back(candidate_at(check_.domain, sample.rank));
  const auto recomputed = check_.reference(candidates, stop_);
  for (std::size_t i = 0; i < samples_.size(); ++i) {
    if (recomputed[i] && samples_[i].trace)
      require_same_trace(check_.domain, samples_[i].rank, *samples_[i].trace, recomputed[i]->trace,
                         "the reference");
  }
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
  compare_examples(auditor);
  if (!check_.goal.is_total()) compare_results(slice, tally.result);
  for (const CheckedWindow& window : checked_) auditor.record(retraced_candidates, window.compared);
}

}  // namespace euler
