// Finds the amicable pairs by their smaller members. Include this from .cu files only.
#pragma once

#include <algorithm>

#include "euler/engines/sums/row_sums.hpp"
#include "euler/gpu/list.hpp"
#include "euler/problems/p021/families.hpp"
#include "euler/problems/p021/partner_test.hpp"

namespace euler::p021 {

// A number below 3e14 has at most 12 primes, so its divisor sum is below n (2/1) (3/2) ... (37/36),
// which is 6.73 n.
inline constexpr u64 most_partner_ratio = 6;

// One number in some hundreds passes the partner test. A warp would wait for each to be factored,
// so those are packed together first.
struct Tester {
  PartnerTest test;
  Range watched;
  Appender<Number> suspects;
  Appender<Number> met;  // all of the watched numbers that are tried

  EULER_HD bool may_have_sum(u64 m, u64 sum) const {
    return test.is_plausible(m, sum) && test.may_equal(m, sum);
  }

  EULER_HD static bool has_sum(u64 m, u64 sum) {
    return multiplicative<DivisorSum, u64, ByTesting>(m) == sum;
  }

  EULER_HD void operator()(Number number) const {
    const auto [n, sum] = number;
    if (watched.contains(n)) met.push(number);
    if (may_have_sum(sum - n, sum)) suspects.push(number);
  }
};

struct FamilyRow {
  Range indices;
  u64 factor;
  Number stem;
  const u64* primes;
  const Tester* tester;

  EULER_HD u64 term(u64 i) const {
    (*tester)({stem.n * primes[i], stem.divisor_sum * (primes[i] + 1)});
    return 0;
  }
};

class PairSearch {
 public:
  static constexpr u64 most_watched = 1 << 18;

  // For smaller members below `end`.
  PairSearch(Device& device, u64 end)
      : device_(&device),
        tables_(device, most_partner_ratio * end),
        small_primes_(primes_in(device, {2, isqrt(end) + 300})),
        sieve_(device),
        amicable_(device, isqrt(end) + 1),  // pairs are far rarer than that
        met_(device, most_watched / 4),     // one number in twelve is tried
        suspects_(device,
                  min(end / 64 + 64, fitting_window(device, sizeof(Number), 1 << 24, 1 << 17))),
        on_device_(device, 1) {}

  Tester tester() const { return {tables_.test(), {}, {}, {}}; }

  Pairs among(Range numbers, Range watched) {
    found_ = {watched, {}, {}};
    const FamilyTree tree(numbers, small_primes_);
    try_singles(tree.multiples_of_six());
    try_long_families(tree.long_families());

    const Range primes{2, numbers.end / FamilyTree::least_short_stem + 2};
    sieve_.sieve(primes);
    const u64* listed = sieve_.list().data();
    const u64 count = sieve_.count_below(primes.end);
    FamilyTree::Yield batch;
    for (Range rest{0, tree.parts()}; !rest.empty();) {
      const Range parts = rest.take(8 * static_cast<u64>(device_->threads()));
      std::vector<FamilyTree::Yield> yields(parts.size());
      parallel_for(device_->threads(), parts.size(),
                   [&](u64 i) { yields[i] = tree.part(parts.begin + i); });
      for (const auto& [families, singles] : yields) {
        batch.families.insert(batch.families.end(), families.begin(), families.end());
        batch.singles.insert(batch.singles.end(), singles.begin(), singles.end());
      }
      stop_if_interrupted();
      if (batch.families.size() + batch.singles.size() < 1 << 19 && !rest.empty()) continue;
      try_families(batch.families, listed, count);
      try_singles(batch.singles);
      batch.families.clear();
      batch.singles.clear();
    }
    std::ranges::sort(found_.amicable, {}, &Number::n);
    std::ranges::sort(found_.met, {}, &Number::n);
    return found_;
  }

  // Runs launches that use the Tester, again if their suspects did not fit, and factors those.
  void confirm(const std::function<void()>& launches) {
    u64 count = 0;
    do {
      on_device_.set(0, {tables_.test(), found_.watched, suspects_.start(count), met_.start()});
      launches();
      count = suspects_.count();
    } while (count > suspects_.capacity());
    const Number* suspects = suspects_.data();
    const Appender<Number> amicable = amicable_.start();
    counted_sum<u64>(*device_, "factor partners", {0, count}, [=] EULER_HD(u64 i) {
      const auto [n, sum] = suspects[i];
      if (Tester::has_sum(sum - n, sum)) amicable.push(suspects[i]);
      return Watched<u64>{};
    });
    add_to(found_.amicable, amicable_);
    add_to(found_.met, met_);
  }

  void try_singles(const std::vector<Number>& numbers) {
    const Buffer<Number> given(*device_, numbers);
    const Number* number = given.data();
    const Tester* tester = on_device_.data();
    const auto try_one = [=] EULER_HD(u64 i) {
      (*tester)(number[i]);
      return Watched<u64>{};
    };
    confirm([&] { counted_sum<u64>(*device_, "single numbers", {0, numbers.size()}, try_one); });
  }

  void try_long_families(const std::vector<Family>& families) {
    u64 end = 0;
    for (const Family& family : families) end = max(end, family.primes.end);
    const u64 size = fitting_window(*device_, 1, u64{1} << 29, u64{1} << 22);
    for (Range rest{0, end}; !rest.empty();) {
      const Range window = rest.take(size);
      std::vector<Family> here;
      for (const auto& [stem, primes] : families) {
        if (!primes.intersect(window).empty()) here.push_back({stem, primes.intersect(window)});
      }
      if (here.empty()) continue;
      sieve_.sieve(window);
      const u64* listed = sieve_.list().data();
      try_families(here, listed, sieve_.count_below(window.end));
    }
  }

  // Domain: the list has all their primes.
  void try_families(const std::vector<Family>& families, const u64* primes, u64 count) {
    const Buffer<Family> given(*device_, families);
    const Family* family = given.data();
    const Tester* tester = on_device_.data();
    const auto row_of = [=] EULER_HD(u64 i) {
      const Range places{count_below(primes, count, family[i].primes.begin),
                         count_below(primes, count, family[i].primes.end)};
      return FamilyRow{places, 1, family[i].stem, primes, tester};
    };
    const auto none_watched = [] EULER_HD(u64) { return Range{}; };
    // So many at a time that their suspects are likely to fit.
    for (Range batch; batch.end < families.size(); batch.begin = batch.end) {
      for (u64 numbers = 0; batch.end < families.size() && numbers / 2048 < suspects_.capacity();)
        numbers += families[batch.end++].primes.size();
      confirm([&] { rows_.add_up("families", batch, row_of, none_watched); });
    }
  }

 private:
  static void add_to(std::vector<Number>& all, const List<Number>& list) {
    const std::optional<std::vector<Number>> numbers = list.read();
    require(numbers.has_value(), "the solver has listed impossibly many numbers");
    all.insert(all.end(), numbers->begin(), numbers->end());
  }

  Device* device_;
  PartnerTables tables_;
  std::vector<u64> small_primes_;
  PrimeSieve sieve_;
  List<Number> amicable_;
  List<Number> met_;
  List<Number> suspects_;
  Pairs found_;
  Buffer<Tester> on_device_;
  RowSums<FamilyRow> rows_{*device_};
};

}  // namespace euler::p021
