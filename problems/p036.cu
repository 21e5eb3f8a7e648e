// Problem 36: the sum of the numbers below the limit that are palindromes in bases 10 and 2.
#include "euler/common/bits.hpp"
#include "euler/cpu_ref/p036.hpp"
#include "euler/problems/problem.hpp"

namespace euler::p036 {
namespace {

constexpr auto explanation =
    R"(585 reads the same in both directions, and so does its binary form 1001001001. Add up all such
numbers below the limit. Neither form may start with a zero.

Plain: test each number in both bases.

Tuned: build decimal palindromes from the outside in. The first k digits confine the leading bits.
They are also the last k digits, and as 2^k divides 10^k, those fix the last k bits. Unless the two
ends can mirror each other, the whole branch is dropped. So each further pair of digits multiplies
the work by 5 instead of 10.

Integer types: any 64-bit limit works. The sum passes 64 bits, and is kept as a big integer.)";

struct DoublePalindrome {
  template <class Int>
  EULER_HD static bool value(Int n) {
    return is_palindrome(n, 2) && is_palindrome(n, 10);
  }

  template <class Int>
  EULER_HD static Int score(Int n, Int counts) {
    return n * counts;
  }
};

// How many bits match, from the ends inwards, when n is laid against its reversal. Domain: n >= 1.
EULER_HD int mirrored_bits(u64 n) {
  const u64 differences = n ^ reverse_bits(n, bit_length(n));
  return differences == 0 ? bit_length(n) : trailing_zeros(differences);
}

// The numbers that start with the same `depth` digits.
struct Branch {
  u32 depth;
  u128 start;        // those digits, then zeros; 20 digits may not fit 64 bits
  u64 width;         // how many numbers
  u64 ending;        // the last digits of their palindromes: the first ones reversed
  u64 ending_place;  // 10^depth
};

// The palindromes of one length. A thread takes a branch, and searches the few levels below it.
struct PalindromeTree {
  static constexpr u32 levels_a_thread = 4;

  Range range;  // all of this length
  u32 length;
  Appender<u64> hits{};
  u64* hashes = nullptr;  // of each root's near misses, if an audit wants them

  EULER_HD u32 leaf_depth() const { return (length + 1) / 2; }
  EULER_HD u32 root_depth() const {
    return leaf_depth() > levels_a_thread ? leaf_depth() - levels_a_thread : 1;
  }
  EULER_HD u64 root_width() const { return power_of_ten(length - root_depth()); }
  u64 roots() const { return (range.end - 1) / root_width() - range.begin / root_width() + 1; }

  EULER_HD KernelTally operator()(u64 i) const {
    const u64 digits = range.begin / root_width() + i;
    const KernelTally tally =
        search<levels_a_thread>({root_depth(), u128{digits} * root_width(), root_width(),
                                 reverse_digits(digits), power_of_ten(root_depth())});
    if (hashes != nullptr) hashes[i] = tally.digest.hash;
    return tally;
  }

  template <u32 LevelsLeft>
  EULER_HD KernelTally search(const Branch& branch) const {
    if (branch.start >= range.end) return {};
    const Range numbers =
        Range{low_half(branch.start), range.end}.first(branch.width).intersect(range);
    if (numbers.empty()) return {};
    if (branch.depth == leaf_depth()) return test_leaf(branch, numbers);
    if (!ends_can_mirror(branch, numbers)) return {.skipped = numbers.size()};
    KernelTally total;
    if constexpr (LevelsLeft > 0) {
      const u64 width = branch.width / 10;
      for (u64 digit = 0; digit < 10; ++digit) {
        total = total + search<LevelsLeft - 1>({branch.depth + 1, branch.start + digit * width,
                                                width, branch.ending + digit * branch.ending_place,
                                                10 * branch.ending_place});
      }
    }
    return total;
  }

  EULER_HD static bool ends_can_mirror(const Branch& branch, Range numbers) {
    const int bits = bit_length(numbers.begin);
    if (bits != bit_length(numbers.end - 1)) return true;  // the leading bits have no fixed place
    const int known = static_cast<int>(branch.depth);
    const u64 leading = reverse_bits(branch.ending, known);
    return numbers.begin >> (bits - known) <= leading &&
           leading <= (numbers.end - 1) >> (bits - known);
  }

