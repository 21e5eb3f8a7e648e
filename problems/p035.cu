// Problem 35: how many primes below the limit stay prime in every rotation of their digits.
#include <algorithm>
#include <ranges>

#include "euler/cpu_ref/p035.hpp"
#include "euler/problems/problem.hpp"

namespace euler::p035 {
namespace {

constexpr auto explanation =
    R"(113, 131 and 311 are the same digits turned round, and all are prime. How many primes below the
limit have only primes among their rotations? A rotation may itself lie past the limit.

Plain: turn each prime, until a composite comes up or it is back where it began.

Tuned: each digit comes last in some rotation, so from 10 on only 1, 3, 7 and 9 can occur. That
leaves 17 million numbers of twelve digits in place of 34 billion primes. Nearly all of them have a
rotation with a prime factor below 30, which is far quicker to see than that a number is prime. Even
a CPU does this sooner than the GPU does plain.

Integer types: a rotation can overflow where the number does not, as 1000000009 turns into
9100000000, past 2^32. Up to the largest limit, 10^19, all rotations fit 64 bits.)";

// Moves the last digit to the front, whose place has the value `leading_place`.
template <class Int>
EULER_HD Int turned(Int n, Int leading_place) {
  return n % 10 * leading_place + n / 10;
}

struct PrimeRotations {
  static auto candidates(const BigInt& limit) { return over::primes(2, limit); }

  template <class Int>
  EULER_HD static Int value(Int n) {
    const Int digits = digit_count(n);
    const Int leading_place = power(10, digits - 1);
    Int primes = 0;
    for (; primes < digits && is_prime(n); ++primes) n = turned(n, leading_place);
    return primes;
  }

  template <class Int>
  EULER_HD static Int score(Int n, Int primes) {
    return primes == digit_count(n) ? n : 0;
  }
};

struct Rotating {
  u64 n = 0;
  u64 leading_place = 0;
  u32 digits = 0;

  // The numbers made of 1, 3, 7 and 9, ascending, have the indices 1, 2, 3, ...
  EULER_HD explicit Rotating(u64 index) {
    for (; index > 0; index = (index - 1) / 4, ++digits) {
      leading_place = digits == 0 ? 1 : 10 * leading_place;
      n += (0x9731 >> 4 * ((index - 1) % 4) & 15) * leading_place;
    }
  }

  // How many rotations in a row pass the test.
  template <class Test>
  EULER_HD u32 passing(const Test& test) const {
    u32 turns = 0;
    for (u64 rotation = n; turns < digits && test(rotation); ++turns)
      rotation = turned(rotation, leading_place);
    return turns;
  }
};

// The index of the first such number from n on. Domain: n <= 10^19.
u64 index_from(u64 n) {
  const auto indices = std::views::iota(u64{1}, ((u64{1} << 40) - 1) / 3);  // of up to 19 digits
  return 1 + (std::ranges::partition_point(indices, [n](u64 i) { return Rotating(i).n < n; }) -
              indices.begin());
}

EULER_HD inline bool may_be_prime(u64 n) {
  const auto r = static_cast<u32>(n % (3 * 7 * 11 * 13 * 17 * 19 * 23 * 29));
  return n < 30 || (r % 3 != 0 && r % 7 != 0 && r % 11 != 0 && r % 13 != 0 && r % 17 != 0 &&
                    r % 19 != 0 && r % 23 != 0 && r % 29 != 0);
}

// The watched numbers are unlikely to have such digits, so an audit takes these, which lie nearby.
Range followed_in(const Slice& slice) {
  const Range indices{index_from(slice.range.begin), index_from(slice.range.end)};
  const Range followed =
      Range{indices.begin, index_from(slice.watched.end) + 4096}.intersect(indices).last(4096);
  return {Rotating(followed.begin).n, Rotating(followed.end).n};
}

struct Method {
  Device& device;
  List<u64> found;

  Method(Device& on, u64 /*limit*/) : device(on), found(on, 1024) {}

  // Such numbers come in clumps, so the time of one slice says little about the next.
  u64 most_slice(u64 begin) const {
    const u64 count = device.is_gpu() ? u64{1} << 35 : u64{1} << 24;
    return Rotating(min(index_from(begin) + count, index_from(power_of_ten(19)))).n - begin;
  }

  // The evidence is a digest of how many tests each followed number passed.
  Tally search(const Slice& slice) {
    const Appender<u64> hits = found.start();
    const Range indices{index_from(slice.range.begin), index_from(slice.range.end)};
    const Range followed = followed_in(slice);
    KernelTally total;
    for (Range rest = indices; !rest.empty();) {
      const Range part = rest.take(u64{1} << 28);
      total += reduce<KernelTally>(device, "test rotations", part.size(), [=] EULER_HD(u64 i) {
        const Rotating number(part.begin + i);
        u32 passed = number.passing([](u64 n) { return may_be_prime(n); });
        if (passed == number.digits) passed += number.passing([](u64 n) { return is_prime(n); });
        if (passed == 2 * number.digits) hits.push(number.n);
        return KernelTally{0, 1, 0,
                           followed.contains(number.n) ? Digest::of(number.n, passed) : Digest{}};
      });
    }
    std::vector<u64> primes = found.read().value();
    primes.insert(primes.end(), {2, 5});
    std::ranges::sort(primes);
    Tally tally{{}, total.visited, slice.range.size() - indices.size()};
    for (const u64 n : primes) {
      if (slice.range.contains(n)) tally.result.hits.push_back({n, n});
    }
    tally.evidence.digest = total.digest;
    return tally;
  }
};

void audit(Auditor& auditor, Method& /*method*/, const Slice& slice, const Tally& tally) {
  const Range followed = followed_in(slice);
  Digest digest;
  const std::vector<Hit> expected = cpu_ref::rotation_tests_passed(followed);
  for (const auto& [n, passed] : expected) digest += Digest::of(n, passed.low_bits());
  require(digest == tally.evidence.digest, "the reference finds other rotations prime in ",
          followed);
  auditor.record("numbers whose rotations the reference tested too", expected.size());
  auditor.compare_window(slice.watched);
}

const Registration registration([](Problem& problem) {
  problem.id = "35";
  problem.title = "Primes in every rotation";
  problem.limit.means = "primes below";
  problem.explanation = explanation;
  problem.limit.most = power_of_ten(19);
  problem.limit.most_for_plain = 200'000'000'000;
  problem.keep = Keep::all_hits;
  problem.answer = [](const Result& result, u64 /*limit*/) {
    return Answer{std::to_string(result.hits.size())};
  };
  problem.value.name =
      "how many primes in a row n and its rotations to the right give, at most one "
      "for each digit";
  problem.value.exercise = {20'000, {{2'147'483'647, "whose rotation passes 2^32", "wrap-32"}}};
  problem.tuned = tuned<Method>(audit);
  problem.reference = each_outcome(cpu_ref::rotation_outcome);
  problem.reference.cost = [](u64 n) { return n < 10'000'000 ? 3e-8 : 3e-7; };
  problem.compiled = compile<PrimeRotations>();
});

}  // namespace
}  // namespace euler::p035
