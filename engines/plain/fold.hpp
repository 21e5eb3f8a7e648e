// A definition on every candidate of a strip, in checked integers.
#pragma once

#include "euler/engines/plain/evaluate.hpp"
#include "euler/engines/plain/fold_job.hpp"

namespace euler {

namespace detail {

template <class Definition>
concept WatchesBranches = Definition::watches_branches;

// For most candidates the totals are all there is to do, and one comparison skips the rest. A hit
// is of interest 1 here, an example of a branch of interest 2, and any other candidate of none.
struct Pace {
  u32 look_from;
  u32 pause;  // after so many of the strip's candidates, look_from may have to change

  EULER_SHORT Pace(const FoldJob& job, bool is_watched, u64 next_rank, u32 done, u32 length)
      : look_from(job.keep >= Keep::first_hit || !job.compared.empty() ? 1 : 2), pause(length) {
    if (job.keep <= Keep::records || job.keep >= Keep::least) look_from = 0;
    if (!is_watched) return;
    // A long strip that looked at every candidate would hold up the whole launch.
    const bool is_listed = job.strips.listed != nullptr;
    if (is_listed || job.watched.contains(next_rank)) look_from = 0;
    if (is_listed || next_rank >= job.watched.end) return;
    const u64 change = next_rank < job.watched.begin ? job.watched.begin : job.watched.end;
    const auto ahead = static_cast<u32>(min<u64>(change - next_rank, u32{1} << 31));
    pause = done + min((ahead + job.strips.stride - 1) / job.strips.stride, length - done);
  }
};

// One wrong step of a cursor spoils the rest of its strip, and so shows at the end.
template <class Int, class Cursor>
EULER_SHORT void check_steps([[maybe_unused]] const Cursor& stepped,
                             [[maybe_unused]] const Domain& domain, [[maybe_unused]] u64 rank) {
  if constexpr (SpotChecked<Int>) {
    spot_check(Fact::candidate, Int(rank), [&] {
      const Cursor fresh(domain, rank);
      const u32 count = Cursor::numbers_in_key(domain);
      return digest_key(rank, fresh.numbers.data(), count) ==
             digest_key(rank, stepped.numbers.data(), count);
    });
  }
}

// Of the numbers that a wrong list of primes or a wrong reading of it would give, most have a small
// factor. A whole test of primality could cost more than the definition does.
template <class Int, class Cursor>
EULER_SHORT void check_primes([[maybe_unused]] const FoldJob& job, [[maybe_unused]] u64 strip) {
  if constexpr (SpotChecked<Int> && OneOf<Cursor, NaturalCursor>) {
    if (job.domain.kind != Domain::Kind::primes) return;
    spot_check(Fact::listed_primes, Int(job.strips.rank_of(strip, 0)), [&] {
      bool is_sound = true;
      EULER_ROLLED
      for (u32 i = job.strips.length_of(strip); i-- > 0;) {
        const u64 p = Cursor(job.domain, job.strips.rank_of(strip, i)).numbers[0];
        const auto rest = static_cast<u32>(p % (2 * 3 * 5 * 7));
        is_sound &= p <= 7 || (rest % 2 != 0 && rest % 3 != 0 && rest % 5 != 0 && rest % 7 != 0);
      }
      return is_sound;
    });
  }
}

// The Int inside a Traced, and void for any other.
template <class Int>
struct Untraced {
  using Type = void;
};
template <class Int>
struct Untraced<Traced<Int>> {
  using Type = Int;
};

// Then a strip need keep no wide sum or record, which spares registers and the compiler's time.
template <class Definition>
concept GivesTruth = Definition::gives_truth;

template <class Int, class Definition>
using Scored =
    Either<CheckedInteger<Int> && (sizeof(Int) <= sizeof(Checked128) || !GivesTruth<Definition>),
           Int, Checked64>;

template <class Int, class Cursor, class Definition>
EULER_HD auto outcome_at(const Definition& definition, const Cursor& cursor, const FoldJob& job,
                         Turns<Int>& turns) {
  const auto* numbers = cursor.numbers.data();
  using Inner = typename Untraced<Int>::Type;
  if constexpr (CheckedInteger<Inner>) {
    const Checked64 hash(
        trace_of<Inner, Cursor::size>(definition, numbers, job.domain.size, job.limit, job.scored));
    return ValueAndScore<Checked64>{hash, hash};
  } else {
    const auto outcome = evaluate<Int, Cursor::size>(definition, numbers, job.domain.size,
                                                     job.limit, job.scored, turns);
    if constexpr (OneOf<Scored<Int, Definition>, Int>) {
      return outcome;
    } else {
      const Checked64 truth = static_cast<bool>(outcome.value);
      return ValueAndScore<Checked64>{truth, truth};
    }
  }
}

// What holds any score of the Int.
template <class Int>
using ScoreFor = ScoreIn<typename Int::WordOrBuiltin>;

// A strip's sum and its count of hits. These cost so little that every search keeps them. Fewer
// than 2^32 scores of 64 bits have a sum that fits an i128.
template <class Int>
struct Totals {
  static constexpr bool is_wide = sizeof(typename Int::Magnitude) > sizeof(u64);

  Either<is_wide, ScoreFor<Int>, u128> sum{};
  u32 hits = 0;

  EULER_SHORT void add(const Int& score) {
    hits += score ? 1 : 0;
    if constexpr (is_wide) {
      sum = sum + ScoreFor<Int>::of_checked(score);
    } else {
      sum += score.low_bits();
    }
  }

  EULER_SHORT ScoreFor<Int> whole_sum() const {
    if constexpr (is_wide) {
      return sum;
    } else {
      return Score::of(static_cast<i128>(sum));
    }
  }

