"""A costly step on one digit, such as factorial(d), reads a table that is made here. A digit's power
reads that of common/digits.hpp, whatever the exponent."""

from dataclasses import replace
from typing import Any

from ...ir.nodes import Constant, Do, Function, Statement, Value, constant
from ...ir.operations.numbers import POWER
from ...ir.operations.numerals import DIGIT_POWER, looked_up
from ...ir.types import BOOL, INT, INTEGERS, MPZ, Scalar
from .steps import bounds_of, is_cheap, is_movable, with_steps_replaced

_LARGEST_CONSTANT = 128  # with a larger one the step might take long


def _results(step: Do) -> list[Any] | None:
    """For each digit. None if any raises, or is too large for a table."""
    results: list[Any] = []
    for d in range(10):
        operands = [each.value if isinstance(each, Constant) else d for each in step.operands]
        try:
            result = step.operation.is_in_domain(operands) and [step.operation.meaning(*operands)]
        except Exception:  # noqa: BLE001
            return None
        if not result or abs(int(result[0])) >= 2**63:
            return None
        results += result
    return results


def run(function: Function) -> Function:
    def is_digit(value: Value) -> bool:
        bounds = bounds_of(function, value)
        return function.type_of(value) in (INT, INT | MPZ) and bounds.low >= 0 and bounds.high <= 9

    def is_small(value: Constant) -> bool:
        return value.type in (INT, BOOL) and abs(value.value) <= _LARGEST_CONSTANT

    def rule(step: Do) -> list[Statement] | None:
        gives = function.type_of(step.result)
        is_number = isinstance(gives, Scalar) and (gives is BOOL or gives in INTEGERS)
        if not (is_number and is_movable(function, step)) or is_cheap(function, step):
            return None
        if step.what is POWER and is_digit(step.operands[0]):
            return [replace(step, what=DIGIT_POWER)]
        match [
            each for each in step.operands if not (isinstance(each, Constant) and is_small(each))
        ]:
            case [digit] if is_digit(digit) and (results := _results(step)):
                table = constant([int(each) for each in results])
                return [replace(step, what=looked_up(gives, results), operands=(table, digit))]
        return None

    return with_steps_replaced(function, rule)
