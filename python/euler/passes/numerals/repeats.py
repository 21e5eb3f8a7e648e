"""A step that repeats an earlier one on the same operands reads that one's result."""

from collections.abc import Hashable
from dataclasses import replace

from ...ir.nodes import Block, Body, Constant, Do, Function, If, Loop, Value, rewritten, substituted
from ...ir.types import Scalar
from .steps import is_cheap, is_movable


def run(function: Function) -> Function:
    earlier: dict[Value, Value] = {}
    repeats: set[Do] = set()

    def identity(value: Value) -> Hashable:
        if isinstance(value, Constant) and (
            isinstance(value.type, Scalar) or isinstance(value.value, str)
        ):
            return value.type, value.value
        return earlier.get(value, value)

    def visit(body: Body, known: dict[Hashable, Value]) -> None:
        for statement in body:
            if isinstance(statement, If | Block | Loop):
                visit(statement.body, dict(known))
            elif isinstance(statement, Do) and is_movable(function, statement):
                key = statement.what, *map(identity, statement.operands)
                if (first := known.setdefault(key, statement.result)) is not statement.result:
                    earlier[statement.result] = first
                    repeats.add(statement)

    visit(function.body, {})
    if all(is_cheap(function, step) for step in repeats):
        return function
    body = rewritten(function.body, lambda statement: [] if statement in repeats else [statement])
    return replace(function, body=substituted(body, earlier))
