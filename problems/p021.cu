// Problem 21: the sum of the amicable numbers below the limit.
#include "euler/cpu_ref/p021.hpp"
#include "euler/cpu_ref/sieve.hpp"
#include "euler/problems/p021/pair_search.hpp"
#include "euler/problems/problem.hpp"

namespace euler::p021 {
namespace {

constexpr auto explanation =
    R"(The proper divisors of 220 add up to 284, and those of 284 to 220. Two different numbers that do this
are amicable. What is the sum of the amicable numbers below the limit? A number counts even where its
partner is at or above the limit. A perfect number such as 6 is its own partner, and does not count.

Plain: factor n to get the sum m of its proper divisors, then factor m to see whether it leads back.

Tuned: seek only the smaller member n of each pair. Its proper divisors add up to more than itself,
and it is hardly ever a multiple of 6, which leaves one number in twelve. These are built from their
primes, so m comes for free. The pair is amicable just when all divisors of m add up to n + m, and that
can nearly always be denied without factoring m: given which of the primes up to 23 divide m, it is
mostly too large or too small to have that sum. The few that remain are factored.

Integer types: below 3e14 a partner is less than 6 n, and below 2^61 a divisor sum is less than 7
times its number, so 64 bits are ample.)";

struct Amicable {
  template <class Int>
  EULER_HD static Int value(Int n) {
    return divisor_sum(n) - n;
  }

  template <class Int>
  EULER_HD static Int score(Int n, Int partner) {
    return partner != 0 && partner != n && value(partner) == n ? n : 0;
  }
};

// It adds up the members in `counted`, of the pairs whose smaller member is in a slice. Without
// that, it adds up the members in a slice, which takes all pairs from the start.
class PairSolver : public Solver {
 public:
  PairSolver(Device& device, u64 limit, std::optional<Range> counted)
      : device_(&device), search_(device, limit), counted_(counted) {}

  // Each slice goes through the whole tree of stems.
  u64 least_slice(u64 begin) const override {
    return counted_ ? max<u64>(begin / 8, device_->is_gpu() ? u64{1} << 35 : 1 << 24) : max_u64;
  }

  Tally search(const Slice& slice) override {
    const Range smaller = counted_ ? slice.range : Range{0, slice.range.end};
    const u64 last = slice.watched.begin + PairSearch::most_watched / 2;
    const Range watched =
        smaller.intersect({0, last}).last(slice.audited ? PairSearch::most_watched : 0);
    Pairs pairs = search_.among(smaller, watched);
    Tally tally = Tally::uncounted({.total = total_of(pairs, slice)}, slice.range);
    tally.evidence.details = std::move(pairs);
    return tally;
  }

  void audit(Auditor& auditor, const Slice& slice, const Tally& tally) override {
    const auto& pairs = std::any_cast<const Pairs&>(tally.evidence.details);
    parallel_for(device_->threads(), pairs.amicable.size(), [&](u64 i) {
      const auto [n, sum] = pairs.amicable[i];
      require(divisor_sum(BigInt(n)) == sum && divisor_sum(BigInt(sum - n)) == sum &&
                  (i == 0 || pairs.amicable[i - 1].n < n),
              "the reference denies that ", n, " is amicable, or it is listed twice");
    });
    require(total_of(pairs, slice) == tally.result.total, "the amicable pairs in ", slice.range,
            " have another sum");
    auditor.record("amicable pairs recomputed", pairs.amicable.size());
    audit_window(auditor, pairs);
    audit_partner_test(auditor, most_partner_ratio * (slice.range.end - 1));
  }

  // In a search the partner test nearly always says no. Here it gets numbers of a partner's size
  // with their true sums, and has to say yes to all.
  void audit_partner_test(Auditor& auditor, u64 last) const {
    const Range window = Range{1 + auditor.draw(max<u64>(last, 1)), last + 1}.first(u64{1} << 12);
    const Buffer<u128> true_sums(*device_, cpu_ref::divisor_sums(window));
    const u128* sums = true_sums.data();
    const Tester tester = search_.tester();
    const u64 accepted =
        reduce<u64>(*device_, "audit partner test", window.size(), [=] EULER_HD(u64 i) {
          const u64 m = window.begin + i;
          return u64{tester.may_have_sum(m, low_half(sums[i])) &&
                     Tester::has_sum(m, low_half(sums[i]))};
        });
    require(accepted == window.size(), "the partner test denies a true divisor sum in ", window);
    auditor.record("true divisor sums put to the partner test", window.size());
  }

 private:
  BigInt total_of(const Pairs& pairs, const Slice& slice) const {
    BigInt total;
    for (const auto [n, sum] : pairs.amicable) {
      for (const u64 member : {n, sum - n})
        total += counted_.value_or(slice.range).contains(member) ? member : 0;
    }
    return total;
  }

  // The real launches must have tried just the right numbers there, each with its true sum.
  static void audit_window(Auditor& auditor, const Pairs& pairs) {
    const Range window = pairs.watched.intersect({1, max_u64});
    auto met = pairs.met.begin();
    u64 n = window.begin;
    for (const u128 sum : cpu_ref::divisor_sums(window)) {
      const bool is_met = met != pairs.met.end() && met->n == n;
      const bool is_due = sum > 2 * n && (n % 6 != 0 || sum % 2 == 1);
      require(is_met == is_due && (!is_met || (met++)->divisor_sum == sum),
              "the solver and the reference differ on whether to try ", n, ", or on its divisors");
      ++n;
    }
    require(met == pairs.met.end(), "the solver tried a number twice in ", window);
    auditor.record("numbers among which the reference chose the same to try", window.size());
  }

  Device* device_;
  PairSearch search_;
  std::optional<Range> counted_;
};

// A part is a smaller member.
InParts by_smaller_members() {
  const auto solver = [](std::optional<Range> counted) {
    return [=](Device& device, u64 limit) {
      return std::make_unique<PairSolver>(device, limit, counted);
    };
  };
  return {{solver(std::nullopt), true},
          {.cut =
               [=](const Stage& stage) {
                 return search_of_parts(text("pairs with a member in ", stage.candidates),
                                        stage.candidates.end, solver(stage.candidates));
               },
           .solve = [](Stages& stages, Range candidates) { return stages.total({candidates}); },
           .audit = [](Stages&, Range, const BigInt&, Coverage&) {}}};
}

const Registration registration([](Problem& problem) {
  problem.id = "21";
  problem.title = "Sum of amicable numbers";
  problem.limit.means = "numbers below";
  problem.explanation = explanation;
  problem.limit.usual = 10'000;
  problem.limit.most = 2'500'000'000'000;
  problem.value.name = "the sum of the proper divisors of n";
  problem.tuned = by_smaller_members();
  problem.reference.of_window = cpu_ref::amicable_outcomes;
  problem.reference.cost = cpu_ref::divisor_sum_cost;
  problem.compiled = compile<Amicable>();
});

}  // namespace
}  // namespace euler::p021
