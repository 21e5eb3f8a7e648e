// Problem 55: how many numbers below the limit reach no palindrome in 50 reverse-and-add steps.
#include <numeric>

#include "euler/cpu_ref/p055.hpp"
#include "euler/problems/p055/digit_box.hpp"
#include "euler/problems/p055/reverse_and_add.hpp"
#include "euler/problems/problem.hpp"

namespace euler::p055 {
namespace {

constexpr auto explanation =
    R"(Add a number to its reversal, and repeat with the sum: 57 + 75 = 132, and 132 + 231 = 363, a
palindrome. From 196, none has ever been reached. How many starts below the limit have no palindrome
among their first 50 sums? It makes no difference whether the start itself is one.

Plain: school addition on an array of digits.

Tuned: the first sum depends only on what each digit and its mirror image add up to. Two digits have
100 values but only 19 sums, so the 9 * 10^10 numbers of eleven digits fall into 23 million classes.
One member of each is followed, in packed decimal digits, and counts for the whole class. Two more
digits in the limit cost 19 times the work. Classes span the whole range, so a run goes through them,
and not through the starts.

Integer types: the sums outgrow 128 bits, but each step adds at most one digit, so 70 digits hold
them all. Any 64-bit limit works.)";

// Wider integers would not do: most large starts would end up as big integers on the host.
struct NoPalindrome {
  using Digits = CheckedArray<u8, most_sum_digits>;

  template <class Int>
  EULER_HD static bool value(Int n) {
    Digits digits;
    u32 length = 0;
    for_each_digit(n, 10, [&](Int digit) { digits[length++] = static_cast<u8>(to_u64(digit)); });
    for (u32 additions = 0; additions < most_additions; ++additions) {
      add_reversal(digits, length);
      if (reads_both_ways(digits, length)) return false;
    }
    return true;
  }

  EULER_HD static void add_reversal(Digits& digits, u32& length) {
    for (u32 i = 0; 2 * i < length; ++i) {
      const auto sum = static_cast<u8>(digits[i] + digits[length - 1 - i]);
      digits[i] = digits[length - 1 - i] = sum;
    }
    u32 carry = 0;
    for (u32 i = 0; i < length; ++i) {
      const u32 sum = digits[i] + carry;
      carry = sum >= 10 ? 1 : 0;
      digits[i] = static_cast<u8>(sum - 10 * carry);
    }
    if (carry != 0) digits[length++] = 1;
  }

  EULER_HD static bool reads_both_ways(const Digits& digits, u32 length) {
    for (u32 i = 0; 2 * i < length; ++i) {
      if (digits[i] != digits[length - 1 - i]) return false;
    }
    return true;
  }
};

KernelTally follow_classes(Device& device, const DigitBox& box, Range classes, Range watched,
                           Buffer<u8>& verdicts) {
  verdicts.reserve(device, classes.size());
  u8* verdict = verdicts.data();
  const auto follow_class = [=] EULER_HD(u64 i) {
    const DigitClass numbers = box.class_at(classes.begin + i);
    verdict[i] = avoids_palindromes(numbers.member) ? 1 : 0;
    return KernelTally{u128{verdict[i]} * numbers.size, 1, numbers.size - 1};
  };
  const auto digest_watched = [=] EULER_HD(u64 i) {
    const u64 index = box.index_of(watched.begin + i);
    return classes.contains(index) ? Digest::of(watched.begin + i, verdict[index - classes.begin])
                                   : Digest{};
  };
  KernelTally total = reduce<KernelTally>(device, "follow classes", classes.size(), follow_class);
  total.digest = reduce<Digest>(device, "digest watched classes", watched.size(), digest_watched);
  return total;
}

// Follows one member of each of these classes of the starts. A watched start gets the verdict of
// its class, and the evidence is other members of classes from all over.
Tally follow(Device& device, Range starts, Range wanted, Range watched, u64 seed = 0) {
  constexpr u64 classes_per_launch = u64{1} << 23;
  Buffer<u8> verdicts;
  KernelTally total;
  Evidence evidence;
  for_each_box(starts, [&](const DigitBox& box, u64 first) {
    const Range own = wanted.intersect({first, first + box.classes()});
    const Range watched_here = watched.intersect(box.numbers());
    const u64 launches = ceil_div(own.size(), classes_per_launch);
    for (u64 i = 0; i < launches; ++i) {
      const Range classes = Range{own.begin - first, own.end - first}.piece(i, classes_per_launch);
      total += follow_classes(device, box, classes, watched_here, verdicts);
      if (i % ceil_div(launches, 16) != 0) continue;
      u64 index = classes.begin + scramble(seed + first + i) % classes.size();
      for (const u8 verdict :
           verdicts.read(index - classes.begin, min<u64>(classes.end - index, 32)))
        evidence.samples.push_back(
            {box.drawn_member(index++, seed + evidence.samples.size()), verdict});
    }
  });
  Tally tally = total.tally();
  tally.evidence = std::move(evidence);
  return tally;
}

// For a run that is verified in full.
struct ByStarts : Unsliced {
  Device& device;

