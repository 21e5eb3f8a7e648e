#include "euler/engines/plain/inspector.hpp"

#include <algorithm>

#include "euler/common/spot_checks.hpp"
#include "euler/host/interrupt.hpp"

namespace euler {
namespace {

// The quick reference's share of the solver's time. CPU threads pay for it themselves, and a card
// only for its traces.
constexpr double quick_share_on_cpu = 0.07;
constexpr double quick_share_on_card = 0.04;

// The part of that which goes to examples: of branches, if there are any, and of survivors, of
// which a window has few.
constexpr double branches_part = 0.35;
constexpr double survivors_part = 0.65;

// CPython's share, for its examples.
constexpr double example_share = 0.01;

// That of searching again without pauses.
constexpr double unpaused_share = 0.015;

constexpr std::array<const char*, static_cast<u8>(Fact::count)> broken_facts{
    "two tests of primality differ at ",
    "the factors do not multiply back to ",
    "a factor is not prime in the factorisation of ",
    "a root is wrong for a number that ends in ",
    "a modular inverse does not multiply to 1, for a number that ends in ",
    "stepping from candidate to candidate has gone astray by the rank ",
    "a candidate that should be prime has a small factor, in the strip from ",
    "the screen has listed other candidates than pass it, in the strip from the rank "};

}  // namespace

Inspector::Inspector(Device& device, const Function& function, FoldLauncher& launcher,
                     const Shortlist& shortlist, const Domain& domain, const Goal& goal)
    // One thread waits for the card.
    : tools_{&device,
             &function,
             &launcher,
             {function.quick_reference(), domain, goal,
              max(device.threads() - (device.is_gpu() ? 1 : 0), 1)}},
      shortlist_(&shortlist),
      windows_(tools_, shortlist),
      branches_(tools_),
      pauses_(tools_, shortlist),
      findings_(device, broken_facts.size()) {
  findings_.fill_bytes(0);
}

void Inspector::begin(const Slice& slice) {
  windows_.begin(slice.watched);
  branches_.begin(slice.watched);
  pauses_.begin(slice.watched);
  samples_.clear();
  watched_ = slice.watched;
  working_since_ = tools_.now();
}

void Inspector::prepare(FoldJob& job, Range whole) {
  const Range window = windows_.draw(whole);
  // A launch watches one range, and the slice's own comes first.
  if (!window.empty() && whole.intersect(watched_).empty()) job.watched = window;
  pauses_.prepare(job, whole);
  if (branches_.has_branches()) job.branches = branches_.wanted();
}

double Inspector::inspect(const FoldJob& job, u32 first_rung, Range whole, Folded& folded) {
  const double start = tools_.now();
  const double worked = start - working_since_;
  const double earned =
      (tools_.device->is_gpu() ? quick_share_on_card : quick_share_on_cpu) * worked;
  const double part = whole.empty() ? survivors_part : branches_.has_branches() ? branches_part : 0;
  const double for_branches = part * earned;
  windows_.earn(earned - for_branches, worked);
  pauses_.earn(unpaused_share * worked);
  branches_.earn(for_branches, example_share * worked);
  is_in_use_[first_rung] = true;
  for (u32 rung = 1; rung <= top_rung; ++rung)
    is_in_use_[rung] |= folded.widened.ending_on(rung) > 0;

  take_samples(job, whole.intersect(watched_.last(WindowAudit::most_traced)), first_rung);
  if (part > 0) branches_.take_examples(job, first_rung, whole.empty());
  pauses_.check(job, first_rung, folded);
  windows_.check(job, first_rung, job.watched != watched_, folded);
  working_since_ = tools_.now();
  return working_since_ - start;
}

void Inspector::take_samples(const FoldJob& job, Range ranks, u32 first_rung) {
  for (Strips rest = ranks.empty() ? Strips{} : shortlist_->candidates_in(ranks); rest.count > 0;) {
    const Strips part = rest.take(tools_.launcher->capacity());
    for (const Entry& entry : tools_.launch(job, part, {first_rung, Pass::Role::traced}).entries)
      samples_.push_back({entry.rank, entry.score.limbs[0]});
  }
}

void Inspector::require_facts() const {
  const std::vector<u64> findings = findings_.read();
  for (std::size_t fact = 0; fact < findings.size(); ++fact)
    require(findings[fact] == 0, "in the solver's library, ", broken_facts[fact],
            findings[fact] - 1);
}

// The quick reference gets these too, which is how an interpreter checks it.
void Inspector::compare_samples(Auditor& auditor) {
  tools_.function->share_out(tools_.device->threads(), samples_.size(), [&](u64 i) {
    stop_if_interrupted();
    tools_.compare(samples_[i]);
  });
  auditor.record("candidates in which both sides of every comparison agree", samples_.size());
  if (tools_.function->is_interpreted()) tools_.check.compare(samples_);
}

// An interpreter has time for few of them.
void Inspector::compare_hits(Auditor& auditor, const std::vector<Hit>& hits) const {
  const auto most = static_cast<u64>(std::clamp(0.001 / windows_.rank_seconds(), 64.0, 1024.0));
  std::vector<WindowSample> samples;
  for (u64 i = 0; i < hits.size(); i += ceil_div(hits.size(), most))
    samples.push_back({.rank = hits[i].candidate, .score = hits[i].score.low_bits()});
  auditor.record("results recomputed by the quick reference", tools_.check.compare(samples));
}

void Inspector::audit(Auditor& auditor, const Slice& slice, const Tally& tally) {
  require_facts();
  for (u32 rung = 0; rung <= top_rung; ++rung) {
    if (is_in_use_[rung])
      auditor.record("hard cases of the library agree", tools_.function->probe(rung));
  }
  compare_samples(auditor);
  auditor.record("candidates have the same values without pauses", pauses_.take_count());
  branches_.conclude(auditor, windows_.conclude(auditor, slice, tally.result));
  if (tools_.function->is_interpreted()) compare_hits(auditor, tally.result.hits);
}

}  // namespace euler
