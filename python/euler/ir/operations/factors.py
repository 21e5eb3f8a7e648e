"""The steps that passes/factoring/ makes."""

import operator
from dataclasses import fields, replace
from functools import cache
from typing import Any

from ..bounds import Bounds
from ..operation import Operation, same
from ..types import INT, NONE, Sequence
from .numbers import MULTIPLY, expect, power_by


class _FromPasses(Operation):
    """The front end never makes one, so python/reference/ needs no twin of it."""


def _variant(operation: Operation, **changes: Any) -> Operation:
    traits = {each.name: getattr(operation, each.name) for each in fields(operation)}
    return _FromPasses(**traits | changes)


PRIME = _FromPasses(
    "prime", "p", same, "{p}", same, bounds=lambda p: Bounds(2, max(p.high, 2)), can_raise=False
)

# A Factored of common/factored.hpp. It means a tuple of the one number that it stands for.
FACTORED_TYPE = Sequence("tuple", INT, "Factored<Int>")


def _factored(name: str, takes: str, cpp: str, number: Any, bounds: Any, **more: Any) -> Operation:
    def meaning(*operands: Any) -> tuple[int]:
        return (number(*(each[0] if isinstance(each, tuple) else int(each) for each in operands)),)

    return _FromPasses(name, takes, FACTORED_TYPE, cpp, meaning, bounds=bounds, **more)


FACTORED = _factored(
    "factored",
    "n",
    "Factored<Int>(abs({n}))",
    abs,
    lambda n: Bounds(0, abs(n).high),
    can_raise=False,
)
PRIME_POWER = _factored(
    "prime_power",
    "p e",
    "Factored<Int>::of({p}, static_cast<u32>(to_u64({e})))",
    operator.pow,
    lambda p, e: Bounds(1, p.high**e.high),
    can_raise=False,
)
PRODUCT = _factored("factored_product", "a:tuple b:tuple", "{a} * {b}", operator.mul, operator.mul)
QUOTIENT = _factored(
    "factored_quotient", "a:tuple b:tuple", "{a} / {b}", operator.floordiv, operator.floordiv
)


@cache
def factored_power(exponent: int) -> Operation:
    return _factored(
        f"factored_power_{exponent}",
        "a:tuple",
        f"{{a}}.to_the<{exponent}>()",
        lambda a: a**exponent,
        lambda a: Bounds(0, a.high**exponent),
    )


@cache
def of_factored(function: Operation) -> Operation:
    """A function of the library, for a Factored in the place of its first operand."""

    def meaning(n: tuple[int], *others: Any) -> Any:
        expect(n[0] >= 1 and function.is_in_domain([n[0], *others]))
        return function.meaning(n[0], *others)

    takes = function.takes.replace("n:integer", "n:tuple", 1)
    return _variant(function, name=f"{function.name}_of", takes=takes, meaning=meaning, domain=None)


EXPECT_NATURAL = _FromPasses(
    "expect_natural", "n", NONE, "expect({n} >= 0)", lambda n: expect(n >= 0), "n >= 0"
)


@cache
def streamed(divisors: Operation) -> Operation:
    """It means the same list. Where nothing is traced, the C++ has it in an order of its own."""
    assert isinstance(divisors.gives, Sequence) and isinstance(divisors.cpp, str)
    return _variant(
        divisors,
        name="streamed_divisors",
        gives=replace(divisors.gives, form="DivisorStream"),
        cpp="DivisorStream" + divisors.cpp[divisors.cpp.index("(") :],
    )


@cache
def unless_fewer_primes(with_repeats: bool) -> Operation:
    """It means the number itself. The C++ may have 1 for a number with fewer primes than that."""
    counting = "count_each" if with_repeats else "count_once"
    return _FromPasses(
        "unless_fewer_primes",
        "n:integer wanted",
        INT,
        f"unless_fewer_primes<Repeats::{counting}>({{n}}, {{wanted}})",
        lambda n, _: int(n),
        bounds=lambda n, _: Bounds(min(n.low, 1), n.high),
        can_raise=False,
    )


# These mean the exact number. The C++ has the largest Int for one that is larger still.
SATURATED_PRODUCT = _variant(MULTIPLY, name="saturated_mul", cpp="saturated_product({a}, {b})")
EXPECT_TOLD_APART = _FromPasses(
    "expect_told_apart",
    "a b",
    NONE,
    "expect_told_apart({a}, {b})",
    lambda *_: None,
    has_effect=True,
    can_raise=False,
)


@cache
def saturated_power(exponent: int) -> Operation:
    cpp = f"saturated_power<{exponent}>({{a}})"
    return _variant(power_by(exponent), name="saturated_pow", cpp=cpp)
