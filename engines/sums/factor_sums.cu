// F(x) = f(1) + ... + f(x), for f = phi or mu, from the values of F below x / y.
//
// The sum of F(v / n) over all n has a closed form G(v): v (v + 1) / 2 for phi, and 1 for mu. Over
// the odd n it is G(v) - G(v / 2). Take this at v = x / m, times mu(m), for all odd m <= y. The
// terms with m n <= y cancel, all but F(x) itself. So, with m and n odd,
//
//   F(x) = sum over m <= y of mu(m) (G(v) - G(v / 2) - sum over n > y / m of F(v / n)).
//
// Every argument on the right is below x / y, and is met as a sieve passes it.

#include "euler/common/quotient.hpp"
#include "euler/engines/sieve/factor_sieve.hpp"
#include "euler/engines/sums/row_sums.hpp"
#include "euler/engines/sums/sublinear.hpp"
#include "euler/engines/sums/sum_window.hpp"

namespace euler {
namespace {

struct TotientSum : Totient {
  using Sum = u128;
  static constexpr Summand summand = Summand::totient;

  EULER_HD static Sum over_all_quotients(u128 v) { return (v | 1) * ((v + 1) / 2); }
};

// The sieve multiplies modulo 2^64, where this is -1.
struct MoebiusSum {
  using Sum = u64;
  static constexpr Summand summand = Summand::moebius;

  EULER_HD static u64 of_prime(u64 /*p*/) { return max_u64; }
  EULER_HD static u64 of_next_power(u64 /*value*/, u64 /*p*/) { return 0; }
  EULER_HD static u64 of_power_of_two(u32 k) { return k == 0 ? 1 : k == 1 ? max_u64 : 0; }
  EULER_HD static Sum over_all_quotients(u128 v) { return v == 0 ? 0 : 1; }
};

template <class Word>
EULER_HD Word odds_up_to(Word n) {
  return n - n / 2;
}

struct RowShape {
  Dividend x;
  u64 y;
  bool turns_late;

  // Up to this n, the terms of a row are taken by n. As those are odd, sqrt(2 v) would be best.
  EULER_HD u64 turn(const Dividend& v) const {
    const u64 root = isqrt_104_bits(v.whole());
    return root + root / (turns_late ? 2 : 4);
  }
};

// The terms with n = 2 i + 1 up to the turn, one by one.
template <class Sum>
struct SmallDivisors {
  static constexpr Sample::Of kind = Sample::Of::small_divisors;
  static constexpr const char* name = "small divisors";

  Range indices;
  Sum factor;
  Dividend v;
  SumWindow<Sum> window;

  EULER_HD static SmallDivisors of(RowShape shape, u64 m, int mu, const SumWindow<Sum>& window) {
    const Dividend v(shape.x.any_quotient(m));
    const u64 last = v.over(window.numbers.begin, shape.turn(v));
    const u64 skipped =
        max<u64>(static_cast<u32>(shape.y) / static_cast<u32>(m), v.over(window.numbers.end, last));
    return {{odds_up_to(min(skipped, last)), odds_up_to(last)}, static_cast<Sum>(-mu), v, window};
  }

  static u64 last_m(RowShape shape, u64 /*least_argument*/) { return shape.y; }
  EULER_HD u64 argument(u64 i) const { return v.over(2 * i + 1); }
  EULER_HD Sum term(u64 i) const { return window.sum_up_to(argument(i)); }
};

// The terms past the turn, together: f(k) is part of F(v / n) for each n up to v / k. As
// y <= sqrt(x), all of them have m n > y.
template <class Sum>
struct LargeDivisors {
  static constexpr Sample::Of kind = Sample::Of::large_divisors;
  static constexpr const char* name = "large divisors";

  Range indices;
  Sum factor;
  Dividend v;
  u64 odds_to_turn;
  SumWindow<Sum> window;

