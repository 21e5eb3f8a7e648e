// The plain kernel: a definition on every candidate of a strip, in checked integers. NVRTC can
// compile this file and all that it includes.
#pragma once

#include "euler/common/traced.hpp"
#include "euler/engines/plain/cursors.hpp"
#include "euler/engines/plain/fold_job.hpp"
#include "euler/engines/sieve/spot_checked.hpp"

namespace euler {

template <u32 Rung, class Factorer = BySieve>
using IntAt = Checked<WordAt<Rung>, Factorer>;

// The Int of the lowest rung, in which nearly all candidates finish.
using NarrowInt = IntAt<0>;

template <class Int>
struct ValueAndScore {
  Int value;
  Int score;
};

namespace detail {

template <class Int, class Returned>
EULER_HD Int as_int(const Returned& returned) {
  refuse_float<Returned>();
  static_assert(OneOf<Returned, Int, bool, Constant> || FloatingPoint<Returned>,
                "euler: value and score must return Int or bool, since a built-in integer wraps "
                "and has no sign to spare. Declare the function, and its variables, as Int.");
  return Int(returned);
}

}  // namespace detail

template <class Definition, class... Arguments>
concept ScoresWith = requires(const Definition& definition, Arguments... arguments) {
  definition.score(arguments...);
};

// What a definition makes of a candidate whose value is known.
template <class Int, class Definition, class... Arguments>
EULER_HD Int score_of(const Definition& definition, const Int& value, u64 limit,
                      const Arguments&... arguments) {
  if constexpr (ScoresWith<Definition, Arguments..., Int, Int>) {
    return detail::as_int<Int>(definition.score(arguments..., value, Int(limit)));
  } else if constexpr (ScoresWith<Definition, Arguments..., Int>) {
    return detail::as_int<Int>(definition.score(arguments..., value));
  } else {
    return value;
  }
}

template <class Int, u32 Size, class Definition, class Number>
EULER_HD ValueAndScore<Int> evaluate(const Definition& definition, const Number* numbers, u32 count,
                                     u64 limit, bool scored) {
  return with_arguments<Int, Size>(numbers, count, [&](const auto&... arguments) {
    const Int value = detail::as_int<Int>(definition.value(arguments...));
    return ValueAndScore<Int>{value,
                              scored ? score_of(definition, value, limit, arguments...) : value};
  });
}

// The hash of all that the definition compared on the way to its outcome.
template <class Int, u32 Size, class Definition, class Number>
EULER_HD u64 trace_of(const Definition& definition, const Number* numbers, u32 count, u64 limit,
                      bool scored) {
  trace_of_this_thread() = 0;
  evaluate<Traced<Int>, Size>(definition, numbers, count, limit, scored).score.seen();
  return trace_of_this_thread();
}

namespace detail {

template <class Definition>
concept WatchesBranches = Definition::watches_branches;

// For most candidates the totals are all there is to do, and one comparison skips the rest. A hit
// is of interest 1 here, an example of a branch of interest 2, and any other candidate of none.
struct Pace {
  u32 look_from;
  u32 pause;  // after so many of the strip's candidates, look_from may have to change

