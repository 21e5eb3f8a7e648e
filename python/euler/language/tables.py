"""Constants. Short ones become literals, and long ones data that runtime/tables.hpp reads."""

import struct
import sys
from array import array
from collections.abc import Sequence as Items
from typing import Any

from ..front.refusal import Refusal, float_advice
from .code import Value
from .static_types import (
    BOOL,
    CHAR,
    INT,
    NONE,
    RANGE,
    UNKNOWN,
    Dict,
    Scalar,
    Sequence,
    Tuple,
    Type,
    cpp,
    join_all,
)

KINDS: dict[type, str] = {
    str: "str",
    list: "list",
    tuple: "tuple",
    set: "set",
    frozenset: "set",
    bytes: "bytes",
    bytearray: "bytes",
}
_SCALARS: dict[type, Scalar] = {int: INT, bool: BOOL, type(None): NONE}
LONGEST_LITERAL = 10  # the ten digits stay in registers
LONGEST_TABLE = 2**29 - 1  # see `longest` in runtime/numbers.hpp


def plain(value: object) -> object:
    """sympy's integers, truth values and tuples as Python's."""
    if sympy := sys.modules.get("sympy"):
        if isinstance(value, sympy.Integer):
            return int(value)
        if value is sympy.true or value is sympy.false:
            return bool(value)
        if isinstance(value, sympy.Tuple):  # from divmod
            return tuple(value)
    return value


def is_data(value: object) -> bool:
    return type(plain(value)) in (*_SCALARS, range, dict, *KINDS)


def _refuse(value: object) -> Refusal:
    if isinstance(value, float):
        return Refusal(float_advice(value))
    if type(value).__module__ == "numpy":
        return Refusal("numpy's integers wrap around at 64 bits; convert with int() or .tolist()")
    return Refusal(
        f"a {type(value).__name__} cannot be used here. Constants are integers, strings, and lists, "
        "tuples, sets and dicts of one kind of item"
    )


def integer_literal(n: int) -> str:
    if abs(n) < 2**63:
        return f"Int({n}L)"
    if abs(n) < 2**128:
        return f"long_literal({abs(n) >> 64}UL, {abs(n) % 2**64}UL, {str(n < 0).lower()})"
    return "too_large()"


def _items_of(value: Any) -> Items[Any]:
    """In the order in which the compiled code holds them."""
    if isinstance(value, str):
        if not value.isascii():
            raise Refusal("only ASCII strings are supported")
        return value
    if isinstance(value, set | frozenset | dict):
        try:
            return sorted(value)
        except TypeError:
            raise Refusal(
                "the items of a set, or the keys of a dict, must be of one type"
            ) from None
    items: Items[Any] = value
    return items


