// Which formula tempts in which problem, and the launches that evaluate one.
#include <algorithm>

#include "euler/gpu/reduce.hpp"
#include "euler/pitfalls/float_edge.hpp"
#include "euler/pitfalls/lessons/float_mistakes.hpp"

namespace euler::pitfalls {
namespace floats {
namespace {

// All threads take the same branches here, so one kernel serves for every sweep.
template <template <class> class Formula>
struct Evaluate {
  Sweep sweep;

  template <class Real>
  EULER_HD Swept in(u64 n) const {
    const u64 rounded = sweep.way == Sweep::Way::exact ? 0 : Formula<Real>::rounded(n);
    const u64 exact = sweep.way == Sweep::Way::rounded ? 0 : Formula<Real>::exact(n);
    return {rounded + exact, {rounded != exact ? n : max_u64}};
  }

  EULER_HD Swept operator()(u64 i) const {
    const auto size = static_cast<u32>(sweep.inputs.size());
    const u64 n = sweep.inputs.begin + (i < size ? i : static_cast<u32>(i) % size);
    return sweep.precision == Precision::binary32 ? in<float>(n) : in<double>(n);
  }
};

template <template <class> class Formula>
Swept sweep_of(Device& device, const Sweep& sweep) {
  return reduce<Swept>(device, "float formula", sweep.count, Evaluate<Formula>{sweep});
}

// The keys are small enough for a double to hold.
struct MakeKey {
  Precision precision;
  bool is_exact;
  u32 side;
  double* keys;

