"""sympy's functions. Outside the domain of its C++ twin, each leaves the candidate to sympy."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...front.refusal import Refusal
from ..code import Value
from ..static_types import BOOL, INT, MIXED, Dict, Sequence, Tuple, Type
from ..watching import Mark
from .registry import FUNCTIONS, rule

if TYPE_CHECKING:
    from ..translator import Translator
    from ..variables import Thing

PRIMES = Sequence("list", INT, "PerPrime<u64>")
FACTORS = Dict(PRIMES, Sequence("list", INT, "PerPrime<u8>"))
DIVISORS = Sequence("list", INT, "Divisors")
LIST = Sequence("list", INT)


def call(
    t: Translator, function: str, result: Type, *arguments: Thing, factored: int = -1
) -> Value:
    """`factored` is the place of the argument that has to be factored."""
    values = list(map(t.as_value, arguments))
    if factored >= 0:
        t.mark(values[factored].node, Mark.FACTORED)
    # sympy does not take True for 1.
    numbers = [each.number() if each.type is INT else f"true_int({each.code})" for each in values]
    for each in values:
        each.number()
    return t.code.let(result, f"{function}({', '.join(numbers)})")


def _is_set(t: Translator, flag: Thing | None) -> bool:
    if flag is not None and t.as_value(flag).constant is ...:
        raise Refusal("this option must be a constant")
    return flag is not None and bool(t.as_value(flag).constant)


def _of_one(name: str, function: str, result: Type = INT, factors: bool = False) -> None:
    @rule(f"sympy.{name}")
    def of_one(t: Translator, /, n: Thing) -> Value:
        return call(t, function, result, n, factored=0 if factors else -1)


def _of_two(name: str, function: str, result: Type = INT, factored: int = -1) -> None:
    @rule(f"sympy.{name}")
    def of_two(t: Translator, a: Thing, b: Thing, /) -> Value:
        return call(t, function, result, a, b, factored=factored)


_of_one("isprime", "isprime", BOOL)
_of_one("prevprime", "prevprime")
_of_one("is_square", "is_square", BOOL)
_of_one("isqrt", "isqrt")
_of_one("fibonacci", "fibonacci")
_of_one("lucas", "lucas")
_of_one("factorial", "factorial")
_of_one("primefactors", "primefactors", PRIMES, factors=True)
_of_one("proper_divisors", "proper_divisors", DIVISORS, factors=True)
_of_one("divisor_count", "divisor_count", factors=True)
_of_one("totient", "totient", factors=True)
_of_one("mobius", "moebius", factors=True)
_of_one("primenu", "omega", factors=True)
_of_one("primeomega", "big_omega", factors=True)
_of_one("primitive_root", "primitive_root", MIXED, factors=True)
_of_two("binomial", "comb")
_of_two("multiplicity", "multiplicity")
_of_two("mod_inverse", "mod_inverse")
_of_two("jacobi_symbol", "jacobi")
_of_two("legendre_symbol", "legendre_symbol")
_of_two("integer_nthroot", "integer_nthroot", Tuple((INT, BOOL)))
_of_two("n_order", "n_order", factored=1)


def _of_positives(name: str) -> None:
    """These are sympy's for polynomials, which have their own ideas of signs."""

    @rule(f"sympy.{name}")
    def of_positives(t: Translator, a: Thing, b: Thing, /) -> Value:
        t.code.emit(f"expect({t.as_value(a).number()} >= 0 && {t.as_value(b).number()} > 0);")
        result: Value = FUNCTIONS[f"math.{name}"](t, a, b)
        return result


_of_positives("gcd")
_of_positives("lcm")


@rule("sympy.nextprime")
def nextprime(t: Translator, /, n: Thing, ith: Thing | None = None) -> Value:
    if ith is None:
        return call(t, "nextprime", INT, n)
    prime = t.code.declare(INT, t.as_value(n).number())
    left = t.code.declare(INT, t.as_value(ith).number()).code
    with t.code.block(f"for (expect({left} > 0); {left} > 0; --{left})"):
        t.code.emit(f"run.poll(); {prime.code} = nextprime({prime.code});")
    return prime


@rule("sympy.factorint")
def factorint(t: Translator, /, n: Thing, *, multiple: Thing | None = None) -> Value:
    if _is_set(t, multiple):
        return call(t, "repeated_factors", LIST, n, factored=0)
    return call(t, "factorint", FACTORS, n, factored=0)


@rule("sympy.divisors")
def divisors(t: Translator, /, n: Thing, *, proper: Thing | None = None) -> Value:
    return call(t, "proper_divisors" if _is_set(t, proper) else "divisors", DIVISORS, n, factored=0)


@rule("sympy.divisor_sigma")
def divisor_sigma(t: Translator, /, n: Thing, k: Thing | None = None) -> Value:
    if k is None:
        return call(t, "divisor_sum", INT, n, factored=0)
    return call(t, "divisor_sigma", INT, n, k, factored=0)


@rule("sympy.digits")
def digits(t: Translator, /, n: Thing, b: Thing | None = None) -> Value:
    return call(t, "digits", LIST, n, t.constant(10) if b is None else b)