class Tables:
    def __init__(self) -> None:
        self.pool = bytearray()
        # What only CPython will see, though it is part of the meaning.
        self.left_out: list[object] = []
        self._known: dict[int, tuple[object, Value]] = {}

    def value_of(self, constant: object) -> Value:
        if id(constant) not in self._known:
            code, type_ = self._write(plain(constant))
            self._known[id(constant)] = constant, Value(code, type_, plain(constant))
        return self._known[id(constant)][1]

    def _write(self, constant: Any) -> tuple[str, Type]:
        if type_ := _SCALARS.get(type(constant)):
            self._note_if_too_large([constant])
            literals = {NONE: "None()", BOOL: "true" if constant else "false"}
            return literals.get(type_) or integer_literal(constant), type_
        if isinstance(constant, range):
            bounds = (self._write(n)[0] for n in (constant.start, constant.stop, constant.step))
            return f"Steps{{{', '.join(bounds)}}}", RANGE
        if type(constant) is dict:
            return self._write_dict(constant)
        if type(constant) not in KINDS:
            raise _refuse(constant)
        return self._write_sequence(KINDS[type(constant)], _items_of(constant))

    def _note_if_too_large(self, numbers: Items[int | None]) -> None:
        self.left_out += [hex(n) for n in numbers if n and n.bit_length() > 128]

    def _write_dict(self, constant: dict[Any, Any]) -> tuple[str, Type]:
        ordered = list(_items_of(constant))
        keys_code, keys = self._write_sequence("list", ordered)
        values_code, values = self._write_sequence("list", [constant[key] for key in ordered])
        assert isinstance(keys, Sequence) and isinstance(values, Sequence)
        shuffled = str(ordered != list(constant)).lower()
        self.left_out.append(list(constant))
        type_ = Dict(keys, values)
        return f"{cpp(type_)}{{{keys_code}, {values_code}, {shuffled}}}", type_

    def _write_sequence(self, kind: str, items: Items[Any]) -> tuple[str, Type]:
        if kind == "str" and len(items) == 1:
            return f"Char{{{ord(items[0])}}}", CHAR
        if len(items) <= LONGEST_LITERAL and (items or kind == "tuple"):
            parts = [self._write(plain(item)) for item in items]
            chain = Tuple(tuple(type_ for _, type_ in parts))
            code = cpp(chain) + "".join(f"{{{part}, " for part, _ in parts) + "{}"
            code += "}" * len(parts)
            if kind == "tuple":
                return code, chain
            if len(set(chain.items)) == 1:
                item = UNKNOWN if kind == "str" else chain.items[0]
                return code, Sequence(kind, item, cpp(chain))
        type_, [(first, count)] = self._write_tables(kind, [items])
        return f"{type_.form}{{run.tables(), {{{first}, {count}}}}}", type_

    def _write_tables(
        self, kind: str, rows: list[Items[Any]]
    ) -> tuple[Sequence, list[tuple[int, int]]]:
        """Gives all the rows one type. Returns it, and each row's first word and length."""
        if max(map(len, rows), default=0) > LONGEST_TABLE:
            raise Refusal(f"a table has at most {LONGEST_TABLE:,} items")
        if kind in ("str", "bytes"):
            item: Type = CHAR if kind == "str" else INT
            cell, data = "u8", [r.encode() if isinstance(r, str) else bytes(r) for r in rows]
        else:
            item, cell, data = self._cells(rows)
        places = []
        for row, cells in zip(rows, data, strict=True):
            places.append((len(self.pool) // 8, len(row)))
            self.pool += cells + bytes(-len(cells) % 8)
        element = UNKNOWN if kind == "str" else item
        return Sequence(kind, element, f"Constants<{cpp(item)}, {cell}>"), places

    def _cells(self, rows: list[Items[Any]]) -> tuple[Type, str, list[bytes]]:
        if not all(set(map(type, row)) <= {int, bool} for row in rows):
            rows = [list(map(plain, row)) for row in rows]
        samples = {type_: None for row in rows for type_ in set(map(type, row))}
        scalars = [_SCALARS.get(type_) for type_ in samples]
        if None in scalars:
            return self._nested_cells(rows)
        item = join_all(filter(None, scalars))
        if item in (INT, BOOL, UNKNOWN):
            lowest = min((min(row) for row in rows if row), default=0)
            highest = max((max(row) for row in rows if row), default=0)
            if lowest >= 0 and highest < 256:
                return item, "u8", [bytes(row) for row in rows]
            if lowest >= -(2**63) and highest < 2**63:
                return item, "i64", [array("q", row).tobytes() for row in rows]
        item = item if item is INT else Scalar.MIXED
        for row in rows:
            self._note_if_too_large(row)
        return item, "LongCell", [b"".join(map(_long_cell, row)) for row in rows]

    def _nested_cells(self, rows: list[Items[Any]]) -> tuple[Type, str, list[bytes]]:
        items = [item for row in rows for item in row]
        kind = KINDS.get(type(items[0]))
        for item in items:
            if KINDS.get(type(item)) != kind or kind in (None, "set"):
                odd = next((each for each in items if not is_data(each)), item)
                raise _refuse(odd)
        assert kind is not None
        inner, places = self._write_tables(kind, [_items_of(item) for item in items])
        cells = (struct.pack("II", *place) for place in places)
        return inner, "TableCell", [b"".join(next(cells) for _ in row) for row in rows]


def _long_cell(value: int | None) -> bytes:
    size = abs(value or 0)
    flags = [(value or 0) < 0, size >= 2**128, isinstance(value, bool), value is None]
    bits = sum(flag << place for place, flag in enumerate(flags))
    return struct.pack("QQQ", size % 2**64, (size >> 64) % 2**64, bits)