  EULER_HD void operator()(u64 i) const {
    const u32 a = 2 + static_cast<u32>(i) / side;
    const u32 b = 2 + static_cast<u32>(i) % side;
    keys[i] = is_exact ? static_cast<double>(PowerKeys<double>::exact(a, b))
              : precision == Precision::binary32 ? PowerKeys<float>::rounded(a, b)
                                                 : PowerKeys<double>::rounded(a, b);
  }
};

// An input is a whole limit of problem 29. The device makes the keys, and the host counts them.
Swept sweep_powers(Device& device, const Sweep& sweep) {
  Swept swept;
  for (u64 i = 0; i < sweep.count; ++i) {
    const u64 limit = sweep.inputs.begin + i % sweep.inputs.size();
    const auto side = static_cast<u32>(limit - 1);
    const auto different = [&](bool is_exact) -> u64 {
      const Buffer<double> made(device, u64{side} * side);
      for_each(device, "make keys", made.size(),
               MakeKey{sweep.precision, is_exact, side, made.data()});
      std::vector<double> keys = made.read();
      std::sort(keys.begin(), keys.end());
      return std::unique(keys.begin(), keys.end()) - keys.begin();
    };
    const u64 rounded = sweep.way == Sweep::Way::exact ? 0 : different(false);
    const u64 exact = sweep.way == Sweep::Way::rounded ? 0 : different(true);
    swept = swept + Swept{rounded + exact, {rounded != exact ? limit : max_u64}};
  }
  return swept;
}

// Three never go wrong in double. In 58 and 73 the two sides differ by over 10^-13 or not at all,
// and the root of a rounded d^2 is within half a last place of d.
std::vector<FloatFormula> catalogue() {
  constexpr u64 word = u64{1} << 32;
  constexpr bool library = true;
  // clang-format off
  return {
      {{"1"}, "3 * k * (k + 1) / 2, for the first k multiples of 3",
       "k", {1, word / 2}, sweep_of<SumOfMultiples>, {3345, 77'490'641}},
      {{"2"}, "round(pow(phi, n) / sqrt(5)), for the n-th Fibonacci number",
       "n", {1, 94}, sweep_of<Binet>, {32, 71}, library},
      {{"3", "7", "10", "12", "21", "50"},
       "trial division up to (long long)sqrt(n), which must reach d for n = d^2",
       "d", {1, word}, sweep_of<TrialBound>, {16'777'217, 0}},
      {{"5"},
       "(int)(log(L) / log(p)), for the exponent of each prime p up to the root of the limit L",
       "L", {1, 100'001}, sweep_of<ExponentByLogarithm>, {8192, 243}, library},
      {{"6"}, "the square of n * (n + 1) / 2",
       "n", {1, 90'000}, sweep_of<SquareOfSum>, {93, 13'777}},
      {{"9", "39", "75"}, "sqrt(a * a + b * b) is whole, for the legs b up to a",
       "a", {1, word / 4}, sweep_of<RightTriangles>, {2929, 47'454'166}, !library, 1 << 12},
      {{"14"}, "x / 2 or 3 * x + 1, rounded once as a GPU does it, for the steps from n",
       "n", {1, word}, sweep_of<CollatzSteps>, {28'287, 319'804'831}},
      {{"26"}, "the first d digits of 1.0 / d, which hold its cycle, added up",
       "d", {1, 129}, sweep_of<ReciprocalDigits>, {10, 19}},
      {{"29"}, "a set of pow(a, b), for the answer at the limit L",
       "L", {2, 1001}, sweep_powers, {28, 144}, library, 1},
      {{"30"}, "pow(9, L), for the largest digit's power",
       "L", {1, 21}, sweep_of<PowerOfNine>, {8, 17}, library},
      {{"44"},
       "(1 + sqrt(24 * x + 1)) / 6 is whole, for the x just after the n-th pentagonal number",
       "n", {1, word / 8}, sweep_of<NearPentagonal>, {2731, 63'270'844}},
      {{"45"}, "(1 + sqrt(24 * x + 1)) / 6 is whole, for the n-th hexagonal number x",
       "n", {1, word / 8}, sweep_of<HexagonalPentagonal>, {5185, 49'404'037}},
      {{"46"}, "sqrt(m) is whole, for m = k^2 + 1",
       "k", {1, word}, sweep_of<NearSquare>, {4096, 67'108'864}},
      {{"48"}, "fmod(pow(n, n), 1e10), for the last ten digits",
       "n", {1, 16}, sweep_of<SelfPower>, {9, 15}, library},
      {{"56"}, "the digits of pow(a, b), for the answer at the limit L",
       "L", {1, 27}, sweep_of<PowerDigitSum>, {11, 16}, library},
      {{"58"},
       "primes / (4 * n + 1) < 0.1 at the n-th ring, for the counts of primes next to a tenth",
       "n", {1, 32 * word}, sweep_of<ShareOfPrimes>, {4'194'305, 0}},
      {{"64"},
       "x = 1 / (x - floor(x)) from sqrt(N) until a term is twice the first, for the period",
       "N", {1, 100'000}, sweep_of<RootPeriod>, {31, 139}},
      {{"66"}, "x = 1 / (x - floor(x)) from sqrt(D), for the terms that make the least solution",
       "D", {1, 100'000}, sweep_of<PellSolution>, {31, 139}},
      {{"69", "70", "72"},
       "n times 1 - 1.0 / p for each prime p of n, for phi(n), or 0 if that is not whole",
       "n", {1, 100'000}, sweep_of<Totient>, {3, 9}},
      {{"71"}, "n / d > best, for the numerator that is kept after the denominator d",
       "d", {6, u64{1} << 62}, sweep_of<NearerFraction>, {5836, 134'236'051}},
      {{"73"}, "n / d > 1.0 / 3, for the numerators next to d / 3",
       "d", {1, 100'000'000'001}, sweep_of<AboveAThird>, {13'421'774, 0}},
      {{"80"}, "the first hundred digits of sqrt(n), added up",
       "n", {1, 100}, sweep_of<RootDigits>, {2, 2}},
      {{"86"}, "sqrt(M * M + s * s) is whole, for the sums s of the shorter sides up to 2M",
       "M", {1, word / 4}, sweep_of<CuboidPaths>, {1849, 30'016'701}, !library, 1 << 12},
      {{"87"}, "(int)pow(n, 1.0 / 3), for the cube roots of k^3 - 1 and k^3, added",
       "k", {1, 46'416}, sweep_of<CubeRoot>, {125, 4}, library},
      {{"91"}, "the slopes y / x and -x / y multiply to -1, for each y up to x",
       "x", {1, 100'000}, sweep_of<Slopes>, {11, 11}},
      {{"94"}, "Heron's sqrt(s * (s - a) * (s - a) * (s - c)) is whole, at the perimeter p = 2s",
       "p", {5, word}, sweep_of<WholeArea>, {682, 908'485}},
      {{"100"},
       "b * (b - 1) / (n * (n - 1)) == 0.5, for the b = ceil(n / sqrt(2)) blue discs among n",
       "n", {2, word}, sweep_of<EvenChance>, {7423, 213'748'913}},
  };
  // clang-format on
}

}  // namespace
}  // namespace floats

const std::vector<FloatFormula>& all_float_formulas() {
  static const std::vector<FloatFormula> formulas = floats::catalogue();
  return formulas;
}

}  // namespace euler::pitfalls
