"""Hard cases for the operations that a function uses.

A fault such as a missing base in a test of primality touches too few numbers for any sample. So an
audit also tries each operation where it is most likely to be wrong, compiled from the same headers
and for the same width and device as the search, and compares that with the quick reference.
"""

import itertools
import re
from collections.abc import Callable, Iterable
from functools import cache

from .emit.steps import steps_of
from .emit.writer import probes_of
from .front.reading import Shape
from .ir.nodes import Function, makers_in
from .strings import function_from
from .translation import translate

Cases = Iterable[tuple[int, ...]]

# The least composites that pass Miller and Rabin's test to the first k primes (OEIS A014233).
_PSEUDOPRIMES = [2047, 1373653, 25326001, 3215031751, 2152302898747, 3474749660383]
_PSEUDOPRIMES += [341550071728321, 3825123056546413051, 318665857834031151167461]
_PSEUDOPRIMES += [3317044064679887385961981]

# So many numbers past 2^32 have 490,000 primes, and those meet 99 in 100 residues of 100,000.
_RUN_LENGTH = 11_000_000
_PRIMES_OF_A_RUN = "sum(sympy.isprime(a + k) + sympy.isprime(a + k + 4) for k in range(0, 600, 6))"


def _around(numbers: Iterable[int]) -> list[int]:
    return [n + step for n in numbers for step in (-1, 0, 1)]


def _signed(numbers: list[int]) -> list[int]:
    return sorted({*numbers, *(-n for n in numbers)})


def _is_probable_prime(n: int) -> bool:
    return all(pow(base, n - 1, n) == 1 for base in (2, 3, 5))


@cache
def _primes(least: int, count: int, with_double: bool = False) -> list[int]:
    """The first from `least` on; or those for which 2 p - 1 is prime too."""
    odd = filter(_is_probable_prime, itertools.count(least | 1, 2))
    chosen = (p for p in odd if not with_double or _is_probable_prime(2 * p - 1))
    return list(itertools.islice(chosen, count))


def _edges() -> list[int]:
    return _signed([*_around([1, 2**32, 2**63, 2**64]), 3, 6, 7, 10, 3 * 2**62, 10**19, 2**127 - 1])


