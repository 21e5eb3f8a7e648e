"""A numeral that is compared with its own reversal is never written out: see is_palindrome in
common/digits.hpp."""

from dataclasses import replace
from typing import NamedTuple

from ...ir.nodes import Do, Function, Statement, Value, makers_in
from ...ir.operations.comparisons import NOT
from ...ir.operations.numerals import MIRRORED, VIEWS, palindrome
from ...ir.operations.texts import DIGIT_VALUES, NUMERAL
from ...ir.types import TRUTHS, form_of, may_hold
from .steps import bounds_of, cut_of, is_reversal, with_steps_replaced

# Each operation that writes a number, with the letter that format has for its base.
_PLAIN = {"format_d": "d", "format_b": "b", "format_o": "o", "format_x": "x"}
_PREFIXED = {"bin": "b", "oct": "o", "hex": "x"}
_WITHOUT_PREFIX = (slice(2, None), slice(None, 1, -1))


class _Reading(NamedTuple):
    n: Value
    letter: str
    is_backwards: bool = False


def run(function: Function) -> Function:
    makers = makers_in(function.body)

    def reading(value: Value) -> _Reading | None:
        """Whose numeral this is. With a form it has not changed since it was made."""
        step = makers.get(value)
        if not (step and step.operands and form_of(function.type_of(value))):
            return None
        first, name = step.operands[0], step.operation.name
        if step.what is NUMERAL or name in _PLAIN:
            return _Reading(first, _PLAIN.get(name, "d"))
        if step.what is DIGIT_VALUES or step.what in VIEWS:
            return reading(first)
        if (step.what is MIRRORED or is_reversal(step)) and (inner := reading(first)):
            return inner._replace(is_backwards=not inner.is_backwards)
        whole, cut = makers.get(first), cut_of(step)
        if not (whole and whole.operation.name in _PREFIXED and cut in _WITHOUT_PREFIX):
            return None
        n, letter = whole.operands[0], _PREFIXED[whole.operation.name]
        return _Reading(n, letter, cut.step == -1) if bounds_of(function, n).low >= 0 else None

    def rule(step: Do) -> list[Statement] | None:
        if step.operation.name not in ("eq", "ne"):
            return None
        a, b = map(reading, step.operands)
        if not (a and b and b == a._replace(is_backwards=not a.is_backwards)):
            return None
        if may_hold(function.type_of(a.n), TRUTHS):  # str(True) is no numeral
            return None
        test = replace(step, what=palindrome(a.letter), operands=(a.n,))
        if step.operation.name == "eq":
            return [test]
        test = replace(test, result=Value())
        return [test, replace(step, what=NOT, operands=(test.result,))]

    return with_steps_replaced(function, rule)
