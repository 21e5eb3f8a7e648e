// The tables that a sum over the primes reads. Include this from .cu files only.
#pragma once

#include "euler/common/quotient.hpp"
#include "euler/common/roots.hpp"
#include "euler/engines/sieve/sieve.hpp"
#include "euler/engines/sums/plan.hpp"
#include "euler/engines/sums/row_sums.hpp"
#include "euler/engines/sums/weights.hpp"

namespace euler {

// The numbers with no prime factor up to 13. They repeat, so a table of one turn serves for all.
template <class Weight>
struct Wheel {
  static constexpr u64 turn = u64{2} * 3 * 5 * 7 * 11 * 13;
  static constexpr u64 per_turn = u64{2} * 4 * 6 * 10 * 12;
  static constexpr u64 last_in_table = turn + OddWord::numbers;

  OddSet<WeighOne> counts;
  OddSet<Weight> weights;

  // For the 32 odd numbers from `first` on.
  EULER_HD u32 bits_from(u64 first) const {
    const u64 bit = first % turn / 2;
    const OddWord* words = counts.words + bit / 64;
    return static_cast<u32>(words[0].bits >> bit % 64 | words[1].bits << 1 << (63 - bit % 64));
  }

  EULER_HD u64 count_up_to(u64 v) const {
    return v / turn * per_turn + (v % turn == 0 ? 0 : counts(v % turn));
  }

  // The members of whole turns lie evenly about their middle.
  EULER_HD typename Weight::Sum weight_up_to(u128 v) const {
    using Sum = typename Weight::Sum;
    const auto turns = static_cast<Sum>(detail::divide(v, u128{turn}));
    const Sum whole = turns * turn;
    const u64 rest = low_half(v - whole);
    const Sum in_turns = turns * per_turn * (Weight::needs_places ? whole / 2 : 1);
    if (rest == 0) return in_turns;
    return in_turns + weights(rest) + (Weight::needs_places ? whole * counts(rest) : 0);
  }
};

// A member m of the wheel.
struct alignas(8) Cofactor {
  u32 m;
  i32 signed_least;  // mu(m) times its least prime factor; 0 for a prime past y

  // mu(m) if m has no prime factor up to p, else 0.
  EULER_HD int mu_beyond(i32 p) const {
    return (signed_least > p ? 1 : 0) - (signed_least < -p ? 1 : 0);
  }
};

// Calls visit(m, mu(m)) for every step-th of these cofactors, if it is squarefree and has no prime
// factor up to p. That is about every other, so a CPU would guess wrong. The threads of a warp stay
// on neighbours, unless a visit is so long that none of them should miss one.
template <bool AreVisitsLong = false, class Visit>
EULER_HD void for_each_cofactor(const Cofactor* cofactors, Range places, u32 step, i32 p,
                                const Visit& visit) {
  const auto end = static_cast<u32>(places.end);
#ifdef __CUDA_ARCH__
  for (auto i = static_cast<u32>(places.begin); i < end; i += step) {
    while (AreVisitsLong && i + step < end && cofactors[i].mu_beyond(p) == 0) i += step;
    const Cofactor cofactor = cofactors[i];
    if (const int mu = cofactor.mu_beyond(p); mu != 0) visit(cofactor.m, mu);
  }
#else
  for (auto i = static_cast<u32>(places.begin); i < end;) {
    Array<Cofactor, 256> kept;
    u32 count = 0;
    for (const u32 stop = min(end, i + 256 * step); i < stop; i += step) {
      kept[count] = cofactors[i];
      count += __builtin_abs(cofactors[i].signed_least) > p ? 1 : 0;
    }
    for (u32 k = 0; k < count; ++k) visit(kept[k].m, kept[k].signed_least >> 31 | 1);
  }
#endif
}

// A prime, with what turns a division by it into a product.
struct alignas(16) Divisor {
  u64 reciprocal;
  u64 prime;

  // The product is at most 1 too small. Domain: prime < 2^31.
  EULER_HD u64 into(u64 n) const {
    const u64 guess = mul_high(n, reciprocal);
    const auto p = static_cast<u32>(prime);
    return guess + (static_cast<u32>(n) - static_cast<u32>(guess) * p >= p ? 1 : 0);
  }
};

template <class Weight>
struct PrimeTables {
  Dividend x;
  u64 y;
  u64 z;
  bool turns_late;
  u64 tag;
  OddSet<Weight> weight_up_to;   // the odd primes up to sqrt(x)
  OddSet<WeighOne> count_up_to;  // and up to y
  const Divisor* primes;         // those, from 3 on
  Wheel<Weight> wheel;
  const Cofactor* cofactors;  // all up to z

