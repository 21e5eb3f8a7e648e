"""What several of these passes ask about a step."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from ...ir.bounds import ANY, Bounds
from ...ir.constants import plain
from ...ir.nodes import Constant, Do, Function, Statement, Value, rewritten
from ...ir.operations.containers import COPY
from ...ir.types import Dict, Scalar, Type, Walk, all_within, form_of, is_mutable

# A few instructions each, which the C++ compiler moves and merges by itself.
_CHEAP = {
    "add",
    "sub",
    "mul",
    "neg",
    "pos",
    "abs",
    "and",
    "or",
    "xor",
    "invert",
    "lshift",
    "rshift",
}
_CHEAP |= {
    "eq",
    "ne",
    "lt",
    "le",
    "gt",
    "ge",
    "bool",
    "not",
    "is",
    "is_none",
    "int",
    "power_of_two",
}
_CHEAP |= {"answer", "cached", "cache_key", "expect_exponent"}
_DIVISIONS = {"floordiv", "floordiv_naturals", "mod", "mod_naturals", "divmod"}


def is_cheap(function: Function, step: Do) -> bool:
    name = step.operation.name
    if name in _DIVISIONS:
        return isinstance(step.operands[1], Constant)
    if name == "pow":
        return isinstance(step.operands[1], Constant) and step.operands[1].value in range(9)
    if name in _CHEAP:
        return all(isinstance(each, Scalar) for each in function.types_of(step.operands))
    return name.startswith(("item", "tuple", "len", "range", "expect_length"))


def _may_change(type_: Type) -> bool:
    return any(
        isinstance(each, Walk) or (is_mutable(each) and not form_of(each))
        for each in all_within(type_)
    )


def is_movable(function: Function, step: Statement) -> bool:
    """Whether it is a step that gives the same wherever it stands, and whose result can be shared.
    A dict is left to the passes that stream factors."""
    if not (isinstance(step, Do) and step.operation.is_pure):
        return False
    made = all_within(function.type_of(step.result))
    return not (
        any(is_mutable(each) or isinstance(each, Dict | Walk) for each in made)
        or any(map(_may_change, function.types_of(step.operands)))
    )


def bounds_of(function: Function, value: Value) -> Bounds:
    if isinstance(value, Constant) and isinstance(number := plain(value.value), int):
        return Bounds(int(number), int(number))
    return function.bounds.get(value, ANY)


def constant_in(function: Function, makers: dict[Value, Do], value: Value) -> Any:
    """What it is, if it is a constant or a copy of one that never changes. Otherwise None."""
    maker = makers.get(value)
    if maker and maker.what is COPY and form_of(function.type_of(value)):
        value = maker.operands[0]
    return value.value if isinstance(value, Constant) else None


def with_steps_replaced(
    function: Function, rule: Callable[[Do], list[Statement] | None]
) -> Function:
    """The rule gives None for a step that stays."""

    def general(statement: Statement) -> list[Statement]:
        new = rule(statement) if isinstance(statement, Do) else None
        return [statement] if new is None else new

    return replace(function, body=rewritten(function.body, general))


def cut_of(step: Do) -> slice | None:
    """The bounds of a step that slices, if they are constants."""
    bounds = [each.value for each in step.operands[1:] if isinstance(each, Constant)]
    return slice(*bounds) if step.operation.name == "slice" and len(bounds) == 3 else None


def is_reversal(step: Do) -> bool:
    return cut_of(step) in (slice(None, None, -1), slice(-1, None, -1))
