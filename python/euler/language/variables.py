"""Local names, and the C++ variables behind them."""

from __future__ import annotations

import ast
from collections import Counter
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from ..front.refusal import Refusal
from ..front.source import FunctionNode, Source
from .code import Code, Label, Merge, Value
from .static_types import INT, UNKNOWN, Scalar, Type, cpp, join, storable

if TYPE_CHECKING:
    from .streams import Stream


@dataclass
class Slot:
    type: Type
    is_shared: bool = False  # whether a list in it ever has a second name


class Slots:
    """The types of all variables. A loop may read one before the assignment that widens it, so the
    function is translated again until they have settled."""

    def __init__(self) -> None:
        self.by_variable: dict[Hashable, list[Slot]] = {}
        self.have_changed = False


class Variable:
    """A name may hold a number first and a str later, so it has a slot for each kind of value.

    A tag says which slot is in use, or 0 if none is. A read expects the slot of the assignment above
    it, and gives the candidate up if that is wrong. The compiler removes nearly all of these tests.
    """

    def __init__(self, code: Code, slots: Slots, key: Hashable) -> None:
        self._code = code
        self._all = slots
        self._slots = slots.by_variable.setdefault(key, [])
        self.serial = code.serial()
        self.tag = f"tag{self.serial}"
        self.current = 0
        code.emit(self._declaration)

    def _name(self, index: int) -> str:
        return f"v{self.serial}_{index}"

    def _declaration(self) -> str:
        slots = "".join(f" {cpp(s.type)} {self._name(i)};" for i, s in enumerate(self._slots))
        return f"int {self.tag} = 0;{slots}"

    @property
    def slot(self) -> Slot:
        return self._slots[self.current] if self._slots else Slot(UNKNOWN)

    def widen(self, index: int, type_: Type) -> None:
        slot = self._slots[index]
        wider = join(slot.type, type_)
        self._all.have_changed |= wider != slot.type
        slot.type = wider

    def share(self, index: int) -> None:
        self._all.have_changed |= not self._slots[index].is_shared
        self._slots[index].is_shared = True

    def _slot_for(self, type_: Type) -> int:
        for index in range(len(self._slots)):
            try:
                self.widen(index, type_)
            except Refusal:
                continue
            return index
        self._slots.append(Slot(type_))
        self._all.have_changed = True
        return len(self._slots) - 1

    def assign(self, value: Value) -> None:
        self.current = self._slot_for(storable(value.type))
        self._code.store(self._name(self.current), value)
        self._code.emit(f"{self.tag} = {self.current + 1};")
        if not value.fresh and not isinstance(value.type, Scalar):
            self.share(self.current)

    def read(self) -> Value:
        self._code.emit(f"expect({self.tag} == {self.current + 1});")
        if not self._slots:
            return replace(self._code.let(INT, "Int()"), type=UNKNOWN)
        name, type_ = self._name(self.current), self.slot.type
        if isinstance(type_, Scalar):
            return self._code.let(type_, name)
        return Value(name, type_, home=(self, self.current))


@dataclass(frozen=True)
class Static:
    """A module or a function, or any other object that exists only while translating."""

    object: object


@dataclass(frozen=True)
class Closure:
    """A function whose source we have. Each call gets a copy of its body."""

    node: FunctionNode
    source: Source
    enclosing: Scope | None
    defaults: dict[str, Thing]


if TYPE_CHECKING:
    Thing = Value | Stream | Static | Closure


@dataclass
class Frame:
    """One call of a function."""

    node: FunctionNode
    result: Merge
    end: Label
    loops: list[tuple[Label, Label]] = field(default_factory=list)  # where continue and break go
    variables: list[Variable] = field(default_factory=list)


@dataclass
class Scope:
    """That of a call, or of a comprehension in it."""

    source: Source
    frame: Frame
    enclosing: Scope | None
    bindings: dict[str, Thing | Variable | None]  # None until a def or an import has been passed

    def owner_of(self, name: str) -> Scope | None:
        if name in self.bindings:
            return self
        return self.enclosing and self.enclosing.owner_of(name)


def own_nodes(node: ast.AST) -> Iterator[ast.AST]:
    """Those below the node that bind names in its function, and not in one of their own."""
    for child in ast.iter_child_nodes(node):
        if isinstance(node, ast.comprehension) and child is node.target:
            continue
        yield child
        if not isinstance(child, ast.FunctionDef | ast.Lambda):
            yield from own_nodes(child)


def assigned_names(node: ast.AST) -> Counter[str]:
    """How many places below the node bind each name."""
    names: Counter[str] = Counter()
    for child in own_nodes(node):
        match child:
            case ast.Name(name, ast.Store()) | ast.FunctionDef(name):
                names[name] += 1
            case ast.alias(name, alias):
                names[alias or name.partition(".")[0]] += 1
    return names


def times_read(function: FunctionNode, name: str) -> int:
    """At most, in one call. A read in a loop or an inner function counts twice."""

    def count(node: ast.AST) -> int:
        below = sum(map(count, ast.iter_child_nodes(node)))
        match node:
            case ast.Name(read, ast.Load()):
                return int(read == name)
            case ast.For(iter=once):
                return 2 * below - count(once)
            case ast.GeneratorExp() | ast.ListComp() | ast.SetComp():
                return 2 * below - count(node.generators[0].iter)
            case ast.While() | ast.Lambda() | ast.FunctionDef() if node is not function:
                return 2 * below
        return below

    return count(function)
