// A saved run may go on with another library of mathematics, so only arithmetic that rounds alike
// everywhere decides the parts.
#include "euler/engines/sums/plan.hpp"

#include <cmath>

#include "euler/common/roots.hpp"
#include "euler/host/text.hpp"

namespace euler {
namespace {

// Raise it whenever a part comes to stand for other terms, so that saved ones are not taken up.
constexpr u64 revision = 1;

// The costs are rough, and count steps: a step is a division and a look-up.
constexpr double steps_per_part = 1000;

double real(u128 n) { return static_cast<double>(n); }
double rough_log(u128 n) { return 0.69 * bit_length(n | 2); }
double primes_up_to(u64 n) { return real(n) / rough_log(n); }

}  // namespace

SumPlan::SumPlan(Summand of, u128 up_to, double split)
    : summand(of), x(up_to), y(1), z(1), turns_late(split != 1) {
  if (x > 0) is_of_primes() ? plan_primes(split) : plan_factors(split);
}

template <class Cost>
void SumPlan::add(Term term, Range positions, const Cost& steps_at) {
  for (Range rest = positions; rest.begin < rest.end;) {
    const Range stretch = rest.take(rest.begin / 4 + 1);
    const double steps = real(stretch.size()) * steps_at(stretch.begin + stretch.size() / 2);
    const Range parts{parts_, parts_ + 1 + static_cast<u64>(steps / steps_per_part)};
    stretches_.push_back({{term, stretch}, parts, stretch.begin == positions.begin});
    parts_ = parts.end;
  }
}

// A larger y or z means more leaves and shorter sieves. They balance near cbrt(x) (ln x)^3, as
// Deleglise and Rivat show; the constants are measured.
void SumPlan::plan_primes(double split) {
  const double log_x = rough_log(x);
  const u64 root = isqrt_104_bits(x);
  const u64 cube_root = icbrt_104_bits(x);
  const double most = x <= max_u64 ? 0x1p26 : 7e8;  // for memory
  const double usual = std::fmin(real(cube_root) * log_x * log_x * log_x / 2000, most);
  y = max(clamp(static_cast<u64>(split * usual), cube_root, root), last_wheel_prime);
  z = max(y, min(y + y / 2, root));

  add(Term::ordinary_leaves, {1, z + 1}, [](u64 /*m*/) { return 1.0; });

  // The easy leaves change their form at these bounds, and an audit samples each piece.
  u64 done = last_wheel_prime;
  for (const u64 bound : {isqrt(z), isqrt(root), cube_root, y}) {
    add(Term::easy_leaves, {done + 1, bound + 1}, [&](u64 p) {
      const u64 hard = low_half(clamp<u128>(x / p / p / p, p, z));
      const double leaves = p * p <= z
                                ? real(z - hard) / 5
                                : primes_up_to(isqrt_104_bits(x / p)) - primes_up_to(min(hard, y));
      return (20 + std::fmax(leaves, 0)) / rough_log(p);
    });
    done = max(done, bound);
  }

  // The leaves of p have arguments from x / (p z) and p^2 up to x / p^2.
  const u64 groups = y == last_wheel_prime ? 0 : ceil_div(low_half(x / (z + 1)), numbers_per_group);
  add(Term::hard_leaves, {0, groups}, [&](u64 group) {
    const u64 v = (group + 1) * numbers_per_group;
    const double share =
        1 - rough_log(max<u128>(x / z / v, 17)) / rough_log(isqrt_104_bits(min<u128>(v, x / v)));
    return numbers_per_group * (0.3 + 0.5 * std::fmax(share, 0) * real(x) / real(v) / real(v));
  });
  add(Term::semiprimes, {y + 1, low_half(x / (y + 1)) + 1}, [](u64 /*r*/) { return 0.25; });
}

// There are about sqrt(x y) terms, and x / y numbers to sieve. Both grow as x^(2/3) when y is a
// multiple of cbrt(x); the multiple is measured.
void SumPlan::plan_factors(double split) {
  const u64 cube_root = icbrt_104_bits(x);
  z = y = clamp(static_cast<u64>(split * 5 * real(cube_root)), cube_root, isqrt_104_bits(x));
  add(Term::whole_rows, {1, y + 1}, [](u64 /*m*/) { return 1.0; });
  add(Term::quotients, {1, low_half(x / (y + 1)) + 1}, [&](u64 k) {
    // The rows up to here have a term for each k. The later ones have them ever further apart.
    const u64 dense_rows = low_half(min<u128>(x / k / k, y));
    const double sparse_terms =
        real(x) / real(k) / real(k) * (rough_log(y) - rough_log(dense_rows));
    return 10 + 0.4 * real(dense_rows) + 0.2 * sparse_terms;
  });
}

std::vector<Piece> SumPlan::pieces(Range parts) const {
  std::vector<Piece> found;
  bool begins_anew = true;
  for (const Stretch& stretch : stretches_) {
    begins_anew = begins_anew || stretch.is_first;
    const Range wanted = stretch.parts.intersect(parts);
    if (wanted.empty()) continue;
    const Range all = stretch.piece.positions;
    const auto position = [&](u64 part) {
      return all.begin +
             low_half(u128{all.size()} * (part - stretch.parts.begin) / stretch.parts.size());
    };
    const Range positions{position(wanted.begin), position(wanted.end)};
    if (positions.empty()) continue;
    if (begins_anew) found.push_back({stretch.piece.term, positions});
    found.back().positions.end = positions.end;
    begins_anew = false;
  }
  return found;
}

std::string SumPlan::text() const {
  u64 cuts = 2 * revision + (turns_late ? 1 : 0) + tag;
  for (const Stretch& stretch : stretches_)
    cuts = scramble(scramble(cuts + stretch.piece.positions.end) + stretch.parts.end);
  return euler::text("x = ", x, ", y = ", y, ", z = ", z, ", cuts ", cuts >> 32);
}

i128 SumPlan::unwrapped(u128 sum) const {
  return wrapping_bits() == 64 ? static_cast<i64>(low_half(sum)) : static_cast<i128>(sum);
}

int SumPlan::wrapping_bits() const {
  return summand == Summand::prime || summand == Summand::moebius ? 64 : 128;
}

}  // namespace euler
