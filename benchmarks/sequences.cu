// The searches of sequences.py as C++ definitions: `sequences A005385 run --limit 1e12`.
#include <euler/search.hpp>

using namespace euler;

namespace sequences {

struct OverPrimes {
  static auto candidates(BigInt limit) { return over::primes(2, limit); }
};

template <u32 Size>
struct OverTuples {
  static auto candidates(BigInt limit) { return over::combinations<Size>(over::range(1, limit)); }
};

struct SafePrimes : OverPrimes {
  template <class Int>
  EULER_HD static bool value(Int p) {
    return is_prime((p - 1) / 2);
  }
};

struct Sextuplets {
  template <class Int>
  EULER_HD static auto must_be_prime(Int n) {
    return Array{n, n + 4, n + 6, n + 10, n + 12, n + 16};
  }
  template <class Int>
  EULER_HD static bool value(Int /*n*/) {
    return true;
  }
};

struct CubePlusTwo {
  template <class Int>
  EULER_HD static Int must_be_prime(Int n) {
    return power(n, 3) + 2;
  }
  template <class Int>
  EULER_HD static bool value(Int /*n*/) {
    return true;
  }
};

struct ChenPrimes : OverPrimes {
  template <class Int>
  EULER_HD static bool value(Int p) {
    return big_omega(p + 2) <= 2;
  }
};

struct FactorsSquarePlusOne {
  template <class Int>
  EULER_HD static Int will_factor(Int n) {
    return n * n + 1;
  }
};

struct SemiprimeSquarePlusOne : FactorsSquarePlusOne {
  template <class Int>
  EULER_HD static bool value(Int n) {
    return big_omega(n * n + 1) == 2;
  }
};

struct Abundant {
  template <class Int>
  EULER_HD static bool value(Int n) {
    return divisor_sum(n) > 2 * n;
  }
};

struct RuthAaron {
  template <class Int>
  EULER_HD static bool value(Int n) {
    Int difference = 0;
    for_each_factor(n, [&](Int prime, Int exponent) { difference += prime * exponent; });
    for_each_factor(n + 1, [&](Int prime, Int exponent) { difference -= prime * exponent; });
    return difference == 0;
  }
};

struct Giuga {
  template <class Int>
  EULER_HD static bool value(Int n) {
    bool holds = !is_prime(n);
    for_each_factor(n, [&](Int q, Int /*exponent*/) { holds = holds && (n / q - 1) % q == 0; });
    return holds;
  }
};

struct Powerful {
  template <class Int>
  EULER_HD static bool value(Int n) {
    bool holds = true;
    for_each_factor(n, [&](Int /*prime*/, Int exponent) { holds = holds && exponent > 1; });
    return holds;
  }
};

struct SameTotient {
  template <class Int>
  EULER_HD static bool value(Int n) {
    return totient(n) == totient(n + 1);
  }
};

struct Stormer : FactorsSquarePlusOne {
  template <class Int>
  EULER_HD static bool value(Int n) {
    Int largest = 1;
    for_each_factor(n * n + 1, [&](Int prime, Int /*exponent*/) { largest = prime; });
    return largest >= 2 * n;
  }
};

// One of the two is even, and they have no common factor.
struct DivisorsOfTriangle {
  template <class Int>
  EULER_HD static Int value(Int n) {
    const Int twos = valuation(n % 2 == 0 ? n : n + 1, 2);
    return divisor_count(n) * divisor_count(n + 1) / (twos + 1) * twos;
  }
};

struct ReversiblePrimes : OverPrimes {
  template <class Int>
  EULER_HD static bool value(Int p) {
    return is_prime(reverse_digits(p));
  }
};

struct PalindromicSquare {
  template <class Int>
  EULER_HD static bool value(Int n) {
    return is_palindrome(n * n);
  }
};

struct Automorphic {
  template <class Int>
  EULER_HD static bool value(Int n) {
    return n * n % power(10, digit_count(n)) == n;
  }
};

struct Zuckerman {
  template <class Int>
  EULER_HD static bool value(Int n) {
    Int product = 1;
    for_each_digit(n, 10, [&](Int digit) { product *= digit; });
    return product != 0 && n % product == 0;
  }
};

struct Mirimanoff : OverPrimes {
  template <class Int>
  EULER_HD static bool value(Int p) {
    return pow_mod(3, p - 1, p * p) == 1;
  }
};

struct LeastMultiplier {
  template <class Int>
  EULER_HD static Int value(Int n, Turns<Int>& turns) {
    Int k = 1;
    for (turns.template resume<2>(k);; ++k) {
      if (turns.pause(k) || is_prime(k * n + 1)) return k;
    }
  }
};

struct PrimitiveLegs : OverTuples<2> {
  template <class Int>
  EULER_HD static bool value(Int a, Int b) {
    return is_square(a * a + b * b) && gcd(a, b) == 1;
  }
};

struct ThreeCubes : OverTuples<3> {
  template <class Int>
  EULER_HD static bool value(Int a, Int b, Int c) {
    const Int sum = power(a, 3) + power(b, 3) + power(c, 3);
    return power(icbrt(sum), 3) == sum;
  }
};

template <class Definition, Keep Kept = Keep::count>
int search(int argc, char** argv) {
  return search_main<Definition>(argc, argv, {.title = argv[0], .keep = Kept});
}

}  // namespace sequences

int main(int argc, char** argv) {
  using namespace sequences;
  const std::map<std::string, int (*)(int, char**)> searches{
      {"A005385", search<SafePrimes>},
      {"A022008", search<Sextuplets>},
      {"A067200", search<CubePlusTwo>},
      {"A109611", search<ChenPrimes>},
      {"A085722", search<SemiprimeSquarePlusOne>},
      {"A005101", search<Abundant>},
      {"A039752", search<RuthAaron>},
      {"A007850", search<Giuga>},
      {"A001694", search<Powerful>},
      {"A001274", search<SameTotient>},
      {"A005528", search<Stormer>},
      {"A063440", search<DivisorsOfTriangle, Keep::sum>},
      {"A007500", search<ReversiblePrimes>},
      {"A002778", search<PalindromicSquare>},
      {"A003226", search<Automorphic>},
      {"A007602", search<Zuckerman>},
      {"A014127", search<Mirimanoff>},
      {"A034693", search<LeastMultiplier, Keep::sum>},
      {"A020884", search<PrimitiveLegs>},
      {"A023042", search<ThreeCubes>}};
  const auto chosen = searches.find(argc > 1 ? argv[1] : "");
  return chosen == searches.end() ? 2 : chosen->second(argc - 1, argv + 1);
}
