#include "euler/engines/sieve/prime_field.hpp"
#include "euler/engines/sieve/roots.hpp"
#include "euler/gpu/reduce.hpp"
#include "euler/gpu/scan.hpp"
#include "euler/model/auditor.hpp"

namespace euler {
namespace {

// For each polynomial its number of terms. Then for each term its sign, its number of 32-bit limbs,
// and those from the highest.
std::vector<u32> as_words(const std::vector<Polynomial>& polynomials) {
  std::vector<u32> words;
  for (const Polynomial& polynomial : polynomials) {
    words.push_back(polynomial.degree() + 1);
    for (u32 i = 0; i <= polynomial.degree(); ++i) {
      const BigInt size = polynomial[i] < 0 ? -polynomial[i] : polynomial[i];
      const auto limbs = static_cast<u32>(ceil_div(size.bits(), 32));
      words.insert(words.end(), {polynomial[i] < 0 ? 1U : 0U, limbs});
      for (u32 limb = limbs; limb-- > 0;)
        words.push_back(static_cast<u32>(to_u64(size >> 32 * limb & 0xffff'ffff)));
    }
  }
  return words;
}

// Reads one of those, and moves `word` past it.
template <u32 Room>
EULER_HD FieldPolynomial<Room> read_polynomial(const u32*& word, const PrimeField& field) {
  FieldPolynomial<Room> f{{}, *word++};
  for (u32 i = 0; i < f.size; ++i) {
    const bool is_negative = *word++ != 0;
    for (u32 limbs = *word++; limbs > 0; --limbs)
      f.terms[i] = field.reduce(u64{f.terms[i]} << 32 | *word++);
    if (is_negative) f.terms[i] = field.minus(0, f.terms[i]);
  }
  f.trim();
  return f;
}

// Each prime has `width` places for its roots. Returns how many of them failed the test.
template <u32 Room>
u64 find_roots(Device& device, const Buffer<u32>& coefficients, const u64* primes, u64 count,
               u32 width, u32* roots, u32* counts) {
  const u32* words = coefficients.data();
  const u32* end = words + coefficients.size();
  return reduce<u64>(device, "find roots", count, [=] EULER_HD(u64 i) {
    const PrimeField field(static_cast<u32>(primes[i]));
    u32 found = 0;
    u64 wrong = 0;
    for (const u32* word = words; word != end;) {
      const auto f = read_polynomial<Room>(word, field);
      for_each_root(f, field, [&](u32 root) {
        roots[i * width + found++] = root;
        wrong += f.at(root, field) == 0 ? 0 : 1;
      });
    }
    counts[i] = found;
    return wrong;
  });
}

void list_roots(Device& device, const u64* primes, u64 count, u32 width, const u32* roots,
                const u32* places, Root* table) {
  for_each(device, "list roots", count, [=] EULER_HD(u64 i) {
    for (u32 k = 0; k < places[i + 1] - places[i]; ++k)
      table[places[i] + k] = {static_cast<u32>(primes[i]), roots[i * width + k]};
  });
}

}  // namespace

Roots::Roots(Device& device, const std::vector<Polynomial>& polynomials)
    : device_(&device), coefficients_(device, as_words(polynomials)) {
  for (const Polynomial& polynomial : polynomials) {
    const u32 degree = polynomial.degree();
    total_degree_ += degree;
    highest_degree_ = max(highest_degree_, degree);
    products_ += 10 + (polynomial[degree] == 1 ? 0 : 35);
    products_ += degree <= 1 ? 0 : degree == 2 ? 80 : 100 * degree * degree;
  }
}

void Roots::add(Range numbers) {
  PrimeSieve sieve(*device_);
  sieve.sieve(numbers);
  const u64* primes = sieve.list().data();
  const u64 count = sieve.count_below(numbers.end);
  Buffer<u32> roots(*device_, count * total_degree_);
  Buffer<u32> places(*device_, count + 1);
  places.set(count, 0);
  // A thread's polynomials should be small where they can.
  const auto find = highest_degree_ <= 4 ? find_roots<8> : find_roots<2 * Polynomial::most_degree>;
  const u64 wrong =
      find(*device_, coefficients_, primes, count, total_degree_, roots.data(), places.data());
  require(wrong == 0, "a sieve has a false root modulo one of the primes in ", numbers);

  exclusive_scan(*device_, places, count + 1);
  const u64 added = places.get(count);
  if (count_ + added > table_.size()) {
    Buffer<Root> larger(*device_, (count_ + added) * 3 / 2);
    if (count_ > 0) device_->copy(larger.data(), table_.data(), count_ * sizeof(Root));
    table_ = std::move(larger);
  }
  list_roots(*device_, primes, count, total_degree_, roots.data(), places.data(),
             table_.data() + count_);
  count_ += added;
}

DeviceSpan<Root> Roots::up_to(u64 bound) {
  // So many numbers keep a launch short, and its memory small.
  const double products = device_->is_gpu() ? 0x1p34 : 0x1p28;
  const u64 most = min(static_cast<u64>(products / products_), u64{1} << 27);
  while (covered_ < bound) {
    const Range numbers = Range{covered_ + 1, bound + 1}.first(most);
    add(numbers);
    covered_ = numbers.end - 1;
  }
  const Root* table = table_.data();
  const u64 all = count_;
  const auto search = [=] EULER_HD(u64 /*only*/) {
    u64 count = 0;
    for (u64 step = u64{1} << 32; step > 0; step /= 2)
      count += count + step <= all && table[count + step - 1].prime <= bound ? step : 0;
    return count;
  };
  const u64 count = bound == covered_ ? all : reduce<u64>(*device_, "count roots", 1, search);
  return {table, static_cast<u32>(count)};
}

}  // namespace euler
