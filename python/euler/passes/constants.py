"""Works out the steps whose operands turn out to be constants once helpers and variables are gone."""

from dataclasses import replace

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
_QUICK |= {"eq", "ne", "lt", "le", "gt", "ge", "bool", "not", "is_none"}


def run(function: Function) -> Function:
    known: dict[Value, Value] = {}

    def rule(statement: Statement) -> list[Statement]:
        if not isinstance(statement, Do) or statement.operation.name not in _QUICK:
            return [statement]
        operands = [known.get(each, each) for each in statement.operands]
        contents = [each.value for each in operands if isinstance(each, Constant)]
        if len(contents) < len(operands) or not isinstance(
            function.types[statement.result], Scalar
        ):
            return [statement]
        try:
            result = statement.operation.meaning(*contents)
        except (ArithmeticError, TypeError, ValueError):
            return [statement]  # it is the search's to raise, if it ever comes here
        known[statement.result] = (
            TRUE if result is True else FALSE if result is False else constant(result)
        )
        return []

    return replace(function, body=substituted(rewritten(function.body, rule), known))
