"""Works out the steps whose operands turn out to be constants once helpers and variables are gone."""

from dataclasses import replace
from typing import Any

from ..ir.nodes import (
    FALSE,
    TRUE,
    Constant,
    Do,
    Function,
    Statement,
    Value,
    constant,
    rewritten,
    substituted,
)
from ..ir.types import Scalar

# The rest may take long, or have effects.
_QUICK = {"add", "sub", "mul", "floordiv", "mod", "neg", "abs", "and", "or", "xor", "int", "len"}
_QUICK |= {"eq", "ne", "lt", "le", "gt", "ge", "bool", "not", "is_none", "expect_length"}
_MOST_POWER_BITS = 4096


def _is_quick(name: str, operands: list[Any]) -> bool:
    if name in ("pow", "lshift"):
        return all(type(each) is int for each in operands) and (
            0 <= operands[1] * (operands[0].bit_length() + 1) <= _MOST_POWER_BITS
        )
    return name in _QUICK or name.startswith("item_")


def run(function: Function) -> Function:
    known: dict[Value, Value] = {}

    def rule(statement: Statement) -> list[Statement]:
        if not isinstance(statement, Do):
            return [statement]
        operands = [known.get(each, each) for each in statement.operands]
        contents = [each.value for each in operands if isinstance(each, Constant)]
        if len(contents) < len(operands) or not _is_quick(statement.operation.name, contents):
            return [statement]
        if statement.operation.name == "expect_length" and len(contents[0]) == contents[1]:
            return []
        type_ = function.types[statement.result]
        if not isinstance(type_, Scalar) or statement.operation.has_effect:
            return [statement]
        try:
            result = statement.operation.meaning(*contents)
        except (ArithmeticError, LookupError, TypeError, ValueError):
            return [statement]  # it is the search's to raise, if it ever comes here
        known[statement.result] = (
            TRUE if result is True else FALSE if result is False else constant(result)
        )
        return []

    return replace(function, body=substituted(rewritten(function.body, rule), known))
