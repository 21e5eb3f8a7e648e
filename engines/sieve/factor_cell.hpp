// The odd primes of one 64-bit number in 16 bytes, which is how every table of factors holds them.
#pragma once

#include "euler/common/factor.hpp"

namespace euler {

// A cell lists the smallest odd primes of its number, without their exponents. It is *finished* if
// they leave 1 or a prime. So the empty cell is right for any number, and a sieve of any depth too.
//
// A small prime p has the bit p / 2. The others follow in six slots of 16 bits, ascending. From
// 2^16 on a prime takes two, and its lowest bit is cleared to say so.
class alignas(16) FactorCell {
 public:
  static constexpr u32 largest_small_prime = 53;

  FactorCell() = default;
  EULER_HD explicit FactorCell(u32 small_primes) : bits_(small_primes) {}

  EULER_SHORT bool is_finished() const { return (bits_ & finished_bit) != 0; }

  EULER_SHORT FactorCell finished() const {
    FactorCell cell = *this;
    cell.bits_ |= finished_bit;
    return cell;
  }

  // Returns false if there is no room. Domain: the prime is above those that the cell has.
  EULER_HD bool append(u32 prime) {
    if (prime <= largest_small_prime) {
      bits_ |= 1U << prime / 2;
      return true;
    }
    u128 slots = u128{later_slots_} << 32 | first_slots_;
    const u32 used = (bit_length(slots) + 15) / 16 * 16;
    const bool is_short = prime >> 16 == 0;
    if (used + (is_short ? 16 : 32) > 96) return false;
    slots |= u128{is_short ? prime : prime - 1} << used;
    first_slots_ = static_cast<u32>(slots);
    later_slots_ = low_half(slots >> 32);
    return true;
  }

  // Divides the listed primes out of the cell's number, and calls visit(PrimePower) for each.
  // Returns what they leave. A prime that does not divide it abandons the candidate.
  template <class Visit>
  EULER_SHORT u64 divide(u64 n, const Visit& visit) const {
    for (FactorCell rest(*this); rest.has_primes();) {
      const u32 prime = rest.take_prime();
      const u32 exponent = divide_out(n, prime);
      require_domain(exponent > 0, "a table of factors has a prime that is no factor");
      visit(PrimePower{prime, exponent});
    }
    return n;
  }

  EULER_SHORT bool has_primes() const { return ((bits_ & ~finished_bit) | first_slots_) != 0; }

  // Removes the smallest. Domain: has_primes().
  EULER_SHORT u32 take_prime() {
    if (const u32 small = bits_ & ~finished_bit; small != 0) {
      bits_ ^= small & (0 - small);
      return 2 * trailing_zeros(small) + 1;
    }
    const bool is_short = first_slots_ % 2 == 1;
    const u32 prime = is_short ? first_slots_ & 0xffff : first_slots_ + 1;
    const u32 width = is_short ? 16 : 32;
    first_slots_ = static_cast<u32>((later_slots_ << 32 | first_slots_) >> width);
    later_slots_ >>= width;
    return prime;
  }

 private:
  static constexpr u32 finished_bit = 1;  // that of the number 1

  u32 bits_ = 0;
  u32 first_slots_ = 0;
  u64 later_slots_ = 0;
};

}  // namespace euler
