// Compiles a definition for both kinds of device. Include this from .cu files only.
//
// A definition is a struct. Only `value` is required; docs/reference/library.md has the rest.
//
//   explicit Definition(Setup& setup);           // parameters and tables
//   static auto candidates(BigInt limit);        // a domain from over::
//   template <class Int> EULER_HD static Int value(Int n);
//   template <class Int> EULER_HD static Int score(Int n, Int value, Int limit);
//   static BigInt reference(BigInt n);           // the value by another method
#pragma once

#include <cmath>  // for users' own set-up
#include <concepts>

#include "euler/common/textbook.hpp"
#include "euler/engines/plain/fold.hpp"
#include "euler/engines/plain/setup.hpp"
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

// A name is ambiguous here just when the definition has a member of that name, of whatever form.
struct Names {
  int score, candidates, reference;
};
template <class Definition>
struct NameProbe : Definition, Names {};

template <class Definition>
concept MentionsScore = !requires { &NameProbe<Definition>::score; };
template <class Definition>
concept MentionsCandidates = !requires { &NameProbe<Definition>::candidates; };
template <class Definition>
concept MentionsReference = !requires { &NameProbe<Definition>::reference; };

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
concept HasValue = requires(const Definition& definition, Arguments... arguments) {
  definition.value(arguments...);
};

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
  static constexpr bool has_value = HasValue<Definition, Arguments...>;
  static constexpr bool has_reference = HasReference<Definition, Arguments...>;
  static constexpr bool has_score_with_limit = ScoresWith<Definition, Arguments..., Int, Int>;
  static constexpr bool has_score =
      has_score_with_limit || ScoresWith<Definition, Arguments..., Int>;
  static constexpr bool keeps_bool = ScoreIsBool<Definition, Arguments..., Int> ||
                                     ScoreIsBool<Definition, Arguments..., Int, Int> ||
                                     (!has_score && ValueIsBool<Definition, Arguments...>);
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

 public:
  CompiledFunction(Device& device, const Question& question, SecondOpinion reference)
      : setup_(device, question),
        definition_(construct<Definition>(setup_)),
        reference_(std::move(reference)) {}

  void fold(Pass pass, const FoldJob& job) const override { fold_from<0>(pass, job); }

  Outcome exact(const Candidate& candidate) const override {
    auto [value, score] = evaluate<BigInt, Cursor::size>(definition_, numbers_of(candidate).data(),
                                                         candidate.size, limit(), scored());
    return {std::move(value), std::move(score)};
  }

  Outcome second_opinion(const Candidate& candidate) const override {
    if (!MentionsReference<Definition> && !reference_) return exact(candidate);
    const auto outcome = [&](const auto&... arguments) {
      const BigInt value = reference_value(candidate, arguments...);
      return Outcome{value, scored() ? score_of(definition_, value, limit(), arguments...) : value};
    };
    return with_arguments<BigInt, Cursor::size>(numbers_of(candidate).data(), candidate.size,
                                                outcome);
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
    if constexpr (Rung < top_rung) {
      if (pass.rung > Rung) return fold_from<Rung + 1>(pass, job);
    }
    using Int = IntAt<Rung, Either<WithTrace, BySpotCheckedSieve, BySieve>>;
    // This comes first, since the compiler's first error should be about the plain Int.
    if (!pass.traced) return fold_as<Int>(pass.name().c_str(), job);
    if constexpr (WithTrace) fold_as<Traced<Int>>(pass.name().c_str(), job);
  }

  template <class Int>
  void fold_as(const char* name, const FoldJob& job) const {
    Device& device = setup_.device();
    const u64 strips = job.strips.strip_count();
#ifdef __CUDACC__
    if (device.is_gpu()) {
      const auto kernel = fold_kernel<Int, Definition, Cursor>;
      full_shape(device, kernel);  // loads it, which counts as set-up
      const auto blocks = static_cast<unsigned>(ceil_div(strips, fold_block_size));
      return launch(device, name, kernel, {blocks, fold_block_size}, 0, definition_, job);
    }
#endif
    require_cpu(device, name);
    device.run_pieces(name, strips,
                      [&](Range piece) { fold_on_thread<Int, Cursor>(definition_, job, piece); });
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

template <class Definition, Tracing Trace = Tracing::off>
Compiled compile(SecondOpinion reference = {}) {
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
