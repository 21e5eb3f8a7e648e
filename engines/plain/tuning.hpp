// The members by which a C++ definition asks for the mechanisms of a tuned search.
#pragma once

#include "euler/engines/plain/screen.hpp"
#include "euler/model/function.hpp"

// Defines a concept: whether a definition has a member of that name, of whatever form. Just then is
// the name ambiguous in the probe.
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names
#define EULER_MENTIONS(Concept, name)                   \
  struct Concept##Name {                                \
    int name;                                           \
  };                                                    \
  template <class Definition>                           \
  struct Concept##Probe : Definition, Concept##Name {}; \
  template <class Definition>                           \
  concept Concept = !requires { &Concept##Probe<Definition>::name; };
// NOLINTEND(bugprone-macro-parentheses)

namespace euler::detail {

EULER_MENTIONS(MentionsPrimes, must_be_prime)
EULER_MENTIONS(MentionsCondition, must_hold)
EULER_MENTIONS(MentionsFactored, will_factor)

template <class Definition>
concept HasScreen =
    MentionsPrimes<Definition> || MentionsCondition<Definition> || MentionsFactored<Definition>;

template <class Definition, class... Arguments>
concept NamesFactored = requires(const Definition& definition, Arguments... arguments) {
  definition.will_factor(arguments...);
};

template <class Definition, u32 Numbers>
struct ScreenOf {
  static constexpr u32 screened_numbers = Numbers;

  Definition definition;

  template <class... Arguments>
  EULER_HD bool value(const Arguments&... arguments) const {
    if (!holds_for(definition, arguments...)) return false;
    if constexpr (NamesPrimes<Definition, Arguments...>) {
      for (const auto& x : as_array(definition.must_be_prime(arguments...))) {
        if (!is_shown_prime(x) && !theory::may_be_prime(x)) return false;
      }
    }
    if constexpr (NamesFactored<Definition, Arguments...>) {
      for (const auto& x : as_array(definition.will_factor(arguments...))) ask_ahead(x);
    }
    return true;
  }
};

// A wrong guess costs time only, since a table of factors is looked up by value.
template <class Definition>
std::vector<Polynomial> factored_polynomials(const Definition& definition) {
  const auto numbers_at = [&](u64 n) { return as_array(definition.will_factor(BigInt(n))); };
  std::vector<Polynomial> all;
  for (u32 i = 0; i < decltype(numbers_at(0))::size(); ++i) {
    try {
      if (const auto polynomial = polynomial_like([&](u64 n) { return numbers_at(n)[i]; }))
        all.push_back(*polynomial);
    } catch (const ArithmeticFault&) {
      continue;  // no polynomial has a fault
    }
  }
  return all;
}

template <u32 Size, class Definition>
Tuning tuning_of([[maybe_unused]] const Definition& definition, bool screens_blocks) {
  Tuning tuning;
  if constexpr (MentionsPrimes<Definition>) {
    for (const Polynomial& polynomial : as_array(definition.must_be_prime(Polynomial::x())))
      tuning.primes.push_back({polynomial});
  }
  if constexpr (Size == 1 && MentionsFactored<Definition>)
    tuning.factored = factored_polynomials(definition);
  tuning.most_passing = MentionsPrimes<Definition> || MentionsCondition<Definition> ? 0.6 : 0;
  tuning.screen_only_tests = !MentionsCondition<Definition>;
  tuning.repays_on_cpu = screens_blocks;
  tuning.asks_ahead = MentionsFactored<Definition>;
  tuning.screen_says =
      MentionsCondition<Definition>
          ? "a first stage keeps the candidates at which must_hold is true"
          : "a first stage keeps the candidates that pass a quick test of primality";
  return tuning;
}

}  // namespace euler::detail
