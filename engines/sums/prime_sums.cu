// Counts or adds up the primes to x by Gourdon's form of the method of Lagarias, Miller and
// Odlyzko.
//
// Let S(v) be the weight of the odd primes up to v, and y >= cbrt(x). A number up to x with no
// prime factor up to y is 1, a prime, or a product of two primes. So
//
//   S(x) = S(y) + rough - 1 - semiprimes.
//
// Inclusion and exclusion gives `rough` as a tree of terms, which is cut where the divisor passes
// a second bound z >= y. Its leaves are ordinary (a closed form), easy (a look-up in a table of S)
// or hard (a sieve up to x / z).

#include "euler/engines/sums/hard_leaves.hpp"

namespace euler {
namespace {

// An easy leaf (p, m) has an argument v = x / (p m) below p^2. It adds -mu(m) f(p m) times the
// weight of 1 and the primes from p to v. Up to p = sqrt(z), they are taken just so.
template <class Weight>
struct CofactorRow {
  using Sum = typename Weight::Sum;

  Range indices;
  Sum factor;
  Dividend x_over_p;
  i32 p;
  u64 left_out;  // S(p - 1) - 1, less the tag; it may wrap
  const Cofactor* cofactors;
  OddSet<Weight> weight_up_to;

  EULER_HD static CofactorRow of(const PrimeTables<Weight>& tables, u64 p) {
    return {tables.cofactors_in(max(tables.z / p, tables.x.over(p * p * p, tables.z)), tables.z),
            Weight::of(p),
            Dividend(tables.x.any_quotient(p)),
            static_cast<i32>(p),
            tables.weight_up_to(p - 1) - 1 - tables.tag,
            tables.cofactors,
            tables.weight_up_to};
  }

  EULER_HD Sum terms(Range places, u64 step) const {
    Sum sum = 0;
    for_each_cofactor(cofactors, places, step, p, [&](u32 m, int mu) {
      sum += static_cast<Sum>(-mu * static_cast<i64>(Weight::of(m))) *
             (weight_up_to(x_over_p.over(m)) - left_out);
    });
    return sum;
  }
};

// For a larger p, the m are the primes q in (first, y]. There are no primes from p to v once q is
// past `last`.
//
// What remains is the sum of f(q) S(v): the weight of the pairs of primes (q, r) with q r <= x / p.
// Past the `turn` near sqrt(x / p) it is taken by r instead, which has far fewer values. Those
// terms have the same form as the ones before the turn, and most are the very same.
template <class Weight>
struct EasyBounds {
  using Sum = typename Weight::Sum;

  u64 p;
  u64 x_over_p;  // it fits, since p is past the root of z
  u64 first;
  u64 last;
  u64 turn;
  u64 below_r;  // the r are in (below_r, last_r]
  u64 last_r;

  EULER_HD EasyBounds(const PrimeTables<Weight>& tables, u64 prime)
      : p(prime),
        x_over_p(low_half(tables.x.any_quotient(p))),
        first(clamp(x_over_p / p / p, p, tables.y)),
        last(clamp(x_over_p / p, first, tables.y)),
        turn(turn_near(isqrt(x_over_p), tables.turns_late)),
        below_r(turn == last ? turn : x_over_p / last),
        last_r(turn == last ? turn : x_over_p / (turn + 1)) {}

  EULER_HD u64 turn_near(u64 root, bool is_late) const {
    const u64 best = clamp(root, first, last);
    return best + (is_late ? ceil_div(min(last - best, root), 16) : 0);
  }

  // The part that needs no loop. Smaller r pair with every q past the turn, and the terms by r
  // also count the q before it. The leaves past the turn get their tags here, less those that the
  // terms by r bring along.
  EULER_HD Sum closed_form(const PrimeTables<Weight>& tables) const {
    const Sum sum = Sum{tables.weight_in(first, tables.y)} -
                    Sum{tables.weight_in(first, last)} * tables.weight_up_to(p - 1) +
                    Sum{tables.weight_in(turn, last)} * tables.weight_up_to(below_r) -
                    Sum{tables.weight_in(below_r, last_r)} * tables.weight_up_to(turn);
    const Sum tags = Sum{tables.weight_in(turn, tables.y)} - tables.weight_in(below_r, last_r);
    return (sum + tags * tables.tag) * Weight::of(p);
  }
};

// A prime has three rows: where the q and the r overlap, each term counts twice, and on either side
// of that once.
template <class Weight>
struct PairRow {
  using Sum = typename Weight::Sum;

