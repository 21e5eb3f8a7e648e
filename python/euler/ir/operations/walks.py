"""Iterators. The compiled code goes through a set or a dict in ascending order, and CPython in
its own; front/order.py makes sure that nothing depends on which."""

import itertools
from collections.abc import Iterable, Iterator, MappingView
from collections.abc import Set as AbstractSet
from dataclasses import replace
from functools import cache
from typing import Any

from ..bounds import TRUTH, Bounds
from ..operation import Choice, Operation, passing
from ..refusal import Refusal
from ..types import (
    BOOL,
    NONE,
    Dict,
    Scalar,
    Sequence,
    Type,
    Walk,
    container,
    form_of,
    item_of,
    kind_of,
)
from .numbers import arithmetic

# The operations that take the items of their last operand in turn.
GOING_THROUGH = ("iter", "reversed", "to_list", "to_tuple", "extend")


class Walking:
    """An iterator that can say whether it has more. Ask just before taking."""

    def __init__(self, source: Iterable[Any], items: Iterator[Any]) -> None:
        self.source, self._items = source, items
        self._next: list[Any] = []

    def has_more(self) -> bool:
        self._next = list(itertools.islice(self._items, 1))
        return bool(self._next)

    def take(self) -> Any:
        return self._next.pop()

    def is_shuffled(self) -> bool:
        return isinstance(self.source, AbstractSet | dict | MappingView) and len(self.source) > 1


def walk_cpp(whole: Type, direction: str = "forwards") -> str:
    if isinstance(whole, Dict):
        return f"{direction}<View::{whole.view.replace('dict', 'keys')}>({{whole}})"
    return "members_of({whole})" if kind_of(whole) == "set" else f"{direction}({{whole:sequence}})"


def _backwards(whole: Type) -> Type:
    if kind_of(whole) == "set":
        raise Refusal("a set cannot be reversed; write sorted(..., reverse=True)")
    return Walk(whole)


WALK = Operation(
    "iter",
    "whole:iterable",
    Walk,
    walk_cpp,
    lambda whole: Walking(whole, iter(whole)),
    bounds=lambda whole: whole,
    can_raise=False,
)
WALK_BACKWARDS = replace(
    WALK,
    name="reversed",
    gives=_backwards,
    cpp=lambda whole: walk_cpp(whole, "backwards"),
    meaning=lambda whole: Walking(whole, reversed(whole)),
)


def _count_type(start: Scalar, step: Scalar) -> Type:
    return Walk(Sequence("range", arithmetic(start) | arithmetic(start, step), "Steps"))


COUNT = Operation(
    "count",
    "start:integer step",
    _count_type,
    "Counter{{{start}, {step}}}",
    lambda start, step: Walking((), itertools.count(start, step)),
    bounds=lambda start, step: Bounds(start.low) if step.low >= 0 else Bounds(),
    can_raise=False,
)


def _of_walk(name: str, gives: Any, cpp: str, meaning: Any, **more: Any) -> Operation:
    return Operation(name, "walk:iterator", gives, cpp, meaning, can_raise=False, **more)


HAS_MORE = replace(
    _of_walk("has_more", BOOL, "{walk}.has_more()", Walking.has_more, bounds=TRUTH),
    has_effect=True,
)
TAKE = _of_walk(
    "take",
    item_of,
    "{walk}.take()",
    Walking.take,
    bounds=lambda walk: walk,
    extracts=True,
    has_effect=True,
)
IS_SHUFFLED = _of_walk(
    "is_shuffled", BOOL, "{walk}.is_shuffled()", Walking.is_shuffled, bounds=TRUTH
)
EXPECT_ORDER = _of_walk(
    "expect_order", NONE, "expect(!{walk}.is_shuffled())", lambda _: None, has_effect=True
)

# These hold any number of items in little room, and so does a copy of them.
_COMPACT = ("Digits", "Divisors", "PerPrime<u64>", "Chain", "u8", "i64", "LongCell", "TableCell")


@cache
def listed(kind: str) -> Operation:
    """list(whole) or tuple(whole)."""

    def is_compact(whole: Type) -> bool:
        return form_of(whole) in _COMPACT and kind_of(whole) in ("list", "tuple")

    def gives(whole: Any) -> Type:
        return replace(whole, kind=kind) if is_compact(whole) else container(kind, item_of(whole))

    def cpp(whole: Type) -> str:
        return "{whole}" if is_compact(whole) else f"drain({{result}}, {walk_cpp(whole)})"

    meaning = {"list": list, "tuple": tuple}[kind]
    return Operation(
        f"to_{kind}",
        "whole:iterable",
        gives,
        cpp,
        meaning,
        bounds=lambda whole: whole,
        can_raise=False,
    )


# What itertools.product and its like choose from: a copy, unless the items cannot change.
POOL = Choice(
    passing("range|str|bytes|tuple"),
    listed("tuple"),
)