  EULER_HD static LargeDivisors of(RowShape shape, u64 m, int mu, const SumWindow<Sum>& window) {
    const Dividend v(shape.x.any_quotient(m));
    const u64 turn = shape.turn(v);
    return {window.numbers.intersect({0, v.over(turn + 1) + 1}), static_cast<Sum>(-mu), v,
            odds_up_to(turn), window};
  }

  static u64 last_m(RowShape shape, u64 least_argument) {
    return low_half(min<u128>(shape.x.whole() / least_argument / least_argument, shape.y));
  }
  EULER_HD u64 argument(u64 k) const { return k; }
  EULER_HD Sum term(u64 k) const {
    const Sum value = window.value(k);
    if (v.has_small_quotient(k)) [[likely]]
      return value * (odds_up_to(v.over(k)) - odds_to_turn);
    return value * static_cast<Sum>(odds_up_to(v.any_quotient(k)) - odds_to_turn);
  }
};

template <class Function>
class FactorSum : public SumEngine {
 public:
  using Sum = typename Function::Sum;

  FactorSum(Device& device, const SumPlan& plan)
      : device_(&device),
        shape_{Dividend(plan.x), plan.y, plan.turns_late},
        primes_(device),
        moebius_(device, odds_up_to(shape_.y)) {
    sieve_moebius();
  }

  void sieve_moebius() {
    i32* moebius = moebius_.data();
    for_each_sieved<MoebiusSum>(*device_, primes_, positive_up_to(shape_.y),
                                [=] EULER_HD(u64 m, u64 mu) {
                                  if (m % 2 == 1) moebius[m / 2] = static_cast<i32>(mu);
                                });
  }

  u64 digest_of_tables() override {
    const i32* moebius = moebius_.data();
    return reduce<u64>(*device_, "digest tables", moebius_.size(),
                       [=] EULER_HD(u64 i) { return Digest::of(2 * i + 1, moebius[i]).hash; });
  }

  u128 add_up(const Piece& piece, Sampler& sampler) override {
    return piece.term == Term::whole_rows ? whole_rows(piece.positions, sampler)
                                          : quotients(piece.positions, sampler);
  }

  Sum whole_rows(Range numbers, Sampler& sampler) const {
    const Range watched = sampler.draw_window(numbers, 1024);
    const Dividend x = shape_.x;
    const i32* moebius = moebius_.data();
    const auto all = counted_sum<Sum>(
        *device_, "whole rows", {numbers.begin / 2, numbers.end / 2}, [=] EULER_HD(u64 i) {
          const u128 v = x.any_quotient(2 * i + 1);
          const Sum row = Function::over_all_quotients(v) - Function::over_all_quotients(v / 2);
          return Watched<Sum>::of(static_cast<Sum>(moebius[i]) * row, watched.contains(2 * i + 1));
        });
    // Those of mu are all 0.
    if (Function::summand == Summand::totient)
      sampler.samples.push_back({Sample::Of::whole_rows, watched, all.share});
    return all.sum;
  }

  // F before the arguments is a far smaller sum of the same kind.
  Sum quotients(Range arguments, Sampler& sampler) {
    Sum before = static_cast<Sum>(sum_up_to(*device_, Function::summand, arguments.begin - 1));
    sums_.reserve(*device_, min(largest_window(), arguments.size()) + 1);
    const Watch small = draw<SmallDivisors<Sum>>(arguments, sampler);
    const Watch large = draw<LargeDivisors<Sum>>(arguments, sampler);
    Sum sum = 0;
    while (!arguments.empty()) {
      const Range numbers = arguments.take(min(window_at(arguments.begin), sums_.size() - 1));
      u64* values = sums_.data();
      for_each_sieved<Function>(*device_, primes_, numbers, [=] EULER_HD(u64 n, u64 value) {
        values[n - numbers.begin] = value;
      });
      sums_.set(numbers.size(), 0);
      exclusive_scan(*device_, sums_, numbers.size() + 1);
      const SumWindow<Sum> window{numbers, before, values,
                                  mul_high(numbers.size(), numbers.end) != 0};
      sum += add_rows(small_divisors_, window, small, sampler) +
             add_rows(large_divisors_, window, large, sampler);
      before = window.sum_from(numbers.end - 1, sums_.get(numbers.size()));
    }
    return sum;
  }

