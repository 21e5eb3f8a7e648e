// Compiles a definition for both kinds of device. Include this from .cu files only.
//
// A definition is a struct. Only `value` is required; docs/reference/library.md has the rest.
//
//   explicit Definition(Setup& setup);           // parameters and tables
//   static auto candidates(BigInt limit);        // a domain from over::
//   template <class Int> EULER_HD static Int value(Int n);
//   template <class Int> EULER_HD static Int score(Int n, Int value, Int limit);
//   static BigInt reference(BigInt n);           // the value by another method
//   static constexpr u32 most_bits = 512;        // on the device; by default, 128
//
// docs/reference/tuning.md has must_be_prime, must_hold, will_factor and Turns, and
// with_sums.hpp the form of a definition with running sums.
#pragma once

#include <bit>
#include <cmath>  // for users' own set-up
#include <concepts>

#include "euler/common/textbook.hpp"
#include "euler/engines/plain/kernel.hpp"
#include "euler/engines/plain/setup.hpp"
#include "euler/engines/plain/tuning.hpp"
#include "euler/engines/plain/with_sums.hpp"
#include "euler/gpu/launch.hpp"

// Int(1 << 40) has overflowed before the Int sees it, and the reference would agree on the result.
#pragma GCC diagnostic error "-Woverflow"
#pragma GCC diagnostic error "-Wshift-count-overflow"
#ifdef __NVCC_DIAG_PRAGMA_SUPPORT__
#pragma nv_diag_error integer_overflow, shift_count_too_large
#endif

