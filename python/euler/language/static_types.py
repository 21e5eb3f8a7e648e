"""The type of each value, as far as C++ has to know it. The C++ types are in python/runtime/."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum

from ..front.refusal import Refusal


class Scalar(Enum):
    INT = "Int"
    BOOL = "bool"
    NONE = "None"
    MIXED = "Mixed"  # any of those three
    UNKNOWN = "unknown"  # an item of a list that is empty so far


INT, BOOL, NONE, MIXED, UNKNOWN = Scalar


@dataclass(frozen=True)
class Tuple:
    """One whose length is known."""

    items: tuple[Type, ...]


@dataclass(frozen=True)
class Sequence:
    kind: str  # Python's name: str, list, tuple, set, range or bytes
    element: Type = UNKNOWN  # unused for a str
    form: str | None = None  # a C++ type that finds the items; None if it stores them, and can grow

    @property
    def item(self) -> Type:
        return CHAR if self.kind == "str" else self.element


@dataclass(frozen=True)
class Dict:
    keys: Sequence
    values: Sequence
    view: str = "dict"  # or keys, values or items


Type = Scalar | Tuple | Sequence | Dict

CHAR = Sequence("str", form="Char")
TEXT = Sequence("str")
DECIMAL = Sequence("str", form="Decimal")
DIGITS = Sequence("list", INT, "Digits")
RANGE = Sequence("range", INT, "Steps")


def cpp(type_: Type) -> str:
    match type_:
        case Scalar():
            return "Int" if type_ is UNKNOWN else type_.value
        case Tuple(items):
            return f"Pair<{cpp(items[0])}, {cpp(Tuple(items[1:]))}>" if items else "Nil"
        case Sequence():
            return type_.form or f"{'Set' if type_.kind == 'set' else 'List'}<{cpp(type_.item)}>"
        case Dict(keys, values):
            return f"Dict<{cpp(keys)}, {cpp(values)}>"


def kind_of(type_: Type) -> str:
    """As a message names it."""
    match type_:
        case Scalar():
            return "None" if type_ is NONE else "number"
        case Tuple():
            return "tuple"
        case Sequence():
            return type_.kind
        case Dict():
            return "dict" if type_.view == "dict" else f"dict's {type_.view}()"


def is_mutable(type_: Type) -> bool:
    return kind_of(type_) in ("list", "set")


def storable(type_: Type) -> Type:
    """A slice reads the sequence that it was cut from, and so must be copied to be kept."""
    if isinstance(type_, Sequence) and has_form(type_, "Part"):
        return container(type_.kind, type_.item)
    return type_


def as_item(type_: Type) -> Type:
    """The type in which a tuple or a list holds such a value."""
    if isinstance(type_, Dict) and type_.view != "dict":
        raise Refusal(f"a {kind_of(type_)} cannot be kept in a tuple or a list; sort it into one")
    return storable(type_)


def _holds_a_list(type_: Type) -> bool:
    if isinstance(type_, Tuple):
        return any(map(_holds_a_list, type_.items))
    if isinstance(type_, Sequence):
        return type_.kind == "set" or (type_.form is None and type_.kind != "str")
    return isinstance(type_, Dict)


def container(kind: str, item: Type) -> Sequence:
    """A sequence that stores its items."""
    if kind == "str":
        return TEXT
    item = as_item(item)
    if _holds_a_list(item):
        raise Refusal(
            f"a {kind} of {kind_of(item)}s needs more memory than a GPU's thread has; "
            "use a flat list, or tuples of a fixed length, or make it outside the function"
        )
    return Sequence(kind, item)


def join(a: Type, b: Type) -> Type:
    """A type that can hold the values of both. Raises Refusal if there is none."""
    if a == b or b is UNKNOWN:
        return a
    if a is UNKNOWN:
        return b
    if isinstance(a, Scalar) and isinstance(b, Scalar):
        return MIXED
    if isinstance(a, Tuple) and isinstance(b, Tuple) and len(a.items) == len(b.items):
        return Tuple(tuple(map(join, a.items, b.items)))
    if kind_of(a) != kind_of(b) or isinstance(a, Dict) or isinstance(b, Dict):
        raise Refusal(
            f"this is a {kind_of(a)} in one case and a {kind_of(b)} in another, and compiled code "
            "needs one type for both; if only its truth matters, write bool(...) around each"
        )
    return container(kind_of(a), join(item_of(a), item_of(b)))


def join_all(types: Iterable[Type]) -> Type:
    joined: Type = UNKNOWN
    for type_ in types:
        joined = join(joined, type_)
    return joined


def has_form(type_: Type, *names: str) -> bool:
    return isinstance(type_, Sequence) and (type_.form or "").partition("<")[0] in names


def item_of(type_: Type) -> Type:
    """Domain: a tuple or a sequence."""
    if isinstance(type_, Tuple):
        return join_all(type_.items)
    assert isinstance(type_, Sequence)
    return type_.item


def require_comparable(a: Type, b: Type) -> None:
    """Python finds '7' unequal to 7 without a word, and that is nearly always a slip."""
    if UNKNOWN in (a, b) or (isinstance(a, Scalar) and isinstance(b, Scalar)):
        return
    if kind_of(a) != kind_of(b):
        raise Refusal(f"a {kind_of(a)} never equals a {kind_of(b)}; convert one of them")
    if isinstance(a, Dict):
        raise Refusal("dicts cannot be compared; compare sorted(d.items())")
    if isinstance(a, Tuple) and isinstance(b, Tuple):
        for pair in zip(a.items, b.items, strict=False):
            require_comparable(*pair)
    elif kind_of(a) != "str":
        require_comparable(item_of(a), item_of(b))
