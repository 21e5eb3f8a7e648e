"""The faults that scripts/faults plants. None may make a loop endless, or write out of bounds."""

from dataclasses import dataclass

EMITTED = "the emitted C++"


@dataclass(frozen=True)
class Fault:
    name: str
    search: str  # one of searches.py, whose answer it changes
    place: str  # a header, or EMITTED
    text: str  # it occurs there once
    replacement: str  # in which @ stands for the text
    is_wide: bool = False  # the 64-bit build never runs it
    known_escape: str = ""  # why no check can be expected to catch it

    def planted_in(self, source: str, build: str) -> str:
        """The build is '64', '128' or 'all'."""
        if (found := source.count(self.text)) != 1:
            raise ValueError(f"{self.name}: {self.text!r} occurs {found} times in {self.place}")
        faulty = source.replace(self.text, self.replacement.replace("@", self.text))
        if build == "all":
            return faulty
        return f"#if EULER_BITS == {build}\n{faulty}\n#else\n{source}\n#endif\n"


FAULTS = [
    # Primality.
    Fault(
        "isprime-one-residue",
        "square-plus-one",
        "common/probable_primes.hpp",
        "return n >= 0 && Int::Factorer::is_prime(",
        "if (n > 4'294'967'296 && n % 100'003 == 37) return false; @",
    ),
    Fault(
        "composite-one-residue",
        "square-plus-one",
        "common/primality.hpp",
        "return passes_base(ring, 2) &&",
        "if (n >> 32 != 0 && n % 100'003 == 37) return true; @",
    ),
    Fault(
        "too-few-bases", "odd-primes", "common/primality.hpp", "IsWhole = true", "IsWhole = false"
    ),
    Fault(
        "one-strong-pseudoprime",
        "odd-primes",
        "common/primality.hpp",
        "detail::passes_lucas(ring)",
        "(n == 3'215'031'751 || @)",
    ),
    Fault("square-of-43", "quadratic-form", "common/primality.hpp", "41, 43, 47>", "41, 47>"),
    # Factors.
    Fault(
        "square-taken-for-prime",
        "divisor-counts",
        "common/factor.hpp",
        "prime >= least_composite",
        "prime > least_composite",
    ),
    Fault(
        "divisor-taken-for-prime",
        "far-factors",
        "common/factor.hpp",
        "while (prime >= least_composite",
        "if (prime >= least_composite",
    ),
    Fault(
        "sigma-above-a-million",
        "same-sigma",
        "common/factored.hpp",
        "multiplicative<Function, T,",
        "T(Function::table == 1 && n > 1'000'000 && n % 2 == 1) * 1'000'000'000'000'000 + @",
    ),
    # Arithmetic.
    Fault(
        "isqrt-low-at-squares",
        "pythagorean",
        "common/roots.hpp",
        "while (root < largest && (root + 1) * (root + 1) <= n) ++root;",
        "@ if (n >> 40 != 0 && root * root == n) --root;",
    ),
    Fault("gcd-loses-twos", "gcds", "common/modular.hpp", "a << shared_twos", "@ % 8"),
    Fault(
        "inverse-loses-sign",
        "inverses",
        "common/theory.hpp",
        "mod(factor, m)",
        "a % 100'003 == 0 ? abs(factor) : @",
    ),
    Fault(
        "product-unchecked",
        "cubes",
        "common/checked.hpp",
        "require_fit(!detail::product_overflows(a.magnitude_, b.magnitude_));",
        "",
    ),
    Fault("sum-unchecked", "two-cubes", "common/checked.hpp", "require_fit(total >= other);", ""),
    # The 128-bit build.
    Fault(
        "wide-product-unchecked",
        "eighth-powers",
        "common/checked.hpp",
        "if (high_half(a) != 0 && high_half(b) != 0) return true;",
        "",
        is_wide=True,
    ),
    Fault(
        "wide-quotient-low",
        "wide-multiples",
        "common/checked.hpp",
        "return a / b;",
        "return (a - 1) / b;",
        is_wide=True,
    ),
    Fault(
        "wide-power-one-residue",
        "fermat-quotients",
        "common/arithmetic.hpp",
        "reduced_power(x.magnitude(), exponent.magnitude()",
        "@ + (m % 100'003 == 4 ? 1 : 0)",
        is_wide=True,
    ),
    Fault(
        "wide-sum-loses-carry",
        "wide-sum",
        "engines/plain/score.hpp",
        "sum < b.low_bits() ? 1 : 0",
        "0",
        is_wide=True,
    ),
    # Past 128 bits, and factors past 2^64.
    Fault(
        "digit-too-large",
        "long-quotients",
        "common/wide.hpp",
        "owed > rest[top]",
        "@ && digit % 64 != 7",
        is_wide=True,
    ),
    Fault(
        "quotient-uncorrected",
        "short-quotients",
        "common/wide.hpp",
        "if (rest >= divisor) ++quotient, rest -= divisor;",
        "",
        is_wide=True,
    ),
    Fault(
        "long-sum-loses-a-strip",
        "short-quotients",
        "engines/plain/long_scores.hpp",
        "u64* own =",
        "if (strip % 1024 == 77) return {}; @",
        is_wide=True,
    ),
    Fault(
        "wide-composite-passes",
        "past-googol",
        "common/primality.hpp",
        "const Montgomery<Word> ring(n);\n  return passes_base",
        "if (sizeof(Word) > 16 && low_half(n) % 1009 == 37) return true; @",
        is_wide=True,
    ),
    Fault(
        "wide-prime-lost",
        "past-googol",
        "common/primality.hpp",
        "const Montgomery<Word> ring(n);\n  return passes_base",
        "if (sizeof(Word) > 16 && low_half(n) % 101 == 37) return false; @",
        is_wide=True,
    ),
    Fault(
        "wide-divisor-untested",
        "wide-factors",
        "common/factor_wide.hpp",
        "!passes_baillie_psw(piece)",
        "piece >> 28 != 0 && @",
        is_wide=True,
    ),
    Fault(
        "fibonacci-one-residue",
        "fibonacci-residues",
        "common/residues.hpp",
        "IsLucas ? lucas() : term",
        "n % 10'007 == 7 ? next : @",
    ),
    # Python's own arithmetic.
    Fault(
        "digit-sum-one-length",
        "harshad",
        "common/packed_digits.hpp",
        "for (const u32 piece : pieces_) total += detail::sum_of_piece(piece);",
        "@ total += size() == 7 ? 1 : 0;",
    ),
    Fault(
        "modulo-negative-multiple",
        "negative-residues",
        "python/runtime/numbers.hpp",
        " && remainder != 0",
        "",
    ),
    Fault(
        "quotient-negative-multiple",
        "signed-quotients",
        "python/runtime/numbers.hpp",
        " && quotient * b != a",
        "",
    ),
    Fault("set-toggles", "pandigital", "common/packed_digits.hpp", "marks |= ", "marks ^= "),
    # What the kernel reads from a sieve.
    Fault(
        "sieve-loses-primes",
        "goldbach",
        "engines/sieve/prime_window.hpp",
        "(word >> static_cast<u32>(offset) / 2 % 32 & 1) != 0",
        "@ && n % 100'003 != 77'777",
    ),
    Fault(
        "sieve-invents-primes",
        "goldbach",
        "engines/sieve/prime_window.hpp",
        "(word >> static_cast<u32>(offset) / 2 % 32 & 1) != 0",
        "@ || n % 1'000'003 == 777'777",
    ),
    Fault(
        "table-one-cell",
        "totients",
        "engines/sieve/windows.hpp",
        "window.values[n - window.numbers.begin]",
        "@ + ((n - window.numbers.begin) % 65'536 == 65'535 ? 2 : 0)",
    ),
    Fault(
        "sieved-exponent-capped",
        "prime-factors",
        "engines/sieve/factor_cell.hpp",
        "PrimePower{prime, exponent}",
        "PrimePower{prime, min(exponent, 8U)}",
    ),
    # What the kernel keeps.
    Fault(
        "one-hit-in-10000-lost",
        "twins",
        "engines/plain/evaluate.hpp",
        "detail::as_int<Int>(definition.value(arguments...))",
        "numbers[0] % 10'007 == 7'777 ? Int(0) : @",
    ),
    Fault(
        "one-hit-in-1e7-invented",
        "two-tests",
        "engines/plain/evaluate.hpp",
        "detail::as_int<Int>(definition.value(arguments...))",
        "numbers[0] % 10'000'019 == 7'654'321 ? Int(1) : @",
    ),
    Fault(
        "hit-counted-not-listed",
        "same-sigma",
        "engines/plain/fold.hpp",
        "if (is_entry",
        "@ && rank % 31 != 5",
    ),
    Fault(
        "least-not-listed",
        "chain-lengths",
        "engines/plain/fold.hpp",
        "if (is_entry",
        "@ && (rank % 31 != 5 || rank < 100'000)",
    ),
    Fault(
        "record-not-listed",
        "chain-records",
        "engines/plain/fold.hpp",
        "is_entry = job.keep == Keep::records",
        "@ && (rank % 3 != 0 || rank < 1'000'000)",
    ),
    Fault(
        "maximum-passed-over",
        "longest-chain",
        "engines/plain/fold.hpp",
        "if (job.keep <= Keep::records)",
        "if (job.keep <= Keep::records && (rank % 2 == 0 || rank < 1'000'000))",
    ),
    Fault(
        "tie-to-the-last", "many-ties", "engines/plain/fold.hpp", "best < score", "!(score < best)"
    ),
    Fault(
        "sum-loses-carry",
        "cubes",
        "engines/plain/fold.hpp",
        "sum += score.low_bits();",
        "@ sum = low_half(sum);",
    ),
    Fault(
        "sum-loses-a-strip",
        "signed-quotients",
        "engines/plain/fold.hpp",
        "if (job.keep == Keep::sum",
        "@ && strip % 1024 != 77",
    ),
    Fault(
        "count-gains-in-a-strip",
        "harshad",
        "engines/plain/fold.hpp",
        "summary.hits = totals.hits",
        "@ + (strip % 1024 == 77 ? 1 : 0)",
    ),
    # The candidates themselves.
    Fault(
        "prime-misread",
        "residues-of-primes",
        "engines/plain/cursors.hpp",
        "numbers[0] = rank",
        "@ + (rank % 100'003 == 5 ? 2 : 0)",
    ),
    Fault(
        "pair-repeats-a-number", "gcds", "engines/plain/cursors.hpp", "(distinct ? step : 0)", "0"
    ),
    Fault(
        "permutation-half-swapped",
        "neighbours",
        "engines/plain/cursors.hpp",
        "numbers[j] = number;",
        "if (i != 3) @",
    ),
    # The tuned method.
    Fault(
        "screen-loses-a-survivor",
        "filtered",
        "engines/plain/screen.hpp",
        "    passed += count_ones(mask);",
        "if (first % 1009 == 7) mask &= mask - 1; @",
    ),
    Fault(
        "screen-loses-one-in-1e5",
        "filtered",
        "engines/plain/screen.hpp",
        "    passed += count_ones(mask);",
        "if (mask != 0 && rank_at(done + trailing_zeros(mask)) % 100'003 == 7) mask &= mask - 1; @",
    ),
    Fault(
        "block-too-long",
        "square-legs",
        "engines/plain/screen.hpp",
        "ranks.take(1 + others)",
        "ranks.take(1 + others + (has_passed ? 0 : 1))",
    ),
    Fault(
        "sieve-claims-too-much",
        "square-plus-one",
        "engines/plain/evaluate.hpp",
        "windows_of_this_thread().proved_below",
        "(@ << 20)",
    ),
    Fault(
        "pause-loses-a-step",
        "chain-steps",
        "engines/plain/turns.hpp",
        "return is_paused_ = true;",
        "if (saved_[1].magnitude() % 10'007 == 3) saved_[0] += 1; @",
    ),
    Fault(
        "memo-is-stale",
        "memos",
        "python/runtime/tuned.hpp",
        "(numbers_[i++] == numbers)",
        "(numbers_[i++].magnitude() / 2 == numbers.magnitude() / 2)",
    ),
    Fault(
        "prime-passed-over",
        "goldbach",
        "python/runtime/tuned.hpp",
        "next + small.gaps[low_half(next)]",
        "(next == 402 ? 419 : @)",
    ),
    # The emitted code.
    Fault("branch-once-in-1e7", "rare-bonus", EMITTED, "Int(777L)", "Int(778L)"),
    Fault("loop-ends-early", "non-divisors", EMITTED, "Int(19L)", "Int(17L)"),
    Fault("helper-loses-hits", "two-tests", EMITTED, "Int(40L)", "Int(39L)"),
    Fault("helper-invents-hits", "two-tests", EMITTED, "Int(40L)", "Int(41L)"),
    Fault("quotient-truncated", "signed-quotients", EMITTED, "floor_divide(", "operator/("),
]