  EULER_HD u64 weight_in(u64 above, u64 last) const {
    return weight_up_to(last) - weight_up_to(above);
  }

  // The places in the two lists of the numbers in (above, last], or none.
  EULER_HD Range primes_in(u64 above, u64 last) const {
    return above < last ? Range{count_up_to(above), count_up_to(last)} : Range{};
  }
  EULER_HD Range cofactors_in(u64 above, u64 last) const {
    return above < last ? Range{wheel.count_up_to(above), wheel.count_up_to(last)} : Range{};
  }

  // Trial division will do, since it stops as soon as the rest is prime. As z < 17 y, a composite
  // has no prime factor past y. That of 1 counts as endless.
  EULER_HD i32 signed_least(u64 m) const {
    if (m == 1) return 0x7fff'ffff;
    if (weight_up_to.contains(m)) return m > y ? 0 : -static_cast<i32>(m);
    i32 entry = 0;
    for (const Divisor* divisor = primes + count_up_to(last_wheel_prime);; ++divisor) {
      const u64 rest = divisor->into(m);
      if (rest * divisor->prime != m) continue;
      if (divisor->into(rest) * divisor->prime == rest) return 0;
      entry = entry == 0 ? static_cast<i32>(divisor->prime) : -entry;
      if (weight_up_to.contains(rest)) return entry;
      m = rest;
    }
  }
};

// Owns the tables.
template <class Weight>
class PrimeStore {
 public:
  PrimeStore(Device& device, const SumPlan& plan)
      : device_(&device), tables_{Dividend(plan.x), plan.y, plan.z, plan.turns_late, plan.tag} {
    // The sieve of hard leaves needs a little too.
    device.require_memory(last() / 6 + 2 * plan.z + plan.y,
                          text("the table for the primes up to ", plan.x));
    find_primes();
    make_wheel();
    list_cofactors();
  }

  const PrimeTables<Weight>& tables() const { return tables_; }
  u64 last() const { return max(isqrt_104_bits(tables_.x.whole()), tables_.y); }

  // For the host: the places of these numbers in the two lists, and what stands there.
  Range primes_in(Range numbers) const {
    return {count_in(counts_, numbers.begin - 1), count_in(counts_, numbers.end - 1)};
  }
  Range cofactors_in(Range numbers) const {
    const auto count_up_to = [&](u64 v) {
      return v / Wheel<Weight>::turn * Wheel<Weight>::per_turn +
             count_in(wheel_counts_, v % Wheel<Weight>::turn);
    };
    return {count_up_to(numbers.begin - 1), count_up_to(numbers.end - 1)};
  }
  std::vector<Divisor> divisors_at(Range places) const {
    return primes_.read(places.begin, places.size());
  }
  u64 prime_at(u64 place) const { return primes_.get(place).prime; }

  static u64 count_in(const Buffer<OddWord>& set, u64 last) {
    if (last == 0) return 0;
    const OddWord word = set.get((last - 1) / OddWord::numbers);
    return OddSet<WeighOne>{&word}((last - 1) % OddWord::numbers + 1);
  }

  void find_primes() {
    weights_ = {*device_, ceil_div(last(), OddWord::numbers)};
    PrimeSieve sieve(*device_);
    const u64 window = clamp<u64>(
        min(device_->handicap.window, last() / 8 + (1 << 24)) / OddWord::numbers, 1, 1 << 23);
    u64 before = 0;
    for (Range rest{0, weights_.size()}; !rest.empty();) {
      const Range part = rest.take(window);
      const u32* halves =
          sieve.sieve({OddWord::numbers * part.begin, OddWord::numbers * part.end}).bits;
      before = fill_odd_words<Weight>(*device_, weights_.data(), part, before, [=] EULER_HD(u64 w) {
        return halves[2 * (w - part.begin)] | u64{halves[2 * (w - part.begin) + 1]} << 32;
      });
    }
    const OddWord* sieved = weights_.data();
    counts_ =
        odd_words<WeighOne>(*device_, tables_.y, [=] EULER_HD(u64 w) { return sieved[w].bits; });
    tables_.weight_up_to = {weights_.data()};
    tables_.count_up_to = {counts_.data()};

    primes_ = {*device_, count_in(counts_, counts_.size() * OddWord::numbers)};
    const OddWord* words = counts_.data();
    Divisor* primes = primes_.data();
    for_each(*device_, "list divisors", counts_.size(), [=] EULER_HD(u64 w) {
      u64 place = words[w].before;
      for (u64 rest = words[w].bits; rest != 0; rest &= rest - 1) {
        const u64 p = w * OddWord::numbers + 2 * trailing_zeros(rest) + 1;
        primes[place++] = {max_u64 / p, p};
      }
    });
    tables_.primes = primes;
  }