namespace euler {

using SecondOpinion = std::function<BigInt(const BigInt& n)>;

namespace detail {

EULER_MENTIONS(MentionsScore, score)
EULER_MENTIONS(MentionsCandidates, candidates)
EULER_MENTIONS(MentionsReference, reference)
EULER_MENTIONS(MentionsBits, most_bits)

// Each rung is one more kernel to compile. So a definition has the lowest two, and if it asks for
// more, the powers of two on the way.
template <class Definition>
constexpr bool has_rung(u32 rung) {
  if constexpr (MentionsBits<Definition>) {
    static_assert(
        Definition::most_bits <= Ladder::bits_at(top_rung),
        "euler: most_bits can be 4096 at most. A candidate that needs more runs on the CPU.");
    const u32 highest = rung_for(Definition::most_bits);
    return rung < 2 || rung == highest ||
           (rung < highest && std::has_single_bit(Ladder::bits_at(rung)));
  } else {
    return rung < 2;
  }
}

template <class Definition>
concept HasStaticCandidates = requires { Definition::candidates(BigInt()); };

template <class Definition>
concept HasCandidates = requires(const Definition& definition) {
  { definition.candidates(BigInt()) } -> std::derived_from<Domain>;
};

template <class Cursor>
Cursor* cursor_in(const Over<Cursor>& /*domain*/) {
  return nullptr;
}

// Never called: only its type is wanted.
template <class Definition>
auto cursor_of([[maybe_unused]] const Definition& definition) {
  if constexpr (MentionsCandidates<Definition>) {
    static_assert(
        HasCandidates<Definition>,
        "euler: candidates must be public, take a BigInt limit and return a domain, as in "
        "static auto candidates(BigInt limit) { return over::primes(2, limit); }");
    return cursor_in(definition.candidates(BigInt()));
  } else {
    return static_cast<NaturalCursor*>(nullptr);
  }
}

template <class Definition>
using CursorOf = std::remove_pointer_t<decltype(cursor_of(std::declval<Definition>()))>;

template <class Definition, class... Arguments>
concept HasReference = requires(const Definition& definition, Arguments... arguments) {
  { definition.reference(arguments...) } -> std::convertible_to<BigInt>;
};

template <class Definition, class... Arguments>
concept ValueIsBool = requires(const Definition& definition, Arguments... arguments) {
  { definition.value(arguments...) } -> OneOf<bool>;
};

template <class Definition, class... Arguments>
concept ScoreIsBool = requires(const Definition& definition, Arguments... arguments) {
  { definition.score(arguments...) } -> OneOf<bool>;
};

// What the definition offers for a candidate with these arguments.
template <class Definition, class Int, class... Arguments>
struct Members {
  static constexpr bool has_value =
      HasValue<Definition, Arguments...> || TakesTurns<Definition, Int, Arguments...>;
  static constexpr bool has_condition = NamesCondition<Definition, Arguments...>;
  static constexpr bool names_primes = NamesPrimes<Definition, Arguments...>;
  static constexpr bool names_factored = NamesFactored<Definition, Arguments...>;
  static constexpr bool has_reference = HasReference<Definition, Arguments...>;
  static constexpr bool has_score_with_limit = ScoresWith<Definition, Arguments..., Int, Int>;
  static constexpr bool has_score =
      has_score_with_limit || ScoresWith<Definition, Arguments..., Int>;
  static constexpr bool keeps_bool =
      ScoreIsBool<Definition, Arguments..., Int> ||
      ScoreIsBool<Definition, Arguments..., Int, Int> ||
      (!has_score && (ValueIsBool<Definition, Arguments...> ||
                      ValueIsBool<Definition, Arguments..., Turns<Int>&>));
};

template <class Definition, class Int, u32 Size, class... Arguments>
auto members_of() {
  if constexpr (Size == 0) {
    return Members<Definition, Int, Permutation<Int>>();
  } else if constexpr (sizeof...(Arguments) == Size) {
    return Members<Definition, Int, Arguments...>();
  } else {
    return members_of<Definition, Int, Size, Int, Arguments...>();
  }
}

template <class Definition, class Int = NarrowInt>
using MembersOf = decltype(members_of<Definition, Int, CursorOf<Definition>::size>());

// Whether must_hold takes all of a tuple's numbers but the last.
template <class Definition>
constexpr bool has_block_condition() {
  if constexpr (constexpr u32 size = CursorOf<Definition>::size; size > 1) {
    return decltype(members_of<Definition, NarrowInt, size - 1>())::has_condition;
  } else {
    return false;
  }
}

template <class Definition>
Definition construct(Setup& setup) {
  if constexpr (std::is_constructible_v<Definition, Setup&>) {
    try {
      return Definition(setup);
    } catch (const ArithmeticFault& fault) {
      throw CannotRun(std::string("in the definition's constructor: ") + fault.what());
    }
  } else {
    return Definition();
  }
}

#ifdef __CUDACC__
template <class Int, class Definition, class Cursor>
__global__ void __launch_bounds__(fold_block_size, fold_blocks_to_fit<Int>)
    fold_kernel(const EULER_IN_PLACE Definition definition, const EULER_IN_PLACE FoldJob job) {
  fold_in_block<Int, Cursor>(definition, job);
}
#endif

template <class Definition, bool WithTrace>
class CompiledFunction : public Function {
  using Cursor = CursorOf<Definition>;
  using Screen = ScreenOf<Definition, Cursor::size - (has_block_condition<Definition>() ? 1 : 0)>;

 public:
  CompiledFunction(Device& device, const Question& question, SecondOpinion reference)
      : setup_(device, question),
        definition_(construct<Definition>(setup_)),
        reference_(std::move(reference)) {
    if constexpr (HasSums<Definition>) definition_.ledger = {question.ledger.get(), first_axis()};
  }

  void fold(Pass pass, const FoldJob& job) const override { fold_from<0>(pass, job); }

  u32 next_rung(Pass pass, u64 /*count*/, const OneOfThem& /*one*/) const override {
    do {
      ++pass.rung;
    } while (pass.rung <= top_rung && !has_rung<Definition>(pass.rung));
    return pass.rung;
  }

  Outcome exact(const Candidate& candidate) const override {
    auto [value, score] = evaluate<BigInt, Cursor::size>(definition_, numbers_of(candidate).data(),
                                                         candidate.size, limit(), scored());
    return {std::move(value), std::move(score)};
  }

  Outcome second_opinion(const Candidate& candidate) const override {
    if (!MentionsReference<Definition> && !reference_) return exact(candidate);
    if (!meets_conditions<BigInt, Cursor::size>(definition_, numbers_of(candidate).data(),
                                                candidate.size))
      return {};
    const auto outcome = [&](const auto&... arguments) {
      const BigInt value = reference_value(candidate, arguments...);
      return Outcome{value, scored() ? score_of(definition_, value, limit(), arguments...) : value};
    };
    return with_arguments<BigInt, Cursor::size>(numbers_of(candidate).data(), candidate.size,
                                                outcome);
  }

