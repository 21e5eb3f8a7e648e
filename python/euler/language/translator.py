"""One pass over the function: the state that all the rules share, and the ways into them."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from types import FunctionType
from typing import TYPE_CHECKING

from ..errors import Unsupported
from ..front.identity import display_name, users_function
from ..front.refusal import Refusal, float_advice
from ..front.source import Source, read
from . import calls, expressions, statements, streams
from .code import Code, Value
from .folding import Folded, fold
from .static_types import BOOL, Dict, Scalar, Sequence
from .tables import Tables, is_data
from .variables import Scope, Slots, Static, Variable
from .watching import Mark, Marks

if TYPE_CHECKING:
    from .variables import Thing


@dataclass
class Knowledge:
    """What outlasts a pass."""

    slots: Slots = field(default_factory=Slots)
    tables: Tables = field(default_factory=Tables)
    sources: dict[FunctionType, Source] = field(default_factory=dict)
    folded: dict[ast.AST, Folded | None] = field(default_factory=dict)
    marks: Marks = field(default_factory=dict)

    def source_of(self, function: FunctionType) -> Source:
        if function not in self.sources:
            self.sources[function] = read(function)
        return self.sources[function]


class Translator:
    scope: Scope  # from the first call on

    def __init__(self, knowledge: Knowledge) -> None:
        self.knowledge = knowledge
        self.code = Code()
        self.path: tuple[ast.AST, ...] = ()  # the calls and functions that led here
        self.facts: list[str] = []  # the constants and library functions that the meaning rests on
        self.changed: list[Variable] = []  # by := or by a list's method, in this order
        self.snapshots: frozenset[str] = frozenset()  # names that are read as copies

    @contextmanager
    def at(self, node: ast.expr | ast.stmt) -> Iterator[None]:
        """Blames this node for a refusal."""
        source = self.scope.source
        try:
            yield
        except Refusal as refusal:
            message = f"{source.place(node.lineno)}: {refusal}\n{source.quote(node)}"
            raise Unsupported(message) from None

    @contextmanager
    def within(self, **state: object) -> Iterator[None]:
        """Sets `scope`, `path` or `snapshots` for a while."""
        before = {name: getattr(self, name, None) for name in state}
        vars(self).update(state)
        try:
            yield
        finally:
            vars(self).update(before)

    def mark(self, node: ast.AST | None, mark: Mark) -> None:
        if node is not None:
            self.knowledge.marks[node] = self.knowledge.marks.get(node, Mark(0)) | mark

    def variable(self, name: str) -> Variable:
        return Variable(self.code, self.knowledge.slots, (self.path, name))

    def constant(self, constant: object) -> Value:
        value = self.knowledge.tables.value_of(constant)
        self.facts.append(value.code)
        return value

    def outside(self, thing: object) -> Thing:
        """What a global name, or a module's member, stands for."""
        if isinstance(thing, float):
            raise Refusal(float_advice(thing))
        if is_data(thing) or type(thing).__module__ == "numpy":
            return self.constant(thing)
        return Static(thing)

    def folded(self, node: ast.expr) -> Folded | None:
        if node not in self.knowledge.folded:
            self.knowledge.folded[node] = fold(node, self.scope)
        return self.knowledge.folded[node]

    def expression(self, node: ast.expr, traced: bool = False) -> Thing:
        """Whether a node is traced depends on the text alone, since a helper's one text serves
        calls with arguments of different types."""
        with self.at(node):
            if folded := self.folded(node):
                value = replace(self.constant(folded.value), fresh=folded.is_fresh, node=node)
                if isinstance(folded.value, int):
                    self.mark(node, Mark.COMPUTED)  # a constant, too, can pass 128 bits
                return streams.stream_of(self, value) if folded.is_iterator else value
            thing = expressions.translate(self, node)
        if isinstance(thing, Static) and users_function(thing.object):
            self.mark(node, Mark.HELPER)
        if not isinstance(thing, Value):
            return thing

        if isinstance(thing.type, Scalar):
            self.mark(node, Mark.COMPUTED)
        elif isinstance(thing.type, Sequence) and thing.type.form is None:
            self.mark(node, Mark.STORED)
        if (traced or isinstance(node, ast.Call)) and not calls.is_int_call(self, node):
            self.mark(node, Mark.TRACED)
            if not isinstance(thing.type, Dict) or thing.type.view == "dict":
                self.code.emit(f"run.see({thing.code});")
        return replace(thing, node=node)

    def value(self, node: ast.expr, traced: bool = False) -> Value:
        thing = self.expression(node, traced)
        with self.at(node):
            return self.as_value(thing)

    def as_value(self, thing: Thing) -> Value:
        if isinstance(thing, Value):
            return thing
        if isinstance(thing, streams.Stream):
            raise Refusal(
                "a generator or an iterator must be used up where it is written, by a loop or by "
                "sum, any, max and the like; to keep it, write list(...) around it"
            )
        if isinstance(thing, Static) and not callable(thing.object):
            return self.constant(thing.object)  # which refuses it
        name = display_name(thing.object) if isinstance(thing, Static) else "this"
        raise Refusal(f"{name} is a function, and a value is needed here; call it")

    def truth(self, value: Value) -> str:
        if isinstance(value.type, Dict):
            return f"truth({value.code}.keys)"
        return value.code if value.type is BOOL else f"truth({value.code})"

    def condition(self, node: ast.expr) -> str:
        """A C++ bool. The operands of `and` and `or` need not have one type here."""
        if self.folded(node) is None:
            match node:
                case ast.UnaryOp(ast.Not(), operand):
                    return f"!{self.condition(operand)}"
                case ast.BoolOp(operator, operands):
                    result = self.code.declare(BOOL).code
                    negation = "!" if isinstance(operator, ast.And) else ""
                    with self.code.region() as settled:
                        for operand in operands:
                            self.code.emit(f"{result} = {self.condition(operand)};")
                            self.code.emit(f"if ({negation}{result}) {settled.jump()}")
                    return result
        return self.truth(self.value(node, traced=not isinstance(node, ast.Compare)))

    def block(self, body: list[ast.stmt]) -> bool:
        """Returns whether its end can be reached."""
        for statement in body:
            with self.at(statement):
                if not statements.translate(self, statement):
                    return False
        return True

    def apply(self, function: Thing, *arguments: Value) -> Value:
        """For the library's functions that take a function."""
        return self.as_value(calls.apply(self, function, list(arguments), {}))
