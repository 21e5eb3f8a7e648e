"""The C++ text as it grows, and the values in it.

Every step gets a statement and a variable of its own, so the order of evaluation is Python's. The
names are counted off and the literals are numbers: no text of the user's ever enters.
"""

from __future__ import annotations

import ast
import itertools
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from ..front.refusal import Refusal
from .static_types import (
    INT,
    UNKNOWN,
    Scalar,
    Sequence,
    Tuple,
    Type,
    as_item,
    cpp,
    is_mutable,
    item_of,
    join,
    kind_of,
    storable,
)

if TYPE_CHECKING:
    from .variables import Variable

MOST_LINES = 50_000
LONGEST_TUPLE = 32


@dataclass(frozen=True)
class Value:
    code: str  # an expression without side effects
    type: Type
    constant: object = ...  # its value in Python, if that is known
    fresh: bool = False  # a list that has no name yet
    parts: tuple[Value, ...] | None = None  # of a tuple that was just written out
    home: tuple[Variable, int] | None = None  # the variable and slot that hold this very list
    node: ast.AST | None = None  # what was evaluated

    def named(self) -> Value:
        parts = self.parts and tuple(part.named() for part in self.parts)
        return replace(self, fresh=False, parts=parts)

    def number(self) -> str:
        if self.type in (INT, UNKNOWN):
            return self.code
        if not isinstance(self.type, Scalar):
            hint = "; write int(...) around it" if kind_of(self.type) == "str" else ""
            raise Refusal(f"a number is needed here, not a {kind_of(self.type)}{hint}")
        return f"number({self.code})"

    def split(self) -> tuple[Value, ...]:
        """Domain: a Tuple."""
        assert isinstance(self.type, Tuple)
        return self.parts or tuple(
            Value(f"{self.code}{'.rest' * i}.first", item) for i, item in enumerate(self.type.items)
        )


@dataclass
class Label:
    name: str
    is_used: bool = False

    def jump(self) -> str:
        self.is_used = True
        return f"goto {self.name};"


class Code:
    def __init__(self) -> None:
        self._lines: list[tuple[int, str | Callable[[], str]]] = []
        self._depth = 2
        self._serials = itertools.count()

    def serial(self) -> int:
        return next(self._serials)

    def name(self) -> str:
        return f"v{self.serial()}"

    def emit(self, line: str | Callable[[], str]) -> None:
        """A function stands for a line that depends on what follows it."""
        if len(self._lines) > MOST_LINES:
            raise Refusal("the function is too long, with each helper copied to where it is called")
        self._lines.append((self._depth, line))

    def text(self) -> str:
        lines = ((depth, line if isinstance(line, str) else line()) for depth, line in self._lines)
        return "".join(f"{'  ' * depth}{line}\n" for depth, line in lines if line)

    @contextmanager
    def block(self, header: str = "") -> Iterator[None]:
        self.emit(f"{header} {{".lstrip())
        self._depth += 1
        yield
        self._depth -= 1
        self.emit("}")

    @contextmanager
    def region(self) -> Iterator[Label]:
        """A block that can be left from any depth, by a jump to its end."""
        label = Label(f"end{self.serial()}")
        with self.block():
            yield label
        if label.is_used:
            self.emit(f"{label.name}:;")

    def let(self, type_: Type, expression: str, fresh: bool = True) -> Value:
        name = self.name()
        self.emit(f"const {cpp(type_)} {name} = {expression};")
        return Value(name, type_, fresh=fresh)

    def declare(self, type_: Type, start: str | None = None) -> Value:
        """A variable that the code goes on to change."""
        name = self.name()
        self.emit(f"{cpp(type_)} {name}{'' if start is None else f' = {start}'};")
        return Value(name, type_, fresh=True)

    def share(self, value: Value) -> None:
        """For a value that is about to be copied: a list with a name then has two."""
        if is_mutable(value.type) and not value.fresh:
            self.emit(f"mark_shared({value.code});")
            if value.home:
                value.home[0].share(value.home[1])

    def store(self, target: str, value: Value) -> None:
        if storable(value.type) != value.type:
            value = self.convert(value, storable(value.type))  # it may be a slice of the target
        self.share(value)
        self.emit(f"store({target}, {value.code});")
        if is_mutable(value.type) and not value.fresh:
            self.emit(f"mark_shared({target});")

    def convert(self, value: Value, type_: Type) -> Value:
        if cpp(value.type) == cpp(type_):
            return replace(value, type=type_)
        return self.let(type_, f"converted<{cpp(type_)}>({value.code})", value.fresh)

    def copy(self, value: Value) -> Value:
        """One that stays as it is when the variable that held it gets another value."""
        if isinstance(value.type, Scalar) or value.constant is not ... or value.fresh:
            return self.convert(value, storable(value.type))
        copied = self.declare(storable(value.type))
        self.store(copied.code, value)
        return replace(copied, fresh=False)

    def pack(self, values: list[Value]) -> Value:
        """A tuple."""
        if len(values) > LONGEST_TUPLE:
            raise Refusal(f"a tuple has at most {LONGEST_TUPLE} items; use a list")
        parts = tuple(map(self.copy, values))
        type_ = Tuple(tuple(as_item(part.type) for part in parts))
        chain = "".join(f"{{{part.code}, " for part in parts) + "{}" + "}" * len(parts)
        return replace(self.let(type_, chain), parts=parts)

    def sequence(self, value: Value) -> tuple[Value, Sequence]:
        """The value as something with a size and items by index."""
        if isinstance(value.type, Tuple):
            item = item_of(value.type)
            alike = self.convert(value, Tuple((item,) * len(value.type.items)))
            value = Value(alike.code, Sequence("tuple", item, cpp(alike.type)))
        if not isinstance(value.type, Sequence):
            hint = "; its digits are in str(n)" if isinstance(value.type, Scalar) else ""
            raise Refusal(f"a list or the like is needed here, not a {kind_of(value.type)}{hint}")
        return value, value.type


class Merge:
    """A value that each of several branches may give."""

    def __init__(self, code: Code) -> None:
        self._code = code
        self.name = code.name()
        self._type: Type = UNKNOWN
        self._fresh = True
        code.emit(lambda: f"{cpp(self._type)} {self.name};")

    def admit(self, value: Value) -> None:
        self._type = join(self._type, storable(value.type))

    def set(self, value: Value) -> None:
        self.admit(value)
        self._fresh &= value.fresh
        self._code.store(self.name, value)

    def value(self) -> Value:
        return Value(self.name, self._type, fresh=self._fresh)