  Tuning tuning() const override {
    Tuning tuning = tuning_of<Cursor::size>(definition_, has_block_condition<Definition>());
    tuning.pauses = TakesTurns<Definition, NarrowInt, NarrowInt>;
    return tuning;
  }

  u32 sum_count() const override { return sum_count_of<Definition>; }
  Ledger* ledger() const override { return setup_.question().ledger.get(); }

  BigInt term([[maybe_unused]] const Candidate& candidate,
              [[maybe_unused]] u32 sum) const override {
    if constexpr (HasSums<Definition>) {
      return as_array(definition_.adds(BigInt(candidate.numbers[0])))[sum];
    } else {
      return 0;
    }
  }

  bool has_trace() const override { return WithTrace; }

  u64 trace([[maybe_unused]] const Candidate& candidate) const override {
    if constexpr (WithTrace) {
      return trace_of<BigInt, Cursor::size>(definition_, numbers_of(candidate).data(),
                                            candidate.size, limit(), scored());
    } else {
      return 0;
    }
  }

 private:
  u64 limit() const { return setup_.question().limit; }
  bool scored() const { return setup_.question().scored; }

  // The numbers of the ranks.
  Axis first_axis() const {
    if constexpr (OneOf<Cursor, ProgressionCursor>) {
      return definition_.candidates(BigInt(limit())).axes[0];
    } else {
      return {};
    }
  }

  static auto numbers_of(const Candidate& candidate) {
    decltype(Cursor::numbers) numbers{};
    using Number = std::remove_reference_t<decltype(numbers[0])>;
    for (u32 i = 0; i < candidate.size; ++i) numbers[i] = static_cast<Number>(candidate.numbers[i]);
    return numbers;
  }

  template <class... Arguments>
  BigInt reference_value(const Candidate& candidate, const Arguments&... arguments) const {
    try {
      if constexpr (MentionsReference<Definition>) {
        return definition_.reference(arguments...);
      } else {
        return reference_(candidate[0]);
      }
    } catch (ArithmeticFault& fault) {
      fault.in_reference = true;
      throw;
    }
  }

  // Finds the pass's rung among this one and those above it.
  template <u32 Rung>
  void fold_from(Pass pass, const FoldJob& job) const {
    if constexpr (has_rung<Definition>(Rung)) {
      if (pass.rung == Rung) return fold_on<Rung>(pass, job);
    }
    if constexpr (Rung < top_rung) fold_from<Rung + 1>(pass, job);
  }

  template <u32 Rung>
  void fold_on(Pass pass, const FoldJob& job) const {
    using Int = IntAt<Rung, Either<WithTrace, BySpotCheckedSieve, BySieve>>;
    // This comes first, since the compiler's first error should be about the plain Int.
    if (pass.role == Pass::Role::real) fold_as<Int>(pass, definition_, job);
    if constexpr (WithTrace) {
      if (pass.role == Pass::Role::traced) fold_as<Traced<Int>>(pass, definition_, job);
    }
    if constexpr (HasScreen<Definition>) {
      if (pass.role == Pass::Role::screen) fold_as<Int>(pass, Screen{definition_}, job);
    }
  }

  template <class Int, class Evaluated>
  void fold_as(Pass pass, const Evaluated& evaluated, const FoldJob& job) const {
    const std::string label = pass.name();
    const char* name = label.c_str();
    Device& device = setup_.device();
    const u64 strips = job.strips.strip_count();
#ifdef __CUDACC__
    if (device.is_gpu()) {
      const auto kernel = fold_kernel<Int, Evaluated, Cursor>;
      full_shape(device, kernel);  // loads it, which counts as set-up
      const auto blocks = static_cast<unsigned>(ceil_div(strips, job.block_size));
      return launch(device, name, kernel, {blocks, job.block_size}, 0, evaluated, job);
    }
#endif
    require_cpu(device, name);
    device.run_pieces(name, strips,
                      [&](Range piece) { fold_on_thread<Int, Cursor>(evaluated, job, piece); });
  }

