// A C++ definition with running sums. Its value gets them with the candidate's own terms included:
//
//   template <class Int> EULER_HD static Array<Int, 2> adds(Int p) { return {1, p * p}; }
//   template <class Int> EULER_HD static bool value(Int p, Array<Int, 2> sums);
//
// With one sum, both take a plain Int in place of the Array.
//
// A built-in problem may instead score by the total of its values so far, as its Reference does:
//
//   template <class Int> EULER_HD static Int score_of_total(Int n, Int total, Int limit);
#pragma once

#include "euler/engines/plain/sum_tables.hpp"
#include "euler/engines/plain/tuning.hpp"

namespace euler::detail {

EULER_MENTIONS(MentionsAdds, adds)
EULER_MENTIONS(MentionsTotal, score_of_total)

// The host's way to the sums.
struct LedgerOfNumbers {
  const Ledger* ledger = nullptr;
  Axis numbers{};

  // Sets `sums` to those after n. Throws Disagreement unless the terms have made them. Like the
  // members of BigInt, it has no device code.
  EULER_HD void read(const BigInt& n, const BigInt* terms, BigInt* sums, u32 count) const;
};

template <class Int>
EULER_HD Int without_trace(const Int& x) {
  return x;
}

template <class Int>
EULER_HD Int without_trace(const Traced<Int>& x) {
  return x.number;
}

// Sets `sums` to those after the candidate n, whose terms are given. False in a launch that only
// enters the terms.
template <class Int, class Given, u64 Count>
EULER_HD bool find_sums([[maybe_unused]] const LedgerOfNumbers& ledger, const Int& n,
                        const Array<Given, Count>& given, Array<Int, Count>& sums) {
  using Inner = std::remove_cvref_t<decltype(without_trace(n))>;
  Array<Inner, Count> terms;
  Array<Inner, Count> found;
  for (u32 i = 0; i < Count; ++i) terms[i] = without_trace(Int(given[i]));
  if constexpr (CheckedInteger<Inner>) {
    const SumTables& tables = *windows_of_this_thread().sums;
    const u64 place = tables.place_of(without_trace(n));
    for (u32 i = 0; i < Count; ++i) {
      if (tables.making == static_cast<i32>(i)) tables.enter(place, terms[i]);
    }
    if (tables.making >= 0) return false;
    for (u32 i = 0; i < Count; ++i) {
      found[i] = tables.before<Inner>(i, place + 1);
      if (tables.before<Inner>(i, place) + terms[i] != found[i])
        fail(Fault::out_of_domain, "the running sums are wrong");  // the host will say where
    }
  } else {
    ledger.read(without_trace(n), terms.data(), found.data(), Count);
  }
  for (u32 i = 0; i < Count; ++i) sums[i] = found[i];
  return true;
}

template <class Definition>
struct WithSums : Definition {
  using Definition::Definition;

  template <class Int>
  using Terms = decltype(std::declval<const Definition&>().adds(std::declval<Int>()));

  static constexpr u32 sum_count = decltype(as_array(std::declval<Terms<BigInt>>()))::size();
  static_assert(sum_count <= most_sums, "euler: adds can return 8 terms at most.");

  LedgerOfNumbers ledger{};

  template <class Int>
  EULER_HD auto value(Int n) const {
    Array<Int, sum_count> sums;
    const auto call = [&] {
      if constexpr (requires { std::declval<Terms<Int>>().items; }) {
        return Definition::value(n, sums);
      } else {
        return Definition::value(n, sums[0]);
      }
    };
    return find_sums(ledger, n, as_array(this->adds(n)), sums) ? call() : decltype(call())();
  }
};

// Its one running sum is that of the values, and only the score depends on it.
template <class Definition>
struct WithTotal : Definition {
  using Definition::Definition;

  LedgerOfNumbers ledger{};

  BigInt adds(const BigInt& n) const { return this->value(n); }

  template <class Int>
  EULER_HD Int score(Int n, Int value, Int limit) const {
    Array<Int, 1> total;
    if (!find_sums(ledger, n, as_array(value), total)) return 0;
    return this->score_of_total(n, total[0], limit);
  }
};

// The definition as the engine runs it.
template <class Written>
using WithAnySums = Either<MentionsAdds<Written>, WithSums<Written>,
                           Either<MentionsTotal<Written>, WithTotal<Written>, Written>>;

template <class Definition>
inline constexpr u32 sum_count_of = 0;
template <class Definition>
inline constexpr u32 sum_count_of<WithSums<Definition>> = WithSums<Definition>::sum_count;
template <class Definition>
inline constexpr u32 sum_count_of<WithTotal<Definition>> = 1;

template <class Definition>
concept HasSums = (sum_count_of<Definition> > 0);

}  // namespace euler::detail
