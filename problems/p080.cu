// Problem 80: the sum of the first hundred digits of each irrational square root up to the limit.
#include "euler/common/decimal_root.hpp"
#include "euler/cpu_ref/p080.hpp"
#include "euler/problems/problem.hpp"

namespace euler::p080 {
namespace {

constexpr auto explanation =
    R"(The root of 2 begins 1.41421, and its first hundred digits, with the 1, add up to 475. What do those
sums add up to, over all n up to and including the limit that are no squares? Nothing is rounded.

Plain: append pairs of zeros to n until it has 199 or 200 digits. Its integer root is then the
hundred digits.

Tuned: find the root six decimal digits at a time, as in long division. The groups of digits may be
negative until the end, so nothing is carried on the way, and no number passes 64 bits. That takes
about 130 products, and the digits are decimal already.

Integer types: a double has 16 digits. Plain's numbers have 665 bits, and stay on the card.)";

struct InWideIntegers : UpToLimit {
  static constexpr u32 most_bits = 768;

  template <class Int>
  EULER_HD static Int value(Int n) {
    if (is_square(n)) return 0;
    return digit_sum(isqrt(n * power(Int(100), 100 - digit_count(n, 100))));
  }
};

struct InGroups : UpToLimit {
  template <class Int>
  EULER_HD static Int value(Int n) {
    return is_square(n) ? Int(0) : Int(DecimalRoot(to_u64(n)).digit_sum());
  }
};

std::unique_ptr<Solver> add_groups(Device& device, u64 limit) {
  return make_plain_solver(device, compile<InGroups>(), Keep::sum, limit);
}

const Registration registration([](Problem& problem) {
  problem.id = "80";
  problem.title = "Digits of square roots";
  problem.limit.means = "roots of numbers up to";
  problem.explanation = explanation;
  problem.limit.usual = 100;
  problem.limit.most = 10'000'000'000'000;
  problem.limit.most_for_plain = 100'000'000;
  problem.value.name = "the sum of the first hundred digits of the root of n; 0 for a square";
  problem.tuned = Sliced{add_groups};
  problem.reference = each_value(cpu_ref::root_digit_sum);
  problem.reference.cost = [](u64 /*n*/) { return 1e-4; };
  problem.compiled = compile<InWideIntegers>();
});

}  // namespace
}  // namespace euler::p080
