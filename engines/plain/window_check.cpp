#include "euler/engines/plain/window_check.hpp"

#include <algorithm>

#include "euler/host/stopwatch.hpp"
#include "euler/model/auditor.hpp"

namespace euler {
namespace {

constexpr std::size_t most_doubtful = 4;

// The reference's account of a piece of a window.
struct Account {
  Result result{};
  Digest digest{};
  u64 total = 0;  // as Summary::watched_total
  u64 traced = 0;
  u64 compared = 0;
  bool is_whole = true;
  std::vector<Entry> doubtful{};
};

Account recompute(const WindowCheck& check, const SeenWindow& window, Range ranks,
                  const std::atomic<bool>& stop) {
  // A Candidate is large, so its memory is kept for the next piece.
  thread_local std::vector<Candidate> candidates;
  candidates.clear();
  for_each_candidate(check.domain, ranks,
                     [](const Candidate& each) { candidates.push_back(each); });
  std::vector<std::optional<Recomputation>> recomputed = check.reference(candidates, stop);

  // To sort the entries would take longer than to recompute them.
  std::vector<const Entry*> entry_at(ranks.size());
  for (const Entry& entry : window.traced.entries) {
    if (ranks.contains(entry.rank)) entry_at[entry.rank - ranks.begin] = &entry;
  }

  Account piece;
  for (std::size_t i = 0; i < candidates.size(); ++i) {
    const u64 rank = candidates[i].rank;
    const Entry* seen = entry_at[rank - ranks.begin];
    piece.traced += seen != nullptr ? 1 : 0;
    if (seen == nullptr && !std::ranges::binary_search(window.traced.left, rank))
      throw Disagreement("the solver passed over " + candidate_text(check.domain, rank));
    if (!recomputed[i]) {
      piece.is_whole = false;
      if (seen != nullptr && !stop && piece.doubtful.size() < most_doubtful)
        piece.doubtful.push_back(*seen);
      continue;
    }
    auto& [outcome, their_trace] = *recomputed[i];
    if (seen != nullptr) {
      require_same_trace(check.domain, rank, seen->score.limbs[0], their_trace, "the reference");
      ++piece.compared;
    }
    if (!std::ranges::binary_search(window.left, rank)) {
      piece.digest += Digest::of(key_of(check.domain, candidates[i]), outcome.value.low_bits());
      piece.total += check.goal == Keep::count ? u64{outcome.score != 0} : residue(outcome.score);
    }
    piece.result.add(check.goal, {rank, std::move(outcome.score)});
  }
  return piece;
}

}  // namespace

void require_same_trace(const Domain& domain, u64 rank, u64 solvers, u64 theirs, const char* who) {
  if (solvers == theirs) return;
  throw Disagreement(text("on its way to the value of ", candidate_text(domain, rank),
                          ", the solver met other numbers than ", who, " does"));
}

void require_same_score(const Domain& domain, u64 rank, u128 solvers, const BigInt& theirs) {
  if (solvers == theirs.low_bits()) return;
  throw Disagreement(text("for candidate ", candidate_text(domain, rank), " the solver has ",
                          BigInt(static_cast<i128>(solvers)), " and the reference ", theirs));
}

u64 WindowCheck::compare(const std::vector<WindowSample>& samples) const {
  const std::atomic<bool> never = false;
  std::atomic<u64> compared = 0;
  const u64 piece_size = clamp<u64>(samples.size() / (4 * static_cast<u64>(threads)), 1, 256);
  parallel_for(threads, ceil_div(samples.size(), piece_size), [&](u64 i) {
    const Range piece = Range{0, samples.size()}.piece(i, piece_size);
    std::vector<Candidate> candidates;
    candidates.reserve(piece.size());
    for (u64 k = piece.begin; k < piece.end; ++k)
      candidates.push_back(candidate_at(domain, samples[k].rank));
    const WindowSample* sample = &samples[piece.begin];
    for (const std::optional<Recomputation>& theirs : reference(candidates, never)) {
      if (theirs && sample->trace)
        require_same_trace(domain, sample->rank, *sample->trace, theirs->trace, "the reference");
      if (theirs && sample->score)
        require_same_score(domain, sample->rank, *sample->score, theirs->outcome.score);
      if (theirs) ++compared;
      ++sample;
    }
  });
  return compared;
}

CheckedWindow WindowCheck::operator()(SeenWindow window, const std::atomic<bool>& stop) const {
  const Stopwatch stopwatch;
  const u64 traced = window.traced.summary.done;
  std::ranges::sort(window.traced.left);
  std::ranges::sort(window.left);

  // A reference that sieves wants wide pieces.
  const u64 ranks_each = max<u64>(window.ranks.size() / max<u64>(traced, 1), 1);
  const u64 piece_size = clamp<u64>(ceil_div(window.ranks.size(), threads), 1, ranks_each << 13);
  std::vector<Account> pieces(ceil_div(window.ranks.size(), piece_size));
  parallel_for(threads, pieces.size(), [&](u64 i) {
    pieces[i] = recompute(*this, window, window.ranks.piece(i, piece_size), stop);
  });

  Account all;
  for (const Account& piece : pieces) {
    all.result.append(goal, piece.result);
    all.digest += piece.digest;
    all.total += piece.total;
    all.traced += piece.traced;
    all.compared += piece.compared;
    all.is_whole = all.is_whole && piece.is_whole;
    if (all.doubtful.empty()) all.doubtful = piece.doubtful;
  }
  const std::string where = range_text(domain, window.ranks);
  require(all.traced == traced, "the solver has candidates in ", where,
          " that the reference has not");
  if (window.summary && all.is_whole) {
    require(window.summary->digest == all.digest, "the solver has other values in ", where,
            " than the reference");
    require(!goal.is_total() || window.summary->watched_total == all.total,
            "the solver has the right values in ", where,
            ", but they added something else to its total than to the reference's");
  }
  if (all.is_whole && window.alone.left.empty()) {
    require(take_result(window.alone, goal) == all.result, "the solver meets the right numbers in ",
            where, ", but has another result there than the reference");
  }
  return {window.ranks, all.compared,
          all.is_whole ? std::optional(std::move(all.result)) : std::nullopt,
          std::move(all.doubtful), stopwatch.seconds()};
}

}  // namespace euler