  // Each window costs a pass over the rows. It takes at most half of the free memory.
  u64 largest_window() const {
    const u64 useful = device_->is_gpu() ? clamp<u64>(48 * shape_.y, 1 << 26, 1 << 30)
                                         : max<u64>(8 * shape_.y, 1 << 23);
    const u64 fitting = max<u64>(device_->free_memory() / 2 / sizeof(u64), 1 << 16);
    return min(min(useful, fitting), device_->handicap.window);
  }

  // Near k there are about x / k^2 terms for each argument. Where they crowd, a window that fits
  // the cache still has hundreds for each row.
  u64 window_at(u64 k) const {
    const u128 wanted = u128{k} * k / max<u128>(shape_.x.whole() / (500 * shape_.y), 1);
    return low_half(clamp<u128>(wanted, device_->is_gpu() ? 1 << 21 : 1 << 19, 1 << 30));
  }

  // One term, whose neighbours in its row an audit will recompute.
  struct Watch {
    u64 m = 0;
    u64 argument = 0;
  };

  template <class Row>
  Watch draw(Range arguments, Sampler& sampler) const {
    const Range rows{0, odds_up_to(Row::last_m(shape_, arguments.begin))};
    for (int attempt = 0; attempt < 16 && !rows.empty(); ++attempt) {
      const u64 i = sampler.draw(rows);
      const Row row = Row::of(shape_, 2 * i + 1, moebius_.get(i), {arguments, 0, nullptr});
      if (row.factor != 0 && !row.indices.empty())
        return {2 * i + 1, row.argument(sampler.draw(row.indices))};
    }
    return {};
  }

  template <class Row>
  Sum add_rows(RowSums<Row>& rows, const SumWindow<Sum>& window, Watch watch, Sampler& sampler) {
    const bool is_watched = window.numbers.contains(watch.argument);
    const Range near =
        is_watched ? Range{watch.argument, window.numbers.end}.first(1 << 14) : Range{};
    const RowShape shape = shape_;
    const i32* moebius = moebius_.data();
    const auto row_of = [=] EULER_HD(u64 i) {
      return moebius[i] == 0 ? Row{} : Row::of(shape, 2 * i + 1, moebius[i], window);
    };
    const Range indices =
        is_watched ? Row::of(shape, watch.m, 1, {near, 0, nullptr}).indices : Range{};
    const u64 last_m = Row::last_m(shape, window.numbers.begin);
    const Watched<Sum> all =
        rows.add_up(Row::name, {0, odds_up_to(last_m)}, row_of,
                    [=] EULER_HD(u64 i) { return i == watch.m / 2 ? indices : Range{}; });
    if (!is_watched) return all.sum;

    const std::vector<u64> sums = sums_.read(near.begin - window.numbers.begin, near.size() + 1);
    u64 digest = 0;
    for (u64 i = 0; i < near.size(); ++i)
      digest += Digest::of(near.begin + i, sums[i + 1] - sums[i]).hash;
    sampler.samples.push_back(
        {Row::kind, near, all.share, watch.m, digest, window.sum_from(near.begin - 1, sums[0])});
    return all.sum;
  }

 private:
  Device* device_;
  RowShape shape_;
  SievingPrimes primes_;
  Buffer<i32> moebius_;  // of the odd numbers
  Buffer<u64> sums_;
  RowSums<SmallDivisors<Sum>> small_divisors_{*device_};
  RowSums<LargeDivisors<Sum>> large_divisors_{*device_};
};

}  // namespace

std::unique_ptr<SumEngine> start_factor_sum(Device& device, const SumPlan& plan) {
  if (plan.summand == Summand::totient)
    return std::make_unique<FactorSum<TotientSum>>(device, plan);
  return std::make_unique<FactorSum<MoebiusSum>>(device, plan);
}

}  // namespace euler
