// Problem 4: the largest palindrome that is a product of two numbers below the limit.
#include "euler/cpu_ref/p004.hpp"
#include "euler/problems/problem.hpp"

namespace euler::p004 {
namespace {

constexpr auto explanation =
    R"(9009 = 91 * 99 reads the same in both directions. Which is the largest such product of two
positive numbers below the limit?

Plain: multiply each pair a <= b, and reverse the product's digits.

Tuned: go down through the palindromes instead, by counting down their first halves. A number n is
a b with a + b = s just when s^2 - 4n is a square (Fermat). Near the top, few s keep b below the
limit. That is about the square root of the limit in steps, where plain takes its square, so one CPU
core beats the GPU.

Integer types: a product of twenty digits may fit 64 bits while its reversal does not, and from a
limit of 2^32 + 2 the products themselves overflow. The descent works in checked 128-bit integers.)";

struct ReversedProduct {
  static auto candidates(const BigInt& limit) {
    return over::combinations_with_replacement<2>(over::range(1, limit));
  }

  template <class Int>
  EULER_HD static Int value(Int a, Int b) {
    return reverse_digits(a * b);
  }

  template <class Int>
  EULER_HD static Int score(Int a, Int b, Int reversed) {
    return reversed == a * b ? reversed : 0;
  }
};

// Whether n = a b with a <= b <= top. The sum a + b grows with b. Domain: 1 <= n <= top^2.
bool is_product(Checked128 n, Checked128 top) {
  for (Checked128 sum = top + n / top; sum * sum >= 4 * n; --sum) {
    if (is_square(sum * sum - 4 * n)) return true;
  }
  return false;
}

BigInt descend_palindromes(u64 limit) {
  if (limit < 2) return 0;
  const Checked128 top(limit - 1);
  for (Checked128 digits = digit_count(top * top);; --digits) {
    const Checked128 shift = power(10, digits / 2);
    const Checked128 least_half = power(10, (digits - 1) / 2);
    for (auto half = min(top * top / shift, 10 * least_half - 1); half >= least_half; --half) {
      const Checked128 n = half * shift + reverse_digits(digits % 2 == 0 ? half : half / 10);
      if (n <= top * top && is_product(n, top)) return to_u128(n);
    }
  }
}

const Registration registration([](Problem& problem) {
  problem.id = "4";
  problem.title = "Largest palindromic product";
  problem.limit.means = "factors below";
  problem.explanation = explanation;
  problem.limit.usual = 1000;
  problem.limit.most = 10'000'000'000'000;
  problem.limit.most_for_plain = 1'000'000;
  problem.keep = Keep::maximum;
  problem.answer = first_score;
  problem.limit.why_fixed = "the limit decides the order of the pairs";
  problem.value.name = "a, b, and a b with its digits reversed";
  problem.value.end = 1'000'000;
  problem.tuned = Shortcut{
      .solve = on_host(descend_palindromes),
      .audit = certified_by(cpu_ref::certify_palindrome,
                            "larger palindromes in which the reference finds no such factors")};
  problem.reference.of_candidate = cpu_ref::reversed_product_outcome;
  problem.reference.cost = [](u64 /*rank*/) { return 1e-7; };
  problem.compiled = compile<ReversedProduct>();
});

}  // namespace
}  // namespace euler::p004
