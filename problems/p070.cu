// Problem 70: the n below the limit, a digit permutation of phi(n), with the least n / phi(n).
#include <algorithm>

#include "euler/cpu_ref/p070.hpp"
#include "euler/problems/problem.hpp"

namespace euler::p070 {
namespace {

constexpr auto explanation =
    R"(Euler's phi(n) counts the numbers up to n that share no factor with it. phi(21) = 12 has the same
digits as 21. Among the n with that property, 1 < n < limit, which has the least n / phi(n)?

Plain: factor n, compare the digits, and keep the largest phi(n) / n.

Tuned: call n / (n - phi(n)) the quality of n; the winner has the highest. Equal digits make
n - phi(n) a multiple of 9, which rules out primes and their squares. A quality is at most the least
prime of n, so with three or more prime factors it is at most the cube root of the limit. A product
of two primes near the square root does far better. So list the products whose quality passes a bar,
and lower the bar until one has the right digits. Only if the bar sinks to the cube root does plain
look at every n. That happens for small limits, where 2817 = 3 * 3 * 313 wins for a while.

Integer types: phi(n) / n is kept to 128 binary places. Two different fractions with 64-bit
denominators differ within those, so the comparison is exact for any 64-bit limit.)";

template <class Int>
EULER_HD bool have_same_digits(Int n, Int phi) {
  return n % 9 == phi % 9 && digit_counts(n) == digit_counts(phi);
}

struct TotientPermutation {
  template <class Int>
  EULER_HD static Int value(Int n) {
    return totient(n);
  }

  template <class Int>
  EULER_HD static Int score(Int n, Int phi) {
    return n > 1 && have_same_digits(n, phi) ? (phi << 128) / n : 0;
  }
};

// The p that can reach the bar with some q < end / p: those with 1 / p + (p - 1) / end <= 1 / bar.
// The left side falls as p rises to the root, so bisection finds the first.
Range smaller_primes(u64 end, u64 bar) {
  const u64 past_root = isqrt(end - 1) + 1;
  Range unsure{bar + 1, past_root};
  while (!unsure.empty()) {
    const u64 p = unsure.begin + unsure.size() / 2;
    const bool reaches = bar * (u128{end} + p * (p - 1)) <= u128{p} * end;
    unsure = reaches ? Range{unsure.begin, p} : Range{p + 1, unsure.end};
  }
  return {unsure.begin, past_root};
}

struct Product {
  u64 n;
  u64 phi;
};

// Lists the products p q in the range, p < q, that have the right digits and whose quality
// p q / (p + q - 1) is at least the bar. That condition is (p - bar) (q - bar) >= bar (bar - 1).
// Domain: bar < p < 2^32.
EULER_HD void list_products(u64 p, u64 bar, Range range, Appender<Product> products) {
  const u64 least_q =
      max(max(p + 1, ceil_div(range.begin, p)), bar + ceil_div(bar * (bar - 1), p - bar));
  const u64 most_q = (range.end - 1) / p;
  if (least_q > most_q || !is_prime(p)) return;
  for (u64 q = least_q; q <= most_q; ++q) {
    // The digits are the cheaper test, so they come first, as if q were prime.
    const Product product{p * q, (p - 1) * (q - 1)};
    if (have_same_digits(Checked64(product.n), Checked64(product.phi)) && is_prime(q))
      products.push(product);
  }
}

struct Method : Unsliced {
  Device& device;
  List<Product> list;

  // The first bar that any product passes lets only a few through.
  Method(Device& on, u64 /*limit*/) : device(on), list(on, 1 << 12) {}

  // No quality passes half the root by much, so the bar starts there. A narrow window is sieved
  // sooner.
  Tally search(const Slice& slice) {
    const Range range = slice.range;
    const u64 root = isqrt(range.end);
    for (u64 drop = 1; range.size() >= 4 * root && drop + icbrt(range.end) < root / 2; drop *= 2) {
      const u64 bar = root / 2 - drop;
      const Appender<Product> products = list.start();
      for (Range rest = smaller_primes(range.end, bar); !rest.empty();) {
        const Range part = rest.take(u64{1} << 22);
        for_each(device, "list products", part.size(),
                 [=] EULER_HD(u64 i) { list_products(part.begin + i, bar, range, products); });
      }
      std::vector<Product> found = list.read().value();
      std::ranges::sort(found, {}, &Product::n);
      Result best;
      for (const auto [n, phi] : found)
        best.add(Keep::maximum, {n, TotientPermutation::score<BigInt>(n, phi)});
      if (!found.empty()) return Tally::uncounted(best, range);
    }
    return make_plain_solver(device, compile<TotientPermutation>(), Keep::maximum, range.end)
        ->search(slice);
  }
};

// The reference tries every product that could win, which settles the answer.
void audit(Auditor& auditor, Method& /*method*/, const Slice& slice, const Tally& tally) {
  if (tally.digest) return;  // plain did the work, and its values have been compared
  const u64 winner = tally.result.hits.at(0).candidate;
  const Certificate certificate = cpu_ref::certify_permutation(winner, slice.range);
  require(certificate.objection.empty(), certificate.objection);
  auditor.record("products of two primes certified, which are all that could win",
                 certificate.rivals);
}

Answer answer(const Result& result, u64 /*limit*/) {
  if (result.hits.empty() || result.hits.front().score == 0) return {};
  const u64 n = result.hits.front().candidate;
  return {std::to_string(n), {{"phi", totient(n), true}}};
}

const Registration registration([](Problem& problem) {
  problem.id = "70";
  problem.title = "Totient that permutes the digits";
  problem.limit.means = "numbers below";
  problem.explanation = explanation;
  problem.limit.usual = 10'000'000;
  problem.keep = Keep::maximum;
  problem.answer = answer;
  problem.limit.why_fixed = "the search descends from the limit, which decides what it skips";
  problem.value.name = "phi(n), the count of numbers up to n that are coprime to it";
  problem.value.exercise = {5000};
  problem.tuned = tuned<Method>(audit);
  problem.reference.of_window = cpu_ref::permutation_outcomes;
  problem.reference.cost = [](u64 n) { return n < u64{1} << 36 ? 3e-7 : 1e-4; };
  problem.compiled = compile<TotientPermutation>();
});

}  // namespace
}  // namespace euler::p070
