// The sieve of Eratosthenes, on one bit for each odd number, a segment to a team.
#include <algorithm>

#include "euler/common/roots.hpp"
#include "euler/engines/sieve/segment.hpp"
#include "euler/gpu/scan.hpp"

namespace euler {
namespace {

constexpr u32 word_bits = 32;

// A small prime strikes every word, so its bits are cheaper to compute than to set one by one.
template <u32 Prime>
struct Pattern {
  // Of the first odd multiple in a segment that starts at the odd number `start`.
  EULER_HD explicit Pattern(u64 start)
      : first_bit((Prime - static_cast<u32>(start % Prime)) * ((Prime + 1) / 2) % Prime) {}

  EULER_HD u32 in_word(u32 word) const {
    u64 every_prime_bits = 1;
    for (u32 bit = Prime; bit < word_bits; bit += Prime) every_prime_bits |= u64{1} << bit;
    constexpr u32 shift_per_word = Prime - word_bits % Prime;
    return static_cast<u32>(every_prime_bits << (first_bit + word * shift_per_word) % Prime);
  }

  // The words repeat after Prime of them, so a CPU's vectors can copy them.
  void add_to(u32* words, u32 count) const {
    Array<u32, 4 * Prime * (64 / Prime)> turns;
    constexpr u32 length = sizeof turns / sizeof(u32);
    for (u32 i = 0; i < min(length, count); ++i) turns[i] = in_word(i);
    for (u32 done = 0; done < count; done += length) {
      u32* part = words + done;
      for (u64 i = 0, end = min(length, count - done); i < end; ++i) part[i] |= turns.items[i];
    }
  }

  u32 first_bit;
};

template <u32... Primes>
struct Patterns : Pattern<Primes>... {
  static constexpr u32 count = sizeof...(Primes);
  static constexpr u64 own_bits = ((u64{1} << Primes / 2) | ...);  // counted from the number 1

  EULER_HD explicit Patterns(u64 start) : Pattern<Primes>(start)... {}