def _pairs() -> Cases:
    near_roots = _around([2**32, 6074001000, 2**64 // 3, 2**64 // 7 * 7, 2**31 * 3])
    return [
        *itertools.product(_edges(), repeat=2),
        *itertools.product(near_roots, [*near_roots, 3, 7]),
    ]


def _shifts() -> Cases:
    return itertools.product(_edges(), [0, 1, 2, 31, 32, 33, 62, 63, 64, 65, 127, 128])


def _of_every_length() -> Cases:
    tens = _around(10**k for k in range(1, 39))
    mixed = [int("9876543210" * 4) // 10**k for k in range(2, 40)]
    return zip(_signed([*tens, *mixed, *_around(2**k for k in range(127))]))


def _powers(exponent: int) -> Callable[[], Cases]:
    roots = [
        *_around(2**k for k in range(1, 127 // exponent)),
        *(3**k for k in range(80 // exponent)),
    ]
    return lambda: zip(_around(root**exponent for root in roots))


def _hard_to_test() -> Cases:
    """Many p (2 p - 1) pass the test to several bases."""
    pairs = [p * (2 * p - 1) for bits in range(4, 48) for p in _primes(2**bits, 4, True)]
    squares = [p * p for bits in range(2, 63, 2) for p in _primes(2**bits, 2)]
    primes = [p for bits in range(8, 126, 2) for p in _primes(2**bits - 100, 3)]
    return zip([*range(-2, 2000), *_PSEUDOPRIMES, *pairs, *squares, *primes])


def _hard_to_factor() -> Cases:
    primes = [p for bits in (5, 7, 8, 9, 12, 16, 21) for p in _primes(2**bits - 20, 6)]
    powers = [p**k * c for p in primes for k in (2, 3, 4) for c in (1, 6)]
    products = [p * q * r for p, q, r in zip(primes, primes[1:], primes[7:], strict=False)]
    large = [*_PSEUDOPRIMES, 4294967291**2, 4294967291 * 4294967279, 2**63, 2**64 - 1, 2**64 - 59]
    return zip(n for n in [*range(1, 1000), *powers, *products, *large] if n < 2**64)


def _modular() -> Cases:
    moduli = [1, 2, 12, *_around([2**32, 2**63, 2**64]), 2**64 - 59, 3 * 2**62, 10**30 + 57, 2**126]
    return itertools.product([0, 2, -3, 2**64 - 1], [0, 1, 65537, 2**64 - 2], moduli)


def _runs() -> Cases:
    """For a fault that picks numbers by their residue. Each starts 600, and is 1 modulo 6."""
    return zip(range(2**32 + 3, 2**32 + _RUN_LENGTH, 600))


# By the names of the IR's operations: an expression in a, b and c, and its cases.
_PROBES: list[tuple[str, str, Callable[[], Cases]]] = [
    ("add", "a + b", _pairs),
    ("sub", "a - b", _pairs),
    ("mul pow", "a * b", _pairs),
    ("floordiv floordiv_naturals divmod", "a // b", _pairs),
    ("mod mod_naturals divmod", "a % b", _pairs),
    ("and or xor", "(a & b, a | b, a ^ b)", _pairs),
    ("lt le gt ge eq ne", "(a < b, a == b)", _pairs),
    ("gcd lcm", "math.gcd(a, b)", _pairs),
    ("lshift power_of_two", "a << b", _shifts),
    ("rshift", "a >> b", _shifts),
    ("pow", "a ** b", _shifts),
    ("pow_mod power_modulo", "pow(a, b, c)", _modular),
    ("mod_inverse pow_mod_inverse", "pow(a, -1, b)", _pairs),
    ("str", "str(a)", _of_every_length),
    ("sum_of_digits", "sum(map(int, str(a)))", _of_every_length),
    ("bit_length bit_count", "(a.bit_length(), a.bit_count())", _of_every_length),
    ("isqrt is_square integer_nthroot", "math.isqrt(a)", _powers(2)),
    ("is_square", "sympy.ntheory.primetest.is_square(a)", _powers(2)),
    ("integer_nthroot", "sympy.integer_nthroot(a, 3)", _powers(3)),
    ("isprime nextprime prevprime", "sympy.isprime(a)", _hard_to_test),
    ("isprime nextprime prevprime", _PRIMES_OF_A_RUN, _runs),
    ("factorint primefactors n_order primitive_root", "sympy.factorint(a)", _hard_to_factor),
    ("divisors proper_divisors unsorted_divisors", "sum(sympy.divisors(a))", _hard_to_factor),
    *(
        (name, f"sympy.{name}(a)", _hard_to_factor)
        for name in ("totient", "divisor_sigma", "divisor_count", "mobius", "primenu", "primeomega")
    ),
]


class Probes:
    """Those for one function, as a function of (k, a, b, c) that tries the k-th."""

    def __init__(self, searched: Function) -> None:
        used = {step.operation.name for step in makers_in(searched.body).values()}
        self._chosen = [(text, cases) for names, text, cases in _PROBES if used & {*names.split()}]
        # An operand of a test is traced.
        tests = (
            f"    if k == {k}: return ({text}) is None\n"
            for k, (text, _) in enumerate(self._chosen)
        )
        text = f"def probe(k, a, b, c):\n{''.join(tests)}    return False"
        # The cases are larger than any candidate, which the ranges would not allow for.
        translation = translate(function_from(text, {}, 4), Shape("", 4, True), ["ranges"])
        self.cpp = probes_of(translation.function) if self._chosen else ""
        self._as_written = translation.reading.function

    def reference_program(self) -> bytes:
        return steps_of(self._as_written)

    def cases(self) -> bytes:
        """Four numbers of 128 bits for each, in two's complement."""
        rows = (
            (k, *case, 0, 0)[:4] for k, (_, cases) in enumerate(self._chosen) for case in cases()
        )
        return b"".join(n.to_bytes(16, "little", signed=True) for row in rows for n in row)

    def describe(self, case: tuple[int, ...]) -> str:
        k, *numbers = case
        text = self._chosen[k][0].replace("sympy.", "").replace("math.", "")
        named = (
            f"{name} = {n}"
            for name, n in zip("abc", numbers, strict=True)
            if re.search(rf"\b{name}\b", text)
        )
        return f"{text} with {', '.join(named)}"