  Setup setup_;
  Definition definition_;
  SecondOpinion reference_;
};

// Sets the definition up on the host, and has `look` examine it.
template <class Definition, class Look>
auto inspect(const Question& question, const Look& look) {
  const std::unique_ptr<Device> host = Device::cpu(available_threads());
  Setup setup(*host, question);
  return look(construct<Definition>(setup), setup);
}

}  // namespace detail

// With a trace, audits also compare what the definition compared. That is for values that are
// nearly always the same, and doubles the time to compile.
enum class Tracing : u8 { off, on };

template <class Written, Tracing Trace = Tracing::off>
Compiled compile(SecondOpinion reference = {}) {
  using Definition = detail::WithAnySums<Written>;
  static_assert(!detail::MentionsAdds<Written> ||
                    (detail::CursorOf<Written>::size == 1 && !detail::MentionsPrimes<Written> &&
                     !detail::MentionsCondition<Written> && !detail::MentionsScore<Written> &&
                     !detail::MentionsReference<Written>),
                "euler: adds is for a search of single numbers, and cannot go with must_be_prime, "
                "must_hold, score or reference. Do their work in value.");
  using Members = detail::MembersOf<Definition>;
  static_assert(
      Members::has_value && detail::MembersOf<Definition, BigInt>::has_value,
      "euler: a search needs a public member that is generic over its integer type, with "
      "one parameter for each number of a candidate: "
      "template <class Int> EULER_HD static Int value(Int n). Unless it is static, it is const.");
  // A score that is silently passed over would give a wrong answer, and verify it.
  static_assert(Members::has_score || !detail::MentionsScore<Definition>,
                "euler: a score must be public and have the form "
                "template <class Int> EULER_HD static Int score(Int n, Int value), "
                "with Int limit as an optional last parameter.");
  static_assert(detail::MembersOf<Definition, BigInt>::has_reference ||
                    !detail::MentionsReference<Definition>,
                "euler: a reference must be public, and take value's parameters as BigInt: "
                "static BigInt reference(BigInt n).");
  static_assert(
      (Members::names_primes && detail::CursorOf<Definition>::size == 1) ||
          !detail::MentionsPrimes<Definition>,
      "euler: must_be_prime is for a search of single numbers. It must be public, and return one "
      "Int or an Array of them: template <class Int> EULER_HD static Int must_be_prime(Int n).");
  static_assert(
      Members::has_condition || detail::has_block_condition<Definition>() ||
          !detail::MentionsCondition<Definition>,
      "euler: must_hold must be public, and take a candidate's numbers, or all but the last: "
      "template <class Int> EULER_HD static bool must_hold(Int n).");
  static_assert(
      Members::names_factored || !detail::MentionsFactored<Definition>,
      "euler: will_factor must be public, take a candidate's numbers, and return one Int or an "
      "Array of them: template <class Int> EULER_HD static Int will_factor(Int n).");
  static_assert(
      !Members::has_score ||
          !(detail::MentionsPrimes<Definition> || detail::MentionsCondition<Definition>),
      "euler: must_be_prime and must_hold drop a candidate whose value is 0, so they cannot go "
      "with a score. Return the score from value.");
  static_assert(std::is_trivially_copyable_v<Definition>,
                "euler: a definition is copied to the GPU, so it cannot hold a std::vector or the "
                "like. Keep a Table from setup.table(numbers).");

  Compiled compiled{.has_score = Members::has_score};
  compiled.function = [reference = std::move(reference)](Device& device, const Question& question) {
    return std::make_shared<const detail::CompiledFunction<Definition, Trace == Tracing::on>>(
        device, question, reference);
  };
  if constexpr (detail::HasStaticCandidates<Definition>) {
    compiled.candidates = [](const Question& question) -> Domain {
      return Definition::candidates(BigInt(question.limit));
    };
  } else if constexpr (detail::MentionsCandidates<Definition>) {
    compiled.candidates = [](const Question& question) {
      return detail::inspect<Definition>(question,
                                         [&](const Definition& definition, Setup&) -> Domain {
                                           return definition.candidates(BigInt(question.limit));
                                         });
    };
  }
  return compiled;
}

}  // namespace euler
