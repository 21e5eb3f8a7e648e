#include "euler/engines/plain/branch_audit.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "euler/model/evidence.hpp"

namespace euler {
namespace {

// Less would be spent on setting the launches up.
constexpr double least_examples_seconds = 0.001;

// So often, the last word gets a new example of each branch.
constexpr double example_interval = 0.25;

// The first example of a branch may take this much more than its share.
constexpr double patience_seconds = 1;

}  // namespace

BranchAudit::BranchAudit(const AuditTools& tools)
    : tools_(&tools),
      branches_(tools.function->branches()),
      is_compared_(branches_.size()),
      sampler_(*tools.device, branches_.size()) {}

void BranchAudit::begin(Range watched) {
  draws_ += watched.begin;  // which comes from the seed
  examples_.clear();
  next_example_at_.assign(branches_.size(), -HUGE_VAL);
}

void BranchAudit::earn(double quick_seconds, double last_word_seconds) {
  branch_credit_ += quick_seconds;
  example_credit_ += last_word_seconds;
}

// What the real code and the traced code make of these ranks, which ascend.
std::vector<WindowSample> BranchAudit::evaluate(const FoldJob& job, u32 first_rung,
                                                const std::vector<u64>& ranks) {
  listed_.reserve(*tools_->device, std::bit_ceil(ranks.size()));
  listed_.write(ranks);
  const Strips strips{.listed = listed_.data(), .first_rank = 0, .count = ranks.size()};
  std::vector<WindowSample> samples;
  samples.reserve(ranks.size());
  for (const u64 rank : ranks) samples.push_back({rank});
  const auto sample_of = [&](const Entry& entry) -> WindowSample& {
    const auto found = std::ranges::lower_bound(samples, entry.rank, {}, &WindowSample::rank);
    require(found != samples.end(), "the solver lists a candidate that it was not given");
    return *found;
  };
  const Folded real = tools_->launch(job, strips, {first_rung});
  for (const Entry& entry : real.entries)
    sample_of(entry).score = real.exact(entry.score).low_bits();
  // A trace needs more numbers than the value does, and one of them may not fit.
  for (const Entry& entry : tools_->launch(job, strips, {first_rung, Pass::Role::traced}).entries)
    sample_of(entry).trace = entry.score.limbs[0];
  for (const WindowSample& sample : samples) {
    if (sample.score) continue;
    throw Disagreement(text("the solver finished ",
                            candidate_text(tools_->check.domain, sample.rank),
                            " once, and not a second time; suspect a race or failing hardware"));
  }
  return samples;
}

// A stretch of the list, from anywhere in it.
std::vector<u64> BranchAudit::some_survivors(const Strips& strips, u64 most) {
  std::vector<u64> ranks(strips.listed == nullptr ? 0 : min(most, strips.count));
  const u64 first = mul_high(scramble(++draws_), strips.count - ranks.size() + 1);
  if (!ranks.empty())
    tools_->device->copy(ranks.data(), strips.listed + first, ranks.size() * sizeof(u64));
  return ranks;
}

// Each branch has an equal share of the quick reference's time, however rare it is. The survivors
// of a shortened batch take what those leave.
void BranchAudit::take_examples(const FoldJob& job, u32 first_rung, bool is_shortened) {
  const double start = tools_->now();
  const std::vector<std::vector<u64>> examples = sampler_.collect();
  const auto reached = std::ranges::count_if(examples, [](auto& of) { return !of.empty(); });
  // The launches cost the same for few as for many, so the credit is saved up.
  const double seconds = branch_credit_ < least_examples_seconds ? 0 : branch_credit_;
  const auto most = static_cast<double>(min(most_examples_, tools_->launcher->capacity() / 2));
  const double affordable = std::min(seconds / example_seconds_, most);
  const u64 each = static_cast<u64>(affordable) / max<u64>(reached, 1) / (is_shortened ? 2 : 1);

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
  if (const auto all = static_cast<u64>(affordable); is_shortened && all > ranks.size())
    std::ranges::copy(some_survivors(job.strips, all - ranks.size()), std::back_inserter(ranks));
  if (ranks.empty()) return;
  std::ranges::sort(ranks);
  ranks.erase(std::ranges::unique(ranks).begin(), ranks.end());
  std::vector<WindowSample> samples = evaluate(job, first_rung, ranks);

  const Stopwatch stopwatch;
  examples_compared_ += tools_->check.compare(samples);
  if (affordable >= 1) example_seconds_ = stopwatch.seconds() / static_cast<double>(samples.size());
  most_examples_ = max(most_examples_, 16 * samples.size());
  for (WindowSample& sample : samples) {
    for (auto [each_one, end] = for_cpython.equal_range(sample.rank); each_one != end; ++each_one)
      sample.branches.push_back(each_one->second);
    if (!sample.branches.empty()) examples_.push_back(std::move(sample));
  }
  if (affordable >= 1) branch_credit_ -= tools_->now() - start;
}

// Those of branches that have had none come first.
void BranchAudit::conclude(Auditor& auditor, const std::vector<WindowSample>& more) {
  auditor.record("examples of branches and survivors agree", std::exchange(examples_compared_, 0));
  examples_.insert(examples_.end(), more.begin(), more.end());
  const auto is_new = [this](const WindowSample& example) {
    return std::ranges::any_of(example.branches, [this](u32 each) { return !is_compared_[each]; });
  };
  std::ranges::stable_partition(examples_, is_new);
  for (const WindowSample& example : examples_) {
    for (const u32 branch : example.branches)
      auditor.record(branch_reached(branch, branches_[branch]), 1);
    if (example_credit_ + (is_new(example) ? patience_seconds : 0) < 0) continue;
    const Stopwatch stopwatch;
    tools_->function->share_out(1, 1, [&](u64 /*only*/) { tools_->compare(example); });
    example_credit_ -= stopwatch.seconds();
    for (const u32 branch : example.branches) {
      is_compared_[branch] = true;
      auditor.record(branch_compared(branch), 1);
    }
  }
}

}  // namespace euler