  Range indices;
  Sum factor;
  u64 x_over_p;
  u64 tag;
  const Divisor* primes;
  OddSet<Weight> weight_up_to;

  EULER_HD static PairRow of(const PrimeTables<Weight>& tables, u64 row) {
    const EasyBounds<Weight> q(tables, tables.primes[row / 3].prime);
    const u64 later_start = max(q.first, q.below_r);
    const u64 earlier_end = min(q.turn, q.last_r);
    const Range places =
        row % 3 == 0   ? tables.primes_in(min(q.first, q.below_r), min(later_start, earlier_end))
        : row % 3 == 1 ? tables.primes_in(later_start, earlier_end)
                       : tables.primes_in(max(later_start, earlier_end), max(q.turn, q.last_r));
    const Sum times = Weight::of(q.p) * (row % 3 == 1 ? 2 : 1);
    return {places, times, q.x_over_p, tables.tag, tables.primes, tables.weight_up_to};
  }

  EULER_HD Sum term(u64 i) const {
    const Divisor q = primes[i];
    return Sum{Weight::of(static_cast<u32>(q.prime))} * (weight_up_to(q.into(x_over_p)) + tag);
  }
};

// The products q r <= x of primes y < q <= r, for the r in one stretch of a sieved window.
template <class Weight>
struct Semiprimes {
  using Sum = typename Weight::Sum;

  static constexpr u32 words = 16;
  static constexpr u64 numbers = 64 * words;

  PrimeTables<Weight> tables;
  PrimeWindow window;

  EULER_HD Sum operator()(u64 stretch) const {
    const Range own = window.numbers.piece(stretch, numbers);
    const u32* bits = window.bits + stretch * words;
    const u64 first = own.begin | 1;
    if (own.size() == numbers && tables.x.over(first, first) < first) return by_q(bits, first);
    const u64 up_to_y = tables.weight_up_to(tables.y);
    Sum sum = 0;
    for (u32 w = 0; first + 64 * w < own.end; ++w) {
      for (u32 rest = bits[w]; rest != 0; rest &= rest - 1) {
        const u64 r = first + 64 * w + 2 * trailing_zeros(rest);
        sum += Sum{tables.weight_up_to(tables.x.over(r, r)) - up_to_y} * Weight::of(r);
      }
    }
    return sum;
  }

  // Past the square root, the q up to `common` pair with all of the stretch. Few others pair with
  // any of it.
  EULER_HD Sum by_q(const u32* bits, u64 first) const {
    Array<u32, words + 1> before;  // packed
    before[0] = 0;
    for (u32 w = 0; w < words; ++w) before[w + 1] = before[w] + Weight::pack_word(bits[w], 32 * w);
    const u64 common = tables.x.over(first + numbers - 2);
    Sum sum = Sum{tables.weight_in(tables.y, common)} * Weight::unpack(before[words], first);
    tables.weight_up_to.for_each_in(common, tables.x.over(first), [&](u64 q) {
      const u32 i = static_cast<u32>(tables.x.over(q) - first) / 2;
      const u32 in_word = Weight::pack_word(bits[i / 32] & ~u32{0} >> (31 - i % 32), i / 32 * 32);
      sum += Sum{Weight::unpack(before[i / 32] + in_word, first)} * Weight::of(q);
    });
    return sum;
  }
};

template <class Weight>
class PrimeSum : public SumEngine {
 public:
  using Sum = typename Weight::Sum;

  PrimeSum(Device& device, const SumPlan& plan) : device_(&device), store_(device, plan) {}

  u64 digest_of_tables() override { return store_.digest(); }

  u128 add_up(const Piece& piece, Sampler& sampler) override {
    if (piece.term == Term::ordinary_leaves) return ordinary_leaves(piece.positions, sampler);
    if (piece.term == Term::easy_leaves) return easy_leaves(piece.positions, sampler);
    if (piece.term == Term::semiprimes) return semiprimes(piece.positions, sampler);
    return HardLeaves<Weight>(*device_, store_).add_up(piece.positions, sampler);
  }