  ByStarts(Device& on, u64 /*limit*/) : device(on) {}
  Tally search(const Slice& slice) {
    return follow(device, slice.range, {0, max_u64}, slice.watched);
  }
};

// For any other, the parts are the classes. Over the whole run, the real launches give their
// verdict on every start of the watched window, which is the top of the range.
class ByClasses : public Solver {
 public:
  ByClasses(Device& device, Range starts)
      : device_(&device), starts_(starts), watched_(starts.last(1024)) {}

  u64 least_slice(u64 /*begin*/) const override { return device_->is_gpu() ? 1 << 27 : 1; }

  Tally search(const Slice& slice) override {
    Tally tally = follow(*device_, starts_, slice.range, watched_, slice.watched.begin);
    u64 members = 0;
    for_each_box(starts_, [&](const DigitBox& box, u64 first) {
      const Range own = slice.range.intersect({first, first + box.classes()});
      if (!own.empty())
        members += box.numbers_below(own.end - first) - box.numbers_below(own.begin - first);
    });
    require(tally.visited + tally.skipped == members, "the classes ", slice.range, " hold ",
            members, " starts, and the solver counted ", tally.visited + tally.skipped);
    tally.skipped = 0;
    tally.evidence.digest = std::exchange(tally.digest, std::nullopt).value();
    return tally;
  }

  void audit(Auditor& auditor, const Slice& slice, const Tally& tally) override {
    const std::vector<Hit>& samples = tally.evidence.samples;
    parallel_for(device_->threads(), samples.size(), [&](u64 i) {
      require(samples[i].score == cpu_ref::reaches_no_palindrome(samples[i].candidate),
              "the solver and the reference differ on the class of ", samples[i].candidate);
    });
    auditor.record("classes of which the reference followed another member", samples.size());

    Digest expected;
    u64 compared = 0;
    for_each_box(starts_, [&](const DigitBox& box, u64 first) {
      const Range here = watched_.intersect(box.numbers());
      for (u64 n = here.begin; n < here.end; ++n) {
        if (!slice.range.contains(first + box.index_of(n))) continue;
        expected += Digest::of(n, cpu_ref::reaches_no_palindrome(n));
        ++compared;
      }
    });
    require(tally.evidence.digest == expected, "the solver and the reference differ in ", watched_);
    auditor.record("candidates compared with the reference", compared);
  }

 private:
  Device* device_;
  Range starts_;
  Range watched_;
};

Problem classes_of(const Stage& stage) {
  const Range starts = stage.candidates;
  return search_of_parts(
      text("the classes of ", starts), for_each_box(starts, [](const DigitBox&, u64) {}),
      [=](Device& device, u64) { return std::make_unique<ByClasses>(device, starts); });
}

// The slices are held to the classes' own count of their members. A window on its own ties that to
// the starts.
void audit_window(Stages& stages, Range starts, const BigInt& /*total*/, Coverage& coverage) {
  const Range window =
      Range{starts.begin + mul_high(scramble(stages.seed), starts.size()), starts.end}.first(1024);
  std::vector<u64> verdicts(window.size());
  parallel_for(stages.device().threads(), window.size(),
               [&](u64 i) { verdicts[i] = cpu_ref::reaches_no_palindrome(window.begin + i); });
  const BigInt ours = follow(stages.device(), window, {0, max_u64}, {}).result.total;
  const u64 theirs = std::accumulate(verdicts.begin(), verdicts.end(), u64{0});
  require(ours == theirs, "in ", window, " the solver counts ", ours, " and the reference ",
          theirs);
  coverage["candidates compared with the reference"] += window.size();
}

const Registration registration([](Problem& problem) {
  problem.id = "55";
  problem.title = "Numbers that resist reverse-and-add";
  problem.limit.means = "starts below";
  problem.explanation = explanation;
  problem.limit.usual = 10'000;
  problem.keep = Keep::count;
  problem.value.name = "1 if 50 reverse-and-add steps from n reach no palindrome, else 0";
  problem.value.exercise = {
      .edges = {{600'279, "the first start for which the 50th step decides"}}};
  const auto count = [](Stages& stages, Range starts) { return stages.total({starts}); };
  problem.tuned = InParts{tuned<ByStarts>(), {classes_of, count, audit_window}};
  problem.reference = each_value(cpu_ref::reaches_no_palindrome);
  problem.reference.cost = [](u64 n) { return n < 1'000'000 ? 5e-6 : 2e-5; };
  problem.compiled = compile<NoPalindrome>();
});

}  // namespace
}  // namespace euler::p055
