#include "euler/cpu_ref/p074.hpp"

#include <algorithm>
#include <functional>
#include <string>

namespace euler::cpu_ref {
namespace {

constexpr Array<u64, 10> factorials{1, 1, 2, 6, 24, 120, 720, 5040, 40320, 362880};

// Digits whose order does not matter, written in descending order.
using Bag = std::string;
using Visit = std::function<void(const Bag&)>;

// Visits each bag of up to `most` digits that starts with this one, and whose further digits have
// factorials that add up to between `least` and `room`.
void for_each_bag(Bag& bag, u64 most, i64 least, i64 room, const Visit& visit) {
  if (!bag.empty() && least <= 0) visit(bag);
  if (bag.size() == most) return;
  for (char digit = bag.empty() ? '9' : bag.back(); digit >= '0'; --digit) {
    const auto step = static_cast<i64>(factorials[digit - '0']);
    if (step * static_cast<i64>(most - bag.size()) < least) break;
    if (step > room) continue;
    bag.push_back(digit);
    for_each_bag(bag, most, least - step, room - step, visit);
    bag.pop_back();
  }
}

// Domain: at most 20 digits, since 20! fits 64 bits.
u64 orders_of(const Bag& bag) {
  u64 orders = 1;
  for (u64 i = 0, run = 0; i < bag.size(); ++i) {
    run = i > 0 && bag[i] == bag[i - 1] ? run + 1 : 1;
    orders = orders * (i + 1) / run;
  }
  return orders;
}

// How many numbers below `end` have just these digits.
u64 numbers_below(Bag bag, const std::string& end) {
  const bool is_shorter = bag.size() < end.size();
  u64 count = 0;
  for (u64 place = 0; place < end.size(); ++place) {
    for (char digit = place == 0 ? '1' : '0'; digit <= '9'; ++digit) {
      if (bag.find(digit) != Bag::npos && (is_shorter || digit < end[place]))
        count += orders_of(Bag(bag).erase(bag.find(digit), 1));
    }
    if (is_shorter || bag.find(end[place]) == Bag::npos) break;
    bag.erase(bag.find(end[place]), 1);
  }
  return count;
}

}  // namespace

// It remembers every term, so it assumes nothing about the cycles.
Outcome factorial_chain_outcome(u64 n) {
  std::vector<u64> terms;
  terms.reserve(64);
  while (std::ranges::find(terms, n) == terms.end()) {
    terms.push_back(n);
    n = 0;
    for (u64 rest = terms.back(); rest != 0; rest /= 10) n += factorials[rest % 10];
  }
  return {terms.size(), terms.size() == 60};
}

// No cycle is nearly that long, so each step of such a chain leaves one term fewer.
u64 long_chains_below(u64 end) {
  const std::string bound = std::to_string(end);
  const auto largest_second = static_cast<i64>(bound.size() * factorials[9]);
  u64 count = 0;
  const Visit count_starts = [&](const Bag& bag) { count += numbers_below(bag, bound); };
  const Visit try_as_second = [&](Bag bag) {
    u64 third = 0;
    for (const char digit : bag) third += factorials[digit - '0'];
    if (factorial_chain_outcome(third).value != 58) return;
    do {
      const i64 second = std::stoll(bag);
      Bag start;
      for_each_bag(start, bound.size(), second, second, count_starts);
    } while (std::ranges::prev_permutation(bag).found && bag.front() != '0');
  };
  Bag second;
  for_each_bag(second, std::to_string(largest_second).size(), 0, largest_second, try_as_second);
  return count;
}

}  // namespace euler::cpu_ref
