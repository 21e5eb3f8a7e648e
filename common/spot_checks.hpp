// Checks of the library's results, made where they arise. Each is a fact that holds by definition,
// and is far cheaper to test than to find. A Factorer says which calls are checked.
#pragma once

#include "euler/common/integers.hpp"

namespace euler {

enum class Fact : u8 {
  primality,
  product_of_factors,
  prime_factors,
  root,
  inverse,
  candidate,
  listed_primes,
  survivors,
  count
};

template <class Int>
concept SpotChecked = Int::Factorer::has_spot_checks;

// Lets a search's report say that it rests on one past 2^64.
template <class Int>
EULER_SHORT void note_probable_prime() {
  if constexpr (SpotChecked<Int>) Int::Factorer::note_probable_prime();
}

// `holds` is called only for the calls that are checked. An inverse costs dozens of times as much
// as its check, so all of those are.
template <class Int, class Holds>
EULER_SHORT void spot_check([[maybe_unused]] Fact fact, [[maybe_unused]] const Int& argument,
                            [[maybe_unused]] const Holds& holds) {
  if constexpr (SpotChecked<Int>) {
    using Factorer = Int::Factorer;
    const bool is_due = fact == Fact::inverse ? Factorer::is_audited() : Factorer::is_checking();
    if (is_due && !holds()) [[unlikely]]
      Factorer::report(fact, low_half(argument.low_bits()));
  }
}

}  // namespace euler
