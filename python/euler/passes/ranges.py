"""Finds the bounds of each number. They settle some comparisons, and spare // and % their
correction for negative operands."""

from collections.abc import Mapping
from dataclasses import replace
from math import inf

from ..ir.bounds import ANY, Bounds
from ..ir.constants import plain
from ..ir.nodes import (
    FALSE,
    TRUE,
    UNSET,
    Block,
    Body,
    Constant,
    Do,
    Function,
    If,
    Loop,
    Statement,
    Value,
    handovers_in,
    makers_in,
    rewritten,
    statements_in,
    substituted,
)
from ..ir.operations import numbers
from ..ir.types import BOOL, NONE, Scalar, Walk, all_within, form_of, is_mutable

_COMPARISONS = ("eq", "ne", "lt", "le", "gt", "ge")

# A number that grows by at most 16 a turn cannot gain this much: it would take a thread years.
_LARGEST_INCREMENT = 16
_MOST_COUNTED = 2**62


class Analysis:
    """A sequence has the bounds of the numbers in it. The steps in `assumed` have those results."""

    def __init__(self, function: Function, assumed: Mapping[Value, Bounds] | None = None) -> None:
        self._function, self._assumed = function, assumed or {}
        self.bounds = {each: function.bounds[each] for each in function.parameters}
        self._arguments: dict[Value, list[Value]] = {}
        for parameter, argument, _ in handovers_in(function.body):
            self._arguments.setdefault(parameter, []).append(argument)
        self._makers = makers_in(function.body)
        loops = (each for each in statements_in(function.body) if isinstance(each, Loop))
        self._of_loops = {parameter for loop in loops for parameter in loop.parameters}
        self._has_widened = True
        while self._has_widened:
            self._has_widened = False
            self._visit(function.body)

    def of(self, value: Value) -> Bounds:
        if not isinstance(value, Constant):
            return self.bounds[value]
        if isinstance(number := plain(value.value), int):
            return Bounds(int(number), int(number))
        if isinstance(number, range):
            return Bounds(min(number.start, number.stop), max(number.start, number.stop))
        return Bounds(0, 255) if form_of(value.type) == "u8" else ANY

    def _set(self, value: Value, bounds: Bounds) -> None:
        type_ = self._function.type_of(value)
        within = all_within(type_.source if isinstance(type_, Walk) else type_)
        may_change = any(is_mutable(each) and not form_of(each) for each in within)
        self.bounds[value] = ANY if may_change else bounds

    def _passed_to(self, parameter: Value) -> Bounds:
        """Of the arguments that have been reached so far."""
        known = [
            each
            for each in self._arguments[parameter]
            if each in self.bounds or isinstance(each, Constant)
        ]
        all_bounds = [self.of(each) for each in known if each is not UNSET] or [Bounds(0, 0)]
        return Bounds(min(each.low for each in all_bounds), max(each.high for each in all_bounds))

    def _of_step(self, step: Do) -> Bounds:
        if step.result in self._assumed:
            return self._assumed[step.result]
        rule, operands = step.operation.bounds or ANY, list(map(self.of, step.operands))
        if step.what is numbers.MULTIPLY and len(set(step.operands)) == 1:
            operands = list(map(abs, operands))
        return rule(*operands) if callable(rule) else rule

    def _gain(self, parameter: Value) -> float:
        """The most that one turn can add to the parameter."""
        gains: dict[Value, float] = {parameter: 0}

        def gain(value: Value) -> float:
            if value not in gains:
                step, gains[value] = self._makers.get(value), inf
                if step and step.what is numbers.ADD:
                    a, b = sorted(step.operands, key=gain)
                    gains[value] = gain(a) + max(self.of(b).high, 0)
                elif value in self._arguments and value not in self._of_loops:
                    gains[value] = max(map(gain, self._arguments[value]))
            return gains[value]

        return max(map(gain, self._arguments[parameter][1:]), default=0)

    def _visit(self, body: Body) -> None:
        for statement in body:
            if isinstance(statement, Do):
                self._set(statement.result, self._of_step(statement))
            elif isinstance(statement, Loop):
                self._visit_loop(statement)
            elif isinstance(statement, If | Block):
                self._visit(statement.body)
            for parameter in statement.parameters if isinstance(statement, Block) else ():
                self._set(parameter, self._passed_to(parameter))

    def _visit_loop(self, loop: Loop) -> None:
        """An end that has moved once is taken to move for ever, so this settles soon."""
        for parameter in loop.parameters:
            if parameter not in self.bounds:
                self._set(parameter, self._passed_to(parameter))
        self._set(loop.item, self.of(loop.walk) if loop.walk else ANY)
        self._visit(loop.body)
        for parameter in loop.parameters:
            old, new = self.bounds[parameter], self._passed_to(parameter)
            low = old.low if new.low >= old.low else 0 if new.low >= 0 else -inf
            high = old.high
            if new.high > old.high:
                is_counter = self._gain(parameter) <= _LARGEST_INCREMENT
                start = self.of(self._arguments[parameter][0])
                high = max(high, start.high + _MOST_COUNTED) if is_counter else inf
            self._set(parameter, Bounds(low, high))
            self._has_widened |= self.bounds[parameter] != old


def _settled(name: str, a: Bounds, b: Bounds) -> bool | None:
    """The result of a comparison, if the bounds leave only one."""
    if name in ("gt", "le"):
        a, b = b, a
    if name in ("eq", "ne"):
        holds = False if a.high < b.low or b.high < a.low else None
    else:
        holds = True if a.high < b.low else False if a.low >= b.high else None
    return None if holds is None else holds != (name in ("ne", "le", "ge"))


def run(function: Function) -> Function:
    analysis = Analysis(function)
    known: dict[Value, Value] = {}
    of_naturals = {numbers.DIVIDE: numbers.DIVIDE_NATURALS, numbers.MODULO: numbers.MODULO_NATURALS}

    def rule(step: Statement) -> list[Statement]:
        if not isinstance(step, Do):
            return [step]
        types, bounds = function.types_of(step.operands), list(map(analysis.of, step.operands))
        if not all(isinstance(each, Scalar) and NONE not in each for each in types):
            return [step]
        if step.what in of_naturals and min(each.low for each in bounds) >= 0:
            return [replace(step, what=of_naturals[step.operation])]
        name = step.operation.name
        is_plain_comparison = name in _COMPARISONS and function.types[step.result] is BOOL
        if is_plain_comparison and (holds := _settled(name, *bounds)) is not None:
            known[step.result] = TRUE if holds else FALSE
            return []
        return [step]

    body = rewritten(function.body, rule)
    return replace(function, body=substituted(body, known), bounds=analysis.bounds)