  EULER_HD void fill(Team team, u32* words, u32 size) const {
#ifndef __CUDA_ARCH__
    if (team.size() == 1) {
      std::fill_n(words, size, 0);
      return (Pattern<Primes>::add_to(words, size), ...);
    }
#endif
    for (u32 i = team.rank(); i < size; i += team.size())
      words[i] = (Pattern<Primes>::in_word(i) | ...);
  }
};

using SmallPrimes = Patterns<3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53, 59, 61>;

// The first odd multiple from `start` on, other than the prime itself.
EULER_HD u32 first_to_strike(const SievingPrime& prime, u64 start) {
  const u32 p = prime.prime;
  const u32 gap = start <= p ? 3 * p - static_cast<u32>(start) : prime.gap_to_multiple(start);
  return (gap % 2 == 0 ? gap : gap + p) / 2;
}

// A survivor from `proved_below` on may still have two large factors.
EULER_HD u32 only_primes(u32 survivors, u64 start, u64 proved_below) {
  if (start < proved_below && proved_below - start >= u64{2} * word_bits) return survivors;
  for (u32 rest = survivors; rest != 0; rest &= rest - 1) {
    const u64 bit = trailing_zeros(rest);
    const u64 n = start + 2 * bit;
    if (n >= proved_below && !is_prime(n)) survivors ^= u32{1} << bit;
  }
  return survivors;
}

// Fills the words for the `size` odd numbers from `start` on, and counts the primes of each.
EULER_HD void sieve_segment(Team team, PrimeSpan primes, u64 start, u32 size, u64 proved_below,
                            u32* bits, u32* counts) {
  const u32 words = (size + word_bits - 1) / word_bits;
  u32* struck = team.memory<u32>();
  SmallPrimes(start).fill(team, struck, words);
  if (team.rank() == 0 && start < 64) {
    struck[0] &= ~static_cast<u32>(SmallPrimes::own_bits >> start / 2);
    if (start == 1) struck[0] |= 1;
  }
  team.sync();

  for_each_multiple(
      team, primes.after(SmallPrimes::count), size,
      [&](const SievingPrime& prime) { return first_to_strike(prime, start); },
      [&](const SievingPrime& /*prime*/, u32 i) {
        team.set_bits(struck + i / word_bits, u32{1} << i % word_bits);
      });
  team.sync();

  for (u32 i = team.rank(); i < words; i += team.size()) {
    const u32 left = size - i * word_bits;
    const u32 in_range = left >= word_bits ? ~u32{0} : (u32{1} << left) - 1;
    const u32 word =
        only_primes(~struck[i] & in_range, start + u64{2} * word_bits * i, proved_below);
    bits[i] = word;
    counts[i] = count_ones(word);
  }
}

u64 odd_numbers_in(Range numbers) { return numbers.end / 2 - numbers.begin / 2; }

}  // namespace

PrimeSpan SievingPrimes::up_to(u64 bound) {
  if (bound > largest_sieving_bound) throw std::out_of_range("sieving primes past the table");
  if (bound > covered_) {
    covered_ = clamp(2 * covered_, bound, largest_sieving_bound);
    const Buffer<u64> primes = primes_on_device(*device_, {3, covered_ + 1});
    primes_ = primes.read();
    table_.reserve(*device_, primes.size());
    const u64* list = primes.data();
    SievingPrime* table = table_.data();
    for_each(*device_, "sieving primes", primes.size(), [=] EULER_HD(u64 i) {
      const u64 p = list[i];
      table[i] = {inverse_mod_2_64(p), max_u64 / p, static_cast<u32>(p)};
    });
  }
  const auto count = std::upper_bound(primes_.begin(), primes_.end(), bound) - primes_.begin();
  return {table_.data(), static_cast<u32>(count)};
}

PrimeWindow PrimeSieve::sieve(Range numbers) {
  if (numbers.size() > u64{1} << 35) throw std::out_of_range("too many primes for one list");
  numbers_ = numbers;
  const u64 odd_count = odd_numbers_in(numbers);
  words_ = ceil_div(odd_count, word_bits);
  bits_.reserve(*device_, words_);
  places_.reserve(*device_, words_ + 1);

  // In a narrow window, testing a few more survivors is cheaper than finding more primes. The
  // patterns alone settle the numbers below 67^2, which ends the recursion for sieving primes.
  const u64 bound = min(min(isqrt(numbers.end), 16 * numbers.size()), largest_sieving_bound);
  const PrimeSpan primes = bound < 67 ? PrimeSpan{} : sieving_primes_.up_to(bound);
  const u64 proved_below = max<u64>(bound + 1, 67) * max<u64>(bound + 1, 67);

  // Short segments where long ones would leave most of the device idle.
  const u64 teams = device_->is_gpu() ? 256 : device_->threads();
  const u64 segment =
      min<u64>(cells_per_segment(*device_, sizeof(u32)), max<u64>(ceil_div(words_, teams), 1024));
  u32* bits = bits_.data();
  u32* counts = places_.data();
  for (Range rest{0, words_}; !rest.empty();) {
    const Range part = rest.take(u64{1} << (numbers.end <= proved_below ? 25 : 20));
    for_each_team(*device_, "sieve primes", ceil_div(part.size(), segment), segment * sizeof(u32),
                  [=] EULER_HD(Team team, u64 index) {
                    const Range words = part.piece(index, segment);
                    const Range odds =
                        Range{word_bits * words.begin, odd_count}.first(word_bits * words.size());
                    sieve_segment(team, primes, (numbers.begin | 1) + 2 * odds.begin,
                                  static_cast<u32>(odds.size()), proved_below, bits + words.begin,
                                  counts + words.begin);
                  });
  }
  return {numbers, bits};
}

Buffer<u64>& PrimeSieve::list() {
  places_.set(words_, 0);
  exclusive_scan(*device_, places_, words_ + 1);
  list_.reserve(*device_, count_below(numbers_.end));
  if (numbers_.contains(2)) list_.set(0, 2);
  u64* odd_primes = list_.data() + (numbers_.contains(2) ? 1 : 0);
  const u64 first_odd = numbers_.begin | 1;
  const u32* bits = bits_.data();
  const u32* places = places_.data();
  for_each(*device_, "list primes", words_, [=] EULER_HD(u64 word) {
    u64 place = places[word];
    for (u32 rest = bits[word]; rest != 0; rest &= rest - 1)
      odd_primes[place++] = first_odd + 2 * (word * word_bits + trailing_zeros(rest));
  });
  return list_;
}

u64 PrimeSieve::count_below(u64 n) const {
  const Range below{numbers_.begin, n};
  const u64 bit = odd_numbers_in(below);
  const u32 earlier_bits = (u32{1} << bit % word_bits) - 1;
  return (below.contains(2) ? 1 : 0) + places_.get(bit / word_bits) +
         (earlier_bits == 0 ? 0 : count_ones(bits_.get(bit / word_bits) & earlier_bits));
}

Buffer<u64> primes_on_device(Device& device, Range range) {
  PrimeSieve sieve(device);
  sieve.sieve(range);
  return std::move(sieve.list());
}

std::vector<u64> primes_in(Device& device, Range range) {
  return primes_on_device(device, range).read();
}

}  // namespace euler