  EULER_SHORT u64 low_bits(Keep keep) const {
    return keep == Keep::count ? hits : whole_sum().limbs[0];
  }
};

// The candidates that a strip keeps: its best one here, and the others in the job's list.
template <class Word>
struct Keeper {
  ScoreIn<Word> best;
  u64 best_rank = 0;

  // A list's candidates come in any order. Of equal scores the smaller candidate stays, and a
  // smaller one with a lower score may still be a record. `hits` includes this candidate.
  EULER_SHORT void add(const FoldJob& job, u64 rank, const ScoreIn<Word>& score, bool is_hit,
                       u32 hits) {
    bool is_entry = false;
    if (job.keep <= Keep::records) {
      const bool is_better = job.keep == Keep::minimum ? score < best : best < score;
      if (!is_better && rank >= best_rank) return;
      is_entry = job.keep == Keep::records && job.long_scores.bar_in<Word>(job.bar) < score;
      if (is_better || score == best) *this = {score, rank};
    } else if (job.keep == Keep::first_hit || job.keep == Keep::all_hits) {
      is_entry = is_hit && (job.keep == Keep::all_hits || hits == 1 || rank < best_rank);
      best_rank = is_entry ? rank : best_rank;
    } else if (job.keep >= Keep::least) {
      is_entry = job.keep == Keep::values || job.wanted.contains(LongScores::shortened(score));
    }
    if (is_entry) job.entries.push({rank, job.long_scores.stored(score)});
  }
};

// All that a thread keeps of its strip.
template <class Int>
struct StripState {
  Totals<Int> totals;
  Keeper<typename Int::WordOrBuiltin> keeper;
  bool is_watched;

  // For a candidate that is of more interest than its score. Few are watched or compared, so those
  // sums can stay in memory.
  template <class Cursor>
  EULER_SHORT void look_at(const ValueAndScore<Int>& outcome, const Cursor& cursor, u64 rank,
                           const FoldJob& job, Summary& summary) {
    const auto& [value, score] = outcome;
    const u64 total_before = totals.low_bits(job.keep);
    totals.add(score);
    keeper.add(job, rank, ScoreFor<Int>::of_checked(score), static_cast<bool>(score), totals.hits);
    if (!is_watched) return;
    const u64 added = totals.low_bits(job.keep) - total_before;
    if (score && job.compared.contains(rank))
      summary.compared += hash_of_hit(rank, value.low_bits(), added);
    if (!job.watched.contains(rank)) return;
    const u64 key = digest_key(rank, cursor.numbers.data(), Cursor::numbers_in_key(job.domain));
    summary.digest += Digest::of(key, value.low_bits());
    summary.watched_total += added;
  }
};

template <class Definition>
EULER_SHORT u32 interest_in(const Definition& definition, bool is_hit) {
  if constexpr (WatchesBranches<Definition>) {
    if (definition.branches.news() != 0) return 2;
  }
  return is_hit ? 1 : 0;
}

}  // namespace detail

// Domain: windows_of_this_thread() is set, and a list that is watched ascends.
template <class Int, class Cursor, class Definition>
EULER_HD void fold_strip(const Definition& definition, const FoldJob& job, u64 strip) {
  const Strips& strips = job.strips;
  const u32 length = strips.length_of(strip);
  Summary& summary = job.summaries[strip];
  summary = {.done = length == 0 ? 0 : Summary::abandoned};
  if (length == 0) return;

  u64 rank = strips.rank_of(strip, 0);
  const bool is_watched =
      rank < job.watched.end && strips.rank_of(strip, length - 1) >= job.watched.begin;

  u32 done = 0;
  detail::Pace pace(job, is_watched, rank, done, length);
  constexpr bool watches_branches = detail::WatchesBranches<Definition>;
  if constexpr (watches_branches)
    definition.branches.start(job.branches, windows_of_this_thread().is_spot_checked);
  using Scored = detail::Scored<Int, Definition>;
  const LongScores& long_scores = job.long_scores;
  detail::StripState<Scored> state{{},
                                   {long_scores.bar_in<typename Scored::WordOrBuiltin>(job.bar)},
                                   is_watched || !job.compared.empty()};
  const u64* listed = strips.list_of(strip);
  Cursor cursor(job.domain, rank);
  for (Turns<Int> turns(job.may_pause);; turns.meet()) {
    const auto outcome = detail::outcome_at<Int>(definition, cursor, job, turns);
    if (turns.is_paused()) continue;
    if (detail::interest_in(definition, static_cast<bool>(outcome.score)) < pace.look_from)
        [[likely]] {
      state.totals.add(outcome.score);
    } else {
      if constexpr (watches_branches) definition.branches.offer(job.branches, rank);
      state.look_at(outcome, cursor, rank, job, summary);
    }
    if (++done == pace.pause) [[unlikely]] {
      if (done == length) break;
      pace = detail::Pace(job, is_watched, rank + strips.stride, done, length);
    }
    rank += strips.stride;
    if (listed != nullptr) rank = *(listed += strips.stride);
    cursor.move_to(job.domain, rank);
  }
  detail::check_steps<Int>(cursor, job.domain, rank);
  detail::check_primes<Int, Cursor>(job, strip);
  const auto& totals = state.totals;
  summary.hits = totals.hits;
  if (job.keep == Keep::sum) summary.score = long_scores.added(totals.whole_sum(), strip);
  if (job.keep <= Keep::minimum) summary.score = long_scores.stored(state.keeper.best);
  summary.rank = state.keeper.best_rank;
  summary.done = done;
}

}  // namespace euler
