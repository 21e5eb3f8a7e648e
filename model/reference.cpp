#include "euler/model/reference.hpp"

#include "euler/host/errors.hpp"
#include "euler/host/interrupt.hpp"
#include "euler/host/threads.hpp"

namespace euler {
namespace {

struct ReferenceSolver : Solver {
  Reference reference;
  Domain domain;
  Goal goal = Keep::sum;
  u64 limit = 0;
  bool scored = true;
  int threads = 1;
  std::vector<u64> totals{0};  // of the values up to each n, as far as they were needed

  bool scores_totals() const { return scored && reference.score_of_total; }

  void extend_totals(u64 end) {
    const u64 first = totals.size();
    if (end <= first) return;
    std::vector<u64> values(end - first);
    parallel_for(threads, values.size(), [&](u64 i) {
      stop_if_interrupted();
      values[i] = to_u64(reference.of_candidate(candidate_at(domain, first + i), limit).value);
    });
    for (const u64 value : values) totals.push_back(totals.back() + value);
  }

  Tally search(const Slice& slice) override {
    if (scores_totals()) extend_totals(slice.range.end);
    // Several windows a thread even out the load, but a reference that sieves wants them wide.
    const u64 windows_per_round = 16 * static_cast<u64>(threads);
    const u64 narrowest = reference.of_window ? ceil_div(slice.range.size(), threads) : 1;
    const u64 window_size = clamp<u64>(slice.range.size() / windows_per_round,
                                       clamp<u64>(narrowest, 1, 1 << 14), 1 << 16);
    Tally tally{.digest = Digest{}};
    for (Range rest = slice.range; !rest.empty();) {
      const Range round = rest.take(windows_per_round * window_size);
      std::vector<Tally> parts(ceil_div(round.size(), window_size));
      const auto solve_part = [&](u64 i) {
        stop_if_interrupted();
        parts[i] = solve(round.piece(i, window_size), slice.watched);
      };
      if (reference.is_interpreted()) {
        reference.in_turn(parts.size(), solve_part);
      } else {
        parallel_for(threads, parts.size(), solve_part);
      }
      for (const Tally& part : parts) tally.append(goal, part);
    }
    return tally;
  }

  Tally solve(Range window, Range watched) const {
    Tally tally;
    Digest digest;
    std::vector<Outcome> sieved;
    if (reference.of_window) sieved = reference.of_window(window, limit);
    for_each_candidate(domain, window, [&](const Candidate& candidate) {
      const u64 rank = candidate.rank;
      Outcome outcome =
          sieved.empty() ? outcome_of(candidate) : std::move(sieved[rank - window.begin]);
      if (watched.contains(rank))
        digest += Digest::of(key_of(domain, candidate), outcome.value.low_bits());
      tally.result.add(goal, {rank, std::move(scored ? outcome.score : outcome.value)});
      ++tally.visited;
    });
    tally.skipped = window.size() - tally.visited;
    tally.digest = digest;
    return tally;
  }

  Outcome outcome_of(const Candidate& candidate) const {
    if (const u64 n = candidate.rank; scores_totals())
      return {totals[n] - totals[n - 1], reference.score_of_total(n, totals[n], limit)};
    try {
      return reference.of_candidate(candidate, limit);
    } catch (const ArithmeticFault& fault) {
      blame(domain, candidate.rank, fault);
    }
  }
};

}  // namespace

Reference each_value(std::function<BigInt(u64 n)> value) {
  return {[value = std::move(value)](const Candidate& candidate, u64 /*limit*/) {
    const BigInt both = value(candidate.n());
    return Outcome{both, both};
  }};
}

Reference each_outcome(std::function<Outcome(u64 n)> outcome) {
  return {[outcome = std::move(outcome)](const Candidate& candidate, u64 /*limit*/) {
    return outcome(candidate.n());
  }};
}

std::unique_ptr<Solver> make_reference_solver(Reference reference, const Domain& domain, Goal goal,
                                              u64 limit, bool scored, int threads) {
  auto solver = std::make_unique<ReferenceSolver>();
  solver->threads = reference.is_interpreted() ? 1 : threads;
  solver->reference = std::move(reference);
  solver->domain = domain;
  solver->goal = goal;
  solver->limit = limit;
  solver->scored = scored;
  return solver;
}

void blame(const Domain& domain, u64 rank, const ArithmeticFault& fault) {
  throw CandidateFault(rank, "candidate " + candidate_text(domain, rank) +
                                 (fault.in_reference ? ", in the reference: " : ": ") +
                                 fault.what());
}

}  // namespace euler