  void make_wheel() {
    const auto bits_of = [] EULER_HD(u64 w) {
      u64 bits = 0;
      for (u32 i = 0, n = w * OddWord::numbers + 1; i < 64; ++i, n += 2)
        bits |= u64{n % 3 != 0 && n % 5 != 0 && n % 7 != 0 && n % 11 != 0 && n % 13 != 0} << i;
      return bits;
    };
    wheel_counts_ = odd_words<WeighOne>(*device_, Wheel<Weight>::last_in_table, bits_of);
    wheel_weights_ = odd_words<Weight>(*device_, Wheel<Weight>::last_in_table, bits_of);
    tables_.wheel = {{wheel_counts_.data()}, {wheel_weights_.data()}};
  }

  void list_cofactors() {
    cofactors_ = {*device_, (tables_.z / Wheel<Weight>::turn + 1) * Wheel<Weight>::per_turn};
    Cofactor* cofactors = cofactors_.data();
    tables_.cofactors = cofactors;
    const PrimeTables<Weight> tables = tables_;
    for_each(*device_, "list cofactors", ceil_div(tables.z, 64), [=] EULER_HD(u64 w) {
      u64 place = tables.wheel.count_up_to(64 * w);
      for (u32 rest = tables.wheel.bits_from(64 * w + 1); rest != 0; rest &= rest - 1) {
        const u64 m = 64 * w + 2 * trailing_zeros(rest) + 1;
        if (m <= tables.z) cofactors[place++] = {static_cast<u32>(m), tables.signed_least(m)};
      }
    });
  }

  // Pairs each prime with the weight up to it, and each entry of a list with its place.
  u64 digest() const {
    const PrimeTables<Weight> tables = tables_;
    const u64 end = last() + 1;
    const auto of_word = [=] EULER_HD(u64 w) {
      u64 hash = 0;
      for (u64 rest = tables.weight_up_to.words[w].bits; rest != 0; rest &= rest - 1) {
        const u64 p = w * OddWord::numbers + 2 * trailing_zeros(rest) + 1;
        if (p < end) hash += Digest::of(p, tables.weight_up_to(p)).hash;
        if (p > tables.y) continue;
        const u64 place = tables.count_up_to(p) - 1;
        const Divisor divisor = tables.primes[place];
        hash += Digest::of(place, u128{divisor.reciprocal} << 64 | divisor.prime).hash;
      }
      return hash;
    };
    const auto of_number = [=] EULER_HD(u64 i) {
      const u64 m = 2 * i + 1;
      u64 hash = m < Wheel<Weight>::turn ? Digest::of(m, tables.wheel.weight_up_to(m)).hash : 0;
      if (m > tables.z || (tables.wheel.bits_from(m) & 1) == 0) return hash;
      const u64 place = tables.wheel.count_up_to(m) - 1;
      const Cofactor entry = tables.cofactors[place];
      return hash + Digest::of(place << 32 | entry.m, entry.signed_least).hash;
    };
    return reduce<u64>(*device_, "digest tables", weights_.size(), of_word) +
           reduce<u64>(*device_, "digest tables", ceil_div(max(tables.z, Wheel<Weight>::turn), 2),
                       of_number);
  }

 private:
  Device* device_;
  PrimeTables<Weight> tables_;
  Buffer<OddWord> weights_;
  Buffer<OddWord> counts_;
  Buffer<Divisor> primes_;
  Buffer<OddWord> wheel_counts_;
  Buffer<OddWord> wheel_weights_;
  Buffer<Cofactor> cofactors_;
};

}  // namespace euler