  // Hits are too rare to audit, so the digest takes the near misses that no pruning may drop.
  EULER_HD KernelTally test_leaf(const Branch& branch, Range numbers) const {
    // An odd length has its middle digit in `start` already.
    const u64 ending = branch.ending < branch.width ? branch.ending : branch.ending % branch.width;
    if (branch.start + ending >= numbers.end || branch.start + ending < numbers.begin)
      return {.skipped = numbers.size()};
    const u64 n = low_half(branch.start) + ending;
    const int mirrored = mirrored_bits(n);
    if (mirrored == bit_length(n)) hits.push(n);
    const bool near_miss = mirrored >= static_cast<int>(branch.depth);
    return {0, 1, numbers.size() - 1, near_miss ? Digest::of(n, mirrored) : Digest{}};
  }
};

// The numbers with this many decimal digits. Domain: 1 <= length <= 20.
Range of_length(u32 length) {
  return {power_of_ten(length - 1), length < 20 ? power_of_ten(length) : max_u64};
}

using HashesByLength = Array<Buffer<u64>, 21>;

struct Method : Unsliced {
  Device& device;
  List<u64> found;

  // There are fewer than a hundred hits below 2^64.
  Method(Device& on, u64 /*limit*/) : device(on), found(on, 1024) {}

  // The evidence is the hits, and the roots' hashes.
  Tally search(const Slice& slice) {
    const Appender<u64> hits = found.start();
    const auto hashes = std::make_shared<HashesByLength>();
    KernelTally total;
    for (u32 length = 1; length <= 20; ++length) {
      PalindromeTree tree{slice.range.intersect(of_length(length)), length, hits};
      if (tree.range.empty()) continue;
      if (slice.audited) (*hashes)[length] = Buffer<u64>(device, tree.roots());
      (*hashes)[length].fill_bytes(0);  // what an earlier run left there must not pass the audit
      tree.hashes = (*hashes)[length].data();
      total += reduce<KernelTally>(device, "search palindromes", tree.roots(), tree);
    }
    Tally tally{{}, total.visited, total.skipped};
    tally.evidence.details = hashes;
    const std::vector<u64> palindromes = found.read().value();
    for (const u64 n : palindromes) {
      tally.result.total += n;
      tally.evidence.samples.push_back({n, n});
    }
    return tally;
  }
};

// Most roots are dead branches, so the reference first looks for a near miss, in short windows.
void compare_near_misses(Auditor& auditor, const PalindromeTree& tree, const Buffer<u64>& hashes) {
  const Range numbers = tree.range;
  const u64 width = tree.root_width();
  for (int drawn = 0, compared = 0; !numbers.empty() && drawn < 4000 && compared < 3; ++drawn) {
    const Range rest{numbers.begin + auditor.draw(numbers.size()), numbers.end};
    const auto near =
        cpu_ref::near_double_palindromes(rest.first(20 * power_of_ten(tree.length / 2)));
    if (near.empty()) continue;
    const u64 digits = near.front().candidate / width;
    const Range root = Range{digits * width, max_u64}.first(width).intersect(numbers);
    const std::vector<Hit> expected = cpu_ref::near_double_palindromes(root);
    u64 hash = 0;
    for (const Hit& miss : expected) hash += miss.hash();
    require(hashes.get(digits - numbers.begin / width) == hash,
            "the solver and the reference differ on which palindromes in ", root,
            " have outer bits that mirror");
    auditor.record("near misses compared with the reference", expected.size());
    ++compared;
  }
}

void audit(Auditor& auditor, Method& /*method*/, const Slice& slice, const Tally& tally) {
  BigInt confirmed;
  for (const Hit& hit : tally.evidence.samples)
    confirmed += cpu_ref::double_palindrome(hit.candidate).score;
  require(confirmed == tally.result.total, "the solver's sum is ", tally.result.total,
          ", but the hits that the reference confirms add up to ", confirmed);
  auditor.record("hits confirmed by the reference", tally.evidence.samples.size());
  const auto hashes = std::any_cast<std::shared_ptr<HashesByLength>>(tally.evidence.details);
  for (u32 length = 1; length <= 20; ++length)
    compare_near_misses(auditor, {slice.range.intersect(of_length(length)), length},
                        (*hashes)[length]);
  auditor.compare_window(slice.watched);
}

const Registration registration([](Problem& problem) {
  problem.id = "36";
  problem.title = "Palindromes in two bases";
  problem.limit.means = "numbers below";
  problem.explanation = explanation;
  problem.value.name = "1 if n is a palindrome in bases 10 and 2, else 0";
  problem.value.exercise = {1'000'000,
                            {{7'451'111'547, "the first double palindrome past 2^32", "wrap-32"}}};
  problem.tuned = tuned<Method>(audit);
  problem.reference = each_outcome(cpu_ref::double_palindrome);
  problem.reference.cost = [](u64 /*n*/) { return 6e-8; };
  problem.compiled = compile<DoublePalindrome, Tracing::on>();
});

}  // namespace
}  // namespace euler::p036
