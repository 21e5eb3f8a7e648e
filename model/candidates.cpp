#include "euler/model/candidates.hpp"

#include <algorithm>
#include <numeric>

#include "euler/common/textbook.hpp"
#include "euler/host/errors.hpp"
#include "euler/host/text.hpp"

namespace euler {
namespace {

using Kind = Domain::Kind;

// A candidate as the places of its numbers on their axes, or among the items.
using Places = Array<u64, most_items>;

// The least x in the range for which `holds`; range.end if there is none. It must go on holding.
template <class Test>
u64 first_where(Range range, const Test& holds) {
  while (!range.empty()) {
    const u64 middle = range.begin + range.size() / 2;
    range = holds(middle) ? Range{range.begin, middle} : Range{middle + 1, range.end};
  }
  return range.begin;
}

// How many ways there are to choose `size` of `count` numbers.
BigInt choices(const Domain& domain, u64 count, u32 size) {
  BigInt ways = 1;
  for (u32 i = 0; i < size; ++i)
    ways =
        ways * (domain.kind == Kind::multisets ? BigInt(count) + i : BigInt(count) - i) / (i + 1);
  return ways;
}

Places places_of(const Domain& domain, u64 rank) {
  Places places{};
  if (domain.kind == Kind::permutations) {
    std::vector<u64> unused(domain.size);
    std::iota(unused.begin(), unused.end(), 0);
    u64 orders = domain.ranks.end;
    for (u32 i = 0; i < domain.size; ++i, rank %= orders) {
      orders /= unused.size();
      places[i] = unused[rank / orders];
      std::erase(unused, places[i]);
    }
  } else if (domain.kind == Kind::combinations || domain.kind == Kind::multisets) {
    const u64 count = domain.axes[0].count;
    for (u64 i = 0, least = 0; i < domain.size; ++i) {
      const auto before = [&](u64 place) {
        return choices(domain, count - least, domain.size - i) -
               choices(domain, count - place, domain.size - i);
      };
      places[i] = first_where({least, count}, [&](u64 place) { return before(place + 1) > rank; });
      rank -= to_u64(before(places[i]));
      least = places[i] + (domain.kind == Kind::combinations ? 1 : 0);
    }
  } else {
    for (u32 i = domain.size; i-- > 0; rank /= domain.axes[i].count)
      places[i] = rank % domain.axes[i].count;
  }
  return places;
}

// Domain: there is a next candidate.
void step(const Domain& domain, Places& places) {
  if (domain.kind == Kind::permutations) {
    std::next_permutation(places.begin(), places.begin() + domain.size);
    return;
  }
  const u64 gap = domain.kind == Kind::combinations ? 1 : 0;
  u32 i = domain.size - 1;
  while (places[i] + 1 + gap * (domain.size - 1 - i) == domain.axes[i].count) --i;
  for (++places[i++]; i < domain.size; ++i)
    places[i] = domain.kind == Kind::product ? 0 : places[i - 1] + gap;
}

void fill(Candidate& candidate, const Domain& domain, const Places& places) {
  for (u32 i = 0; i < domain.size; ++i) {
    candidate.numbers[i] =
        domain.kind == Kind::permutations ? domain.items[places[i]] : domain.axes[i][places[i]];
  }
}

// By a sieve of the plainest kind, where that is quicker than a test of each number. It strikes the
// multiples of 2, 3 and each number next to a multiple of 6.
void for_each_prime(Range numbers, const std::function<void(u64)>& visit) {
  while (!numbers.empty()) {
    const Range part = numbers.take(1 << 20);
    const bool is_sieved = part.end >> 56 == 0 && part.end >> 16 < part.size() * part.size();
    std::vector<u8> is_struck(part.size());
    for (u64 d = 2; is_sieved && d * d < part.end; d += d < 5 ? d - 1 : d % 6 == 5 ? 2 : 4) {
      for (u64 n = max(d * d, ceil_div(part.begin, d) * d); n < part.end; n += d)
        is_struck[n - part.begin] = 1;
    }
    for (u64 n = max<u64>(part.begin, 2); n < part.end; ++n) {
      if (is_sieved ? is_struck[n - part.begin] == 0 : Textbook::is_prime(n)) visit(n);
    }
  }
}

}  // namespace

Candidate candidate_at(const Domain& domain, u64 rank) {
  Candidate candidate{rank, domain.size, {{rank}}};
  if (!domain.rank_is_candidate()) fill(candidate, domain, places_of(domain, rank));
  return candidate;
}

void for_each_candidate(const Domain& domain, Range ranks,
                        const std::function<void(const Candidate&)>& visit) {
  if (domain.kind == Kind::primes)
    return for_each_prime(ranks, [&](u64 prime) { visit({prime, 1, {{prime}}}); });
  Candidate candidate{ranks.begin, domain.size};
  for (Places places{}; candidate.rank < ranks.end; ++candidate.rank) {
    if (domain.rank_is_candidate()) {
      candidate.numbers[0] = candidate.rank;
    } else {
      if (candidate.rank == ranks.begin) places = places_of(domain, ranks.begin);
      if (candidate.rank > ranks.begin) step(domain, places);
      fill(candidate, domain, places);
    }
    visit(candidate);
  }
}

u64 first_rank_in(const Domain& domain, Range ranks) {
  while (domain.kind == Kind::primes && !ranks.empty() && !Textbook::is_prime(ranks.begin))
    ++ranks.begin;
  return ranks.begin;
}

Range ranks_from(const Domain& domain, const BigInt& from) {
  if (!std::is_sorted(domain.items.begin(), domain.items.begin() + domain.size))
    throw BadInput("--from needs permutations whose items are in ascending order");
  return {
      first_where(domain.ranks, [&](u64 rank) { return candidate_at(domain, rank)[0] >= from; }),
      domain.ranks.end};
}

bool have_same_ranks(const Domain& one, const Domain& other) {
  if (one.kind != other.kind || one.size != other.size) return false;
  for (u32 i = 0; i < most_axes; ++i) {
    const Axis& a = one.axes[i];
    const Axis& b = other.axes[i];
    // More numbers on the first axis only add candidates at the end.
    const bool may_grow = i == 0 && (one.kind == Kind::product || one.size == 1);
    if (a.first != b.first || a.step != b.step || (a.count != b.count && !may_grow)) return false;
  }
  return std::ranges::equal(one.items, other.items);
}

std::string candidate_text(const Domain& domain, u64 rank) {
  if (domain.rank_is_candidate()) return std::to_string(rank);
  const Candidate candidate = candidate_at(domain, rank);
  std::string numbers;
  for (u32 i = 0; i < candidate.size; ++i) numbers += text(i == 0 ? "" : ", ", candidate[i]);
  return domain.is_of_numbers() ? numbers : "(" + numbers + ")";
}

std::string frontier_text(const Domain& domain, u64 frontier) {
  if (domain.rank_is_candidate()) return text("below ", frontier);
  if (domain.is_of_numbers()) return text("below ", domain.axes[0][frontier]);
  return frontier >= domain.ranks.end ? "to the end" : "before " + candidate_text(domain, frontier);
}

std::string range_text(const Domain& domain, Range ranks) {
  if (ranks.empty()) return "no candidates";
  if (domain.kind == Kind::naturals) return text(ranks.begin, " <= n < ", ranks.end);
  if (domain.kind == Kind::primes) return text("the primes ", ranks.begin, " <= p < ", ranks.end);
  const std::string ends = text("from ", candidate_text(domain, ranks.begin), " to ",
                                candidate_text(domain, ranks.end - 1));
  if (domain.is_of_numbers()) return text(ends, " in steps of ", domain.axes[0].step);
  return text(counted(ranks.size(), domain.kind == Kind::permutations ? "permutation" : "tuple"),
              ", ", ends);
}

}  // namespace euler
