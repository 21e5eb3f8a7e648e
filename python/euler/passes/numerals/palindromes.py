"""A numeral that is compared with its own reversal is never written out: see is_palindrome in
common/digits.hpp."""

from dataclasses import replace
from typing import NamedTuple

from ...ir.nodes import Do, Function, Statement, Value, makers_in, readers_in
from ...ir.operations.comparisons import NOT
from ...ir.operations.numerals import MIRRORED, VIEWS, palindrome
from ...ir.operations.texts import DIGIT_VALUES, NUMERAL, PARSE_DECIMAL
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

    def reversed(self) -> "_Reading":
        return self._replace(is_backwards=not self.is_backwards)


class _Finder:
    def __init__(self, function: Function) -> None:
        self._function = function
        self._makers, self._readers = makers_in(function.body), readers_in(function.body)
        self.tests: dict[Do, _Reading] = {}
        self.needless: set[Do] = set()
        for step in self._makers.values():
            if step.operation.name in ("eq", "ne"):
                self._look_at(step, *step.operands)
                self._look_at(step, *step.operands[::-1])

    def _look_at(self, comparison: Do, a: Value, b: Value) -> None:
        """The reversal is b, and the other side is the numeral or the number."""
        parsing = self._makers.get(b)
        if parsing and parsing.what is PARSE_DECIMAL and self._readers[b] == [comparison]:
            found = self._reading(parsing.operands[0])
            if found and found == _Reading(a, "d", True) and bounds_of(self._function, a).low >= 0:
                self.tests[comparison] = found
                self.needless.add(parsing)
        elif (found := self._reading(a)) and self._reading(b) == found.reversed():
            self.tests[comparison] = found

    def _reading(self, value: Value) -> _Reading | None:
        """Whose numeral this is. With a form it has not changed since it was made."""
        step = self._makers.get(value)
        if not (step and step.operands and form_of(self._function.type_of(value))):
            return None
        first, name = step.operands[0], step.operation.name
        if step.what is NUMERAL or name in _PLAIN:
            is_number = not may_hold(self._function.type_of(first), TRUTHS)  # str(True) is a word
            return _Reading(first, _PLAIN.get(name, "d")) if is_number else None
        if step.what is DIGIT_VALUES or step.what in VIEWS:
            return self._reading(first)
        if (step.what is MIRRORED or is_reversal(step)) and (inner := self._reading(first)):
            return inner.reversed()
        whole, cut = self._makers.get(first), cut_of(step)
        if not (whole and whole.operation.name in _PREFIXED and cut in _WITHOUT_PREFIX):
            return None
        n, letter = whole.operands[0], _PREFIXED[whole.operation.name]
        is_natural = bounds_of(self._function, n).low >= 0
        return _Reading(n, letter, cut.step == -1) if is_natural else None


def run(function: Function) -> Function:
    finder = _Finder(function)

    def rule(step: Do) -> list[Statement] | None:
        if not (found := finder.tests.get(step)):
            return [] if step in finder.needless else None
        test = replace(step, what=palindrome(found.letter), operands=(found.n,))
        if step.operation.name == "eq":
            return [test]
        test = replace(test, result=Value())
        return [test, replace(step, what=NOT, operands=(test.result,))]

    return with_steps_replaced(function, rule)
