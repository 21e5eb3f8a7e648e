"""The steps that passes put in place of those on strings, lists and sets of digits.

Their results have forms, and so take no memory. A list that changes later is stored after all; see
inference.py.
"""

import operator
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from typing import Any

from ..bounds import NATURAL, TRUTH, Bounds
from ..operation import Operation
from ..types import BOOL, CHAR, NOTHING, Sequence, Tuple, Type, container, form_of, item_of
from .numbers import POWER

_BITS_A_COUNT = 6  # as in common/packed_digits.hpp
MOST_SORTED = 2**_BITS_A_COUNT - 1


class _FromPasses(Operation):
    """The front end never makes one, so python/reference/ needs no twin of it."""


def is_of_digits(type_: Type) -> bool:
    """Whether it is a numeral, or one of the forms of runtime/rearranged.hpp."""
    return form_of(type_) in ("Decimal", "Digits", "Mirrored", "Joined", "Sorted")


def _of_kind(kind: str, whole: Sequence) -> Sequence:
    return replace(whole, kind=kind, element=NOTHING if kind == "str" else whole.item)


def _made(kind: str, items: Any) -> Any:
    return "".join(items) if kind == "str" else {"list": list, "tuple": tuple}[kind](items)


def _of_digits(name: str, gives: Any, cpp: Any, meaning: Callable[..., Any]) -> Operation:
    return _FromPasses(
        name, "whole:sequence", gives, cpp, meaning, bounds=lambda whole: whole, can_raise=False
    )


@cache
def viewed_as(kind: str) -> Operation:
    """list(whole), tuple(whole) or ''.join(whole)."""
    return _of_digits(
        f"as_{kind}", lambda whole: _of_kind(kind, whole), "{whole}", lambda it: _made(kind, it)
    )


VIEWS = tuple(map(viewed_as, ("str", "list", "tuple")))

MIRRORED = _of_digits(
    "mirrored",
    lambda whole: replace(whole, form="Mirrored", basis=whole),
    "{natural}{{{whole}}}",
    lambda whole: whole[::-1],
)
JOINED = _FromPasses(
    "joined",
    "a:sequence b:sequence",
    lambda a, b: replace(a, form="Joined", basis=Tuple((a, b))),
    "{natural}{{{a}, {b}}}",
    operator.add,
    bounds=operator.or_,
    can_raise=False,
)
SORTED = _of_digits(
    "sorted_digits",
    lambda whole: Sequence("list", whole.item, "Sorted"),
    "sorted_digits({whole})",
    sorted,
)


def sorted_literal(type_: Sequence, items: Any) -> Operation:
    """Domain: the items are digits that ascend, and at most MOST_SORTED."""
    counts = sum(1 << _BITS_A_COUNT * int(item) for item in items)
    return _FromPasses(
        f"sorted_{''.join(map(str, items))}",
        "",
        type_,
        f"{{natural}}{{{{{counts}UL, {len(items)}, 0}}}}",
        lambda: _made(type_.kind, items),
        bounds=Bounds(0, 9),
        can_raise=False,
    )


def _mask(item: Type) -> Sequence:
    """A set of characters is a mask whether it changes or not."""
    return container("set", item) if item == CHAR else Sequence("set", item, "Mask")


DIGIT_SET = _of_digits(
    "digit_set",
    lambda whole: _mask(whole.item),
    "{natural}{{digit_bits({whole})}}",
    set,
)


def mask_literal(item: Type, codes: set[int]) -> Operation:
    """The set of these numbers, or of the characters that have them. Domain: they are below 128."""
    high, low = divmod(sum(1 << code for code in codes), 2**64)
    return _FromPasses(
        f"mask_{high << 64 | low:x}",
        "",
        _mask(item),
        f"{{natural}}{{{{u128({high}UL) << 64 | {low}UL}}}}",
        lambda: set(map(chr, codes) if item == CHAR else codes),
        can_raise=False,
    )


@cache
def palindrome(letter: str) -> Operation:
    """Whether format(n, letter) reads the same both ways, which it cannot with a sign."""
    base = {"b": 2, "o": 8, "d": 10, "x": 16}[letter]
    return _FromPasses(
        "is_palindrome",
        "n",
        BOOL,
        f"!{{n}}.negative() && is_palindrome({{n}}, Int({base}))",
        lambda n: (text := format(int(n), letter)) == text[::-1],
        bounds=TRUTH,
        can_raise=False,
    )


# gmpy2 refuses an exponent that does not fit a word.
DIGIT_POWER = _FromPasses(
    "digit_power",
    "a b",
    POWER.gives,
    "digit_power({a}, word_sized({b}))",
    operator.pow,
    domain="0 <= b < 2**63",
    bounds=NATURAL,
)


def in_base_ten(digits: Operation) -> Operation:
    """For sympy's digits(n, 10), which has the base in front."""
    return _FromPasses(
        "decimal_digits",
        digits.takes,
        lambda *types: Sequence("list", item_of(digits.type_for(list(types))), "DigitsAfterBase"),
        "DigitsAfterBase{{decimal({n})}}",
        digits.meaning,
        domain=digits.domain,
    )


WITHOUT_BASE = _FromPasses(
    "without_base",
    "whole:list",
    lambda whole: replace(whole, form="Digits"),
    "Digits{{{whole}.text.digits}}",
    lambda whole: whole[1:],
    bounds=Bounds(0, 9),
    can_raise=False,
)


def looked_up(gives: Type, results: list[Any]) -> Operation:
    """The table holds the results as plain integers, whatever their class."""
    return _FromPasses(
        "look_up",
        "table:list digit",
        gives,
        "{table}[static_cast<u32>({digit}.magnitude())]" + " != 0" * (gives is BOOL),
        lambda _, digit: results[digit],
        bounds=Bounds(int(min(results)), int(max(results))),
        can_raise=False,
    )