  EULER_SHORT Pace(const FoldJob& job, bool is_watched, u64 next_rank, u32 done, u32 length)
      : look_from(job.keep >= Keep::first_hit ? 1 : 2), pause(length) {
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

// The Int inside a Traced, and void for any other.
template <class Int>
struct Untraced {
  using Type = void;
};
template <class Int>
struct Untraced<Traced<Int>> {
  using Type = Int;
};

template <class Int, class Cursor, class Definition>
EULER_HD auto outcome_at(const Definition& definition, const Cursor& cursor, const FoldJob& job) {
  const auto* numbers = cursor.numbers.data();
  using Inner = typename Untraced<Int>::Type;
  if constexpr (CheckedInteger<Inner>) {
    const Checked64 hash(
        trace_of<Inner, Cursor::size>(definition, numbers, job.domain.size, job.limit, job.scored));
    return ValueAndScore<Checked64>{hash, hash};
  } else {
    return evaluate<Int, Cursor::size>(definition, numbers, job.domain.size, job.limit, job.scored);
  }
}

// A strip's sum and its count of hits. These cost so little that every search keeps them. Fewer
// than 2^32 scores of 64 bits have a sum that fits an i128.
template <class Int>
struct Totals {
  static constexpr bool is_wide = sizeof(typename Int::Magnitude) > sizeof(u64);

  Either<is_wide, Score, u128> sum{};
  u32 hits = 0;

  EULER_SHORT void add(const Int& score) {
    hits += score ? 1 : 0;
    if constexpr (is_wide) {
      sum = sum + Score::of_checked(score);
    } else {
      sum += score.low_bits();
    }
  }

  EULER_SHORT Score whole_sum() const {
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
struct Keeper {
  Score best;
  u64 best_rank = 0;

  // The strip's candidates come in ascending order, so of equal scores the first stays. `hits`
  // includes this candidate.
  EULER_SHORT void add(const FoldJob& job, u64 rank, const Score& score, bool is_hit, u32 hits) {
    bool is_entry = false;
    if (job.keep <= Keep::records) {
      if (job.keep == Keep::minimum ? score < best : best < score) {
        best = score;
        best_rank = rank;
        is_entry = job.keep == Keep::records;
      }
    } else if (job.keep == Keep::first_hit || job.keep == Keep::all_hits) {
      is_entry = is_hit && (job.keep == Keep::all_hits || hits == 1);
    } else if (job.keep >= Keep::least) {
      is_entry = job.keep == Keep::values || job.wanted.contains(score);
    }
    if (is_entry) job.entries.push({rank, score});
  }
};

}  // namespace detail

// Domain: windows_of_this_thread() is set.
template <class Int, class Cursor, class Definition>
EULER_HD void fold_strip(const Definition& definition, const FoldJob& job, u64 strip) {
  const Strips& strips = job.strips;
  const u32 length = strips.length_of(strip);
  Summary& summary = job.summaries[strip];
  summary = {.done = length == 0 ? 0 : Summary::abandoned};
  if (length == 0) return;

  const u64 first = strips.first_of(strip);
  u64 rank = strips.rank_at(first);
  const u64 last_rank = strips.rank_at(first + u64{length - 1} * strips.stride);
  const bool is_watched = rank < job.watched.end && last_rank >= job.watched.begin;

  u32 done = 0;
  detail::Pace pace(job, is_watched, rank, done, length);
  constexpr bool watches_branches = detail::WatchesBranches<Definition>;
  if constexpr (watches_branches)
    definition.branches.start(job.branches, windows_of_this_thread().findings != nullptr);
  detail::Totals<Either<CheckedInteger<Int>, Int, Checked64>> totals;
  detail::Keeper keeper{job.bar};
  const u64* listed = strips.listed == nullptr ? nullptr : strips.listed + first;
  for (Cursor cursor(job.domain, rank);; cursor.move_to(job.domain, rank)) {
    const auto [value, score] = detail::outcome_at<Int>(definition, cursor, job);
    auto interest = u32{static_cast<bool>(score)};
    if constexpr (watches_branches) interest = definition.branches.news() != 0 ? 2 : interest;
    if (interest < pace.look_from) [[likely]] {
      totals.add(score);
    } else {
      if constexpr (watches_branches) definition.branches.offer(job.branches, rank);
      const u64 total_before = totals.low_bits(job.keep);
      totals.add(score);
      keeper.add(job, rank, Score::of_checked(score), static_cast<bool>(score), totals.hits);
      // Few strips are watched, so these sums can stay in memory.
      if (is_watched && job.watched.contains(rank)) {
        const u64 key = digest_key(rank, cursor.numbers.data(), Cursor::numbers_in_key(job.domain));
        summary.digest += Digest::of(key, value.low_bits());
        summary.watched_total += totals.low_bits(job.keep) - total_before;
      }
    }
    if (++done == pace.pause) [[unlikely]] {
      if (done == length) {
        detail::check_steps<Int>(cursor, job.domain, rank);
        break;
      }
      pace = detail::Pace(job, is_watched, rank + strips.stride, done, length);
    }
    rank += strips.stride;
    if (strips.listed != nullptr) rank = *(listed += strips.stride);
  }
  summary.hits = totals.hits;
  summary.score = job.keep == Keep::sum ? totals.whole_sum() : keeper.best;
  summary.rank = keeper.best_rank;
  summary.done = done;
}

// The job's windows as one of its strips sees them.
EULER_HD inline Windows windows_for(const FoldJob& job, u64 strip) {
  Windows windows = job.windows;
  if (strip >= fold_block_size) windows.misses = nullptr;
  // The first blocks make the spot checks. They take longer, and so should not start last.
  constexpr u64 candidates_for_each_check = 32;
  if (job.strips.first_of(strip) > job.strips.count / candidates_for_each_check)
    windows.findings = nullptr;
  return windows;
}

#ifdef __CUDACC__

// Lets a kernel refer to a parameter without copying it for each thread. Older cards lack it.
#if !defined(__CUDA_ARCH__) || __CUDA_ARCH__ >= 700
#define EULER_IN_PLACE __grid_constant__
#else
#define EULER_IN_PLACE
#endif

// How many blocks must fit a multiprocessor. Rarely used paths, such as factoring a single number,
// would otherwise claim so many registers that few warps do.
template <class Int>
inline constexpr int fold_blocks_to_fit =
    OneOf<Int, NarrowInt, IntAt<0, BySpotCheckedSieve>> ? 4 : 2;

// The body of a kernel with one thread for each strip, in blocks of fold_block_size.
template <class Int, class Cursor, class Definition>
__device__ void fold_in_block(const Definition& definition, const FoldJob& job) {
  const u64 strip = u64{blockIdx.x} * blockDim.x + threadIdx.x;
  if (threadIdx.x == 0) windows_of_this_thread() = windows_for(job, strip);
  __syncthreads();
  if (strip < job.strips.strip_count()) fold_strip<Int, Cursor>(definition, job, strip);
}

#endif

#ifndef __CUDACC_RTC__

// The same on a CPU thread, for some of the strips.
template <class Int, class Cursor, class Definition>
void fold_on_thread(const Definition& definition, const FoldJob& shared_job, Range strips) {
  const FoldJob job = shared_job;  // a copy that stores cannot alias stays in registers
  for (u64 strip = strips.begin; strip < strips.end; ++strip) {
    windows_of_this_thread() = windows_for(job, strip);
    try {
      fold_strip<Int, Cursor>(definition, job, strip);
    } catch (const ArithmeticFault&) {
      continue;  // as a GPU thread ends
    }
  }
}

#endif

}  // namespace euler