  // Each m adds mu(m) f(m) times the weight of the wheel's members up to x / m. With m = 1 go all
  // primes up to y, less the 1 that `rough` counts.
  Sum ordinary_leaves(Range numbers, Sampler& sampler) const {
    const PrimeTables<Weight> tables = store_.tables();
    const Range watched = sampler.draw_window(numbers, 1024);
    const auto all = counted_sum<Sum>(
        *device_, "ordinary leaves", store_.cofactors_in(numbers), [=] EULER_HD(u64 i) {
          const Cofactor cofactor = tables.cofactors[i];
          const i64 factor = cofactor.mu_beyond(0) * static_cast<i64>(Weight::of(cofactor.m));
          Sum term = static_cast<Sum>(factor) *
                     (tables.wheel.weight_up_to(tables.x.any_quotient(cofactor.m)) + tables.tag);
          if (i == 0)
            term += Sum{tables.weight_up_to(tables.x.over(1, tables.y))} +
                    (tables.x.whole() >= 2 ? Weight::of(2) : 0) - 1;
          return Watched<Sum>::of(term, watched.contains(cofactor.m));
        });
    sampler.samples.push_back({Sample::Of::ordinary_leaves, watched, all.share});
    return all.sum;
  }

  // Domain: the numbers lie on one side of sqrt(z).
  Sum easy_leaves(Range numbers, Sampler& sampler) const {
    const PrimeTables<Weight> tables = store_.tables();
    const Range places = store_.primes_in(numbers);
    if (places.empty()) return 0;
    // A wrong bound would lose the same prime from both totals, so the ends are watched too.
    const u64 drawn = sampler.draw(places);
    const auto watched_in = [=] EULER_HD(u64 i) {
      return i == places.begin || i == drawn || i == places.end - 1 ? Range{0, max_u64} : Range{};
    };
    Watched<Sum> all;
    if (numbers.begin * numbers.begin <= tables.z) {
      const auto row_of = [=] EULER_HD(u64 i) {
        return CofactorRow<Weight>::of(tables, tables.primes[i].prime);
      };
      all =
          RowSums<CofactorRow<Weight>>(*device_).add_up("easy leaves", places, row_of, watched_in);
    } else {
      const auto row_of = [=] EULER_HD(u64 row) { return PairRow<Weight>::of(tables, row); };
      const auto closed_form = [=] EULER_HD(u64 i) {
        const Sum sum = EasyBounds<Weight>(tables, tables.primes[i].prime).closed_form(tables);
        return Watched<Sum>::of(sum, !watched_in(i).empty());
      };
      all = RowSums<PairRow<Weight>>(*device_).add_up(
          "easy pairs", {3 * places.begin, 3 * places.end}, row_of,
          [=] EULER_HD(u64 row) { return watched_in(row / 3); });
      all = all + counted_sum<Sum>(*device_, "easy pairs, closed", places, closed_form);
    }
    sampler.samples.push_back(
        {Sample::Of::easy_leaves, numbers, all.share, store_.prime_at(drawn)});
    return all.sum;
  }

  Sum semiprimes(Range numbers, Sampler& sampler) const {
    constexpr u64 stretch = Semiprimes<Weight>::numbers;
    const u64 drawn = sampler.draw(numbers);
    // A window needs an eighth of a byte for each number. A card wants large ones, to hide its
    // launches.
    const u64 largest =
        device_->is_gpu() ? u64{1} << 31 : (u64{1} << 24) * ceil_div(device_->threads(), 4);
    const u64 size =
        min(clamp(4 * device_->free_memory(), u64{1} << 24, largest), device_->handicap.window);
    PrimeSieve sieve(*device_);
    Watched<Sum> all;
    Range watched;
    while (!numbers.empty()) {
      const Range part = numbers.take(size);
      const Semiprimes<Weight> of_stretch{store_.tables(), sieve.sieve(part)};
      Range in_part;
      if (part.contains(drawn)) {
        const u64 begin = drawn - (drawn - part.begin) % stretch;
        watched = in_part = Range{begin, part.end}.first(16 * stretch);
      }
      all = all + counted_sum<Sum>(*device_, "semiprimes", {0, ceil_div(part.size(), stretch)},
                                   [=] EULER_HD(u64 i) {
                                     return Watched<Sum>::of(
                                         of_stretch(i), in_part.contains(part.begin + i * stretch));
                                   });
    }
    sampler.samples.push_back({Sample::Of::semiprimes, watched, -all.share});
    return -all.sum;
  }

 private:
  Device* device_;
  PrimeStore<Weight> store_;
};

}  // namespace

std::unique_ptr<SumEngine> start_prime_sum(Device& device, const SumPlan& plan) {
  if (plan.summand == Summand::prime) return std::make_unique<PrimeSum<WeighOne>>(device, plan);
  return std::make_unique<PrimeSum<WeighValue>>(device, plan);
}

}  // namespace euler
