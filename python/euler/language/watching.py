"""Copies of the user's functions, in which CPython reports the values of chosen expressions.

A test such as divisor_sigma(n) == divisor_sigma(n + 1) is False for nearly every n, however wrong
the sums are. So an audit compares a trace: the operands of every test and the result of every call.
Another copy finds the line at which a candidate leaves what the compiled code can hold.
"""

from __future__ import annotations

import ast
import copy
from collections.abc import Callable, ItemsView, Iterator, KeysView, ValuesView
from enum import Flag, auto
from numbers import Real
from typing import Any

from ..front.identity import users_function
from ..front.source import FunctionNode, Source
from .tables import plain

MOST_TRACED = 64  # as in runtime/runtime.hpp
LONGEST_TEXT = 256  # as in runtime/containers.hpp


class Mark(Flag):
    """What the translator notes of an expression."""

    TRACED = auto()
    HELPER = auto()  # it stands for one of the user's functions
    UNORDERED = auto()  # a set or a dict, which the compiled code goes through in ascending order
    COMPUTED = auto()  # a number that must fit 128 bits
    STORED = auto()  # a list or a str that must fit its room
    FACTORED = auto()  # a number that must fit 64 bits


Marks = dict[ast.AST, Mark]
Watcher = Callable[[Any, Mark, Source, Any], None]


def _ascending(items: Any) -> Any:
    if isinstance(items, KeysView | ValuesView | ItemsView):
        pairs = dict(sorted(items.mapping.items()))  # type: ignore[union-attr]
        return getattr(pairs, type(items).__name__.removeprefix("dict_"))()
    return sorted(items) if isinstance(items, set | frozenset | dict) else items


class _Hooks(ast.NodeTransformer):
    """Passes each marked expression through the hook. It works on a copy of the tree."""

    def __init__(self, numbers: dict[int, int]) -> None:
        self._numbers = numbers

    def visit(self, node: ast.AST) -> Any:
        number = self._numbers.get(id(node))
        self.generic_visit(node)
        if isinstance(node, ast.arg):
            node.annotation = None
        if isinstance(node, ast.FunctionDef):
            node.returns = None
        if number is None:
            return node

        def hooked(value: ast.expr) -> ast.expr:
            call = ast.Call(ast.Name("@hook", ast.Load()), [value, ast.Constant(number)], [])
            return ast.copy_location(call, node)

        if isinstance(node, ast.AugAssign) and isinstance(node.target, ast.Name):
            return [node, ast.Expr(hooked(ast.Name(node.target.id, ast.Load())))]
        return hooked(node) if isinstance(node, ast.expr) else node


class Watched:
    """The function and its helpers, calling `watcher` at each node that has one of `wanted`."""

    def __init__(self, sources: list[Source], marks: Marks, wanted: Mark, watcher: Watcher) -> None:
        self._wanted = wanted
        self._watcher = watcher
        self._hooked: list[tuple[Mark, Source, ast.AST]] = []
        self._copies = {source.function: self._copy(source, marks) for source in sources}
        self.function = self._copies[sources[0].function]

    def _hook(self, value: Any, number: int) -> Any:
        mark, source, node = self._hooked[number]
        if mark & self._wanted:
            self._watcher(value, mark, source, node)
        if Mark.HELPER in mark and (helper := users_function(value)) in self._copies:
            return self._copies[helper]
        return _ascending(value) if Mark.UNORDERED in mark else value

    def _copy(self, source: Source, marks: Marks) -> Callable[..., Any]:
        copies: dict[int, Any] = {}
        node: FunctionNode = copy.deepcopy(source.node, copies)
        numbers = {}
        for original in ast.walk(source.node):
            if marks.get(original, Mark(0)) & (self._wanted | Mark.HELPER | Mark.UNORDERED):
                numbers[id(copies[id(original)])] = len(self._hooked)
                self._hooked.append((marks[original], source, original))
        _Hooks(numbers).visit(node)

        body: list[ast.stmt] = node.body if isinstance(node.body, list) else [ast.Return(node.body)]
        module = ast.parse("def watched(): pass")
        definition = module.body[0]
        assert isinstance(definition, ast.FunctionDef)
        definition.args, definition.body = node.args, body
        node.args.defaults, node.args.kw_defaults = [], [None] * len(node.args.kwonlyargs)

        function, code = source.function, source.function.__code__
        names = function.__globals__ | {name: source.look_up(name) for name in code.co_freevars}
        made: dict[str, Any] = {}
        compiled = compile(ast.fix_missing_locations(module), code.co_filename, "exec", optimize=0)
        exec(compiled, names | {"@hook": self._hook}, made)  # noqa: S102
        watched: Callable[..., Any] = made["watched"]
        watched.__defaults__, watched.__kwdefaults__ = (
            function.__defaults__,
            function.__kwdefaults__,
        )
        return watched


def numbers_in(value: Any) -> Iterator[int]:
    """What a value adds to a trace, as trace_value() of runtime/runtime.hpp has it."""
    value = plain(value)
    if isinstance(value, dict):
        yield from numbers_in(list(value))
        yield from numbers_in(list(value.values()))
    elif isinstance(value, str | list | tuple | set | frozenset | bytes | bytearray):
        if len(value) > MOST_TRACED:
            yield len(value)
        elif isinstance(value, str):
            yield from map(ord, value)
        else:
            for item in value:
                yield from numbers_in(item)
    elif isinstance(value, int):
        yield value


class Tracer:
    def __init__(self, sources: list[Source], marks: Marks) -> None:
        self._numbers: list[int] = []
        self._function = Watched(sources, marks, Mark.TRACED, self._see).function

    def _see(self, value: Any, *_: object) -> None:
        if isinstance(value, int):
            self._numbers.append(value)
        else:
            self._numbers.extend(numbers_in(value))

    def trace(self, arguments: tuple[Any, ...]) -> list[int]:
        self._numbers = []
        self._function(*arguments)
        return self._numbers


def _excess(value: Any, mark: Mark, room: int) -> str | None:
    value = plain(value)
    if isinstance(value, int):
        if value.bit_length() > 128:
            return "outgrew 128 bits"
        if Mark.FACTORED in mark and not 0 < value < 2**64:
            return "factors a number outside 1 to 2**64 - 1"
    elif Mark.STORED in mark and isinstance(value, str | list | tuple | set):
        if isinstance(value, str):
            room = LONGEST_TEXT
        elif isinstance(item := next(iter(value), 0), str | tuple):
            room = max(room // (len(item) or 1 if isinstance(item, tuple) else 9), 24)
        if len(value) > room:
            return f"makes a {type(value).__name__} of {len(value)} items, and has room for {room}"
    elif isinstance(value, Real):
        return "makes a fraction"
    return None


def first_excess(
    sources: list[Source], marks: Marks, room: int, arguments: tuple[Any, ...]
) -> str | None:
    """Where the compiled code could not follow CPython for this candidate, if a size is to blame."""
    found: list[str] = []

    def check(value: Any, mark: Mark, source: Source, node: ast.expr) -> None:
        if not found and (excess := _excess(value, mark, room)):
            found.append(f"{source.place(node.lineno)} {excess}\n{source.quote(node)}")

    Watched(sources, marks, Mark.COMPUTED | Mark.STORED | Mark.FACTORED, check).function(*arguments)
    return found[0] if found else None
