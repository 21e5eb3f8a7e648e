// The numbers that may be the smaller of an amicable pair, in families k p that differ only in
// their largest prime p. Such a number is abundant: its divisors add up to more than twice itself.
//
// If it is a multiple of 6, its partner m is odd (E. J. Lee, 1969). For m is deficient, and so no
// multiple of 6. If it were even, their sum s, which is the divisor sum of both, would be no
// multiple of 3. Then 4 would divide both, so s / n >= 7 / 3 and s / m >= 7 / 4, and n + m = s
// would leave only n = 12 and m = 4. So s is odd, and n is a square or twice one.
#pragma once

#include <vector>

#include "euler/common/primes.hpp"
#include "euler/common/range.hpp"

namespace euler::p021 {

struct Number {
  u64 n;
  u64 divisor_sum;
};

struct Family {
  Number stem;  // k
  Range primes;
};

// What a search has found: the smaller members, and all that it tried in a window. Both ascend.
struct Pairs {
  Range watched;
  std::vector<Number> amicable;
  std::vector<Number> met;
};

// Each number is a node, whose children are its products with a power of a larger prime.
class FamilyTree {
 public:
  struct Node {
    Number number{1, 1};
    u64 next_place = 0;  // of the least prime that a child may have
  };

  struct Yield {
    std::vector<Family> families;
    std::vector<Number> singles;  // whose largest prime is repeated
  };

  // The stems below this have long families, and are each the root of a part of the tree.
  static constexpr u64 least_short_stem = 1 << 16;

  // Domain: the primes go from 2 to one past the square root of the end, and to 5 at least.
  FamilyTree(Range numbers, const std::vector<u64>& primes) : numbers_(numbers), primes_(&primes) {
    for (u64 i = 0; i < roots_.size(); ++i) {
      const Node root = roots_[i];
      add_family(root, long_families_);
      for_each_child(root, least_short_stem - 1,
                     [&](const Node& child, bool /*is_single*/) { roots_.push_back(child); });
    }
  }

  const std::vector<Family>& long_families() const { return long_families_; }
  u64 parts() const { return roots_.size(); }

  Yield part(u64 i) const {
    Yield yield;
    descend(roots_[i], yield);
    return yield;
  }

  std::vector<Number> multiples_of_six() const {
    std::vector<Number> all;
    for (const u64 factor : {18, 36}) {
      for (u64 j = isqrt(numbers_.begin / factor); factor * j * j < numbers_.end; ++j) {
        if (const u64 n = factor * j * j; n > 0 && numbers_.contains(n))
          all.push_back({n, multiplicative<DivisorSum, u64, ByTesting>(n)});
      }
    }
    return all;
  }

 private:
  void descend(const Node& node, Yield& yield) const {
    for_each_child(node, max_u64, [&](const Node& child, bool is_single) {
      const auto [n, sum] = child.number;
      if (is_single && numbers_.contains(n) && sum > 2 * n) yield.singles.push_back(child.number);
      if (n < least_short_stem) return;
      add_family(child, yield.families);
      descend(child, yield);
    });
  }

  // k p is abundant if s (p + 1) > 2 k p, where s is the divisor sum of k.
  void add_family(const Node& node, std::vector<Family>& families) const {
    const auto [k, sum] = node.number;
    const u64 least = (*primes_)[node.next_place];
    if (u128{k} * least >= numbers_.end) return;
    const u64 abundant_end = sum >= 2 * k ? max_u64 : ceil_div(sum, 2 * k - sum);
    const Range primes{max(least, ceil_div(numbers_.begin, k)),
                       min(abundant_end, ceil_div(numbers_.end, k))};
    if (primes.begin < primes.end) families.push_back({node.number, primes});
  }

  // Those up to `largest` that have room for another prime, or repeat their last.
  template <class Visit>
  void for_each_child(const Node& node, u64 largest, const Visit& visit) const {
    const auto [k, sum] = node.number;
    const u64 room = (numbers_.end - 1) / k;
    for (u64 place = node.next_place;; ++place) {
      const u64 p = (*primes_)[place];
      if (p * p > room || k * p > largest || !may_become_abundant(node.number, p, room)) return;
      const u64 next_place = place + (p == 2 ? 2 : 1);  // 3 never follows 2
      for (u64 power = p, of_power = p + 1; power <= room && k * power <= largest;
           power *= p, of_power += power)
        visit(Node{{k * power, sum * of_power}, next_place}, power > p);
    }
  }

  // With primes from p on, whose product is at most `room`. Any power of one multiplies the ratio
  // of the divisor sum to the number by less than p / (p - 1).
  static bool may_become_abundant(Number number, u64 p, u64 room) {
    if (number.divisor_sum >= 2 * number.n) return true;
    double ratio =
        (1 + 1e-9) * static_cast<double>(number.divisor_sum) / static_cast<double>(number.n);
    for (u64 product = p; product <= room; product *= p)
      ratio *= static_cast<double>(p) / static_cast<double>(p - 1);
    return ratio > 2;
  }

  Range numbers_;
  const std::vector<u64>* primes_;
  std::vector<Node> roots_{Node{}};
  std::vector<Family> long_families_;
};

}  // namespace euler::p021
