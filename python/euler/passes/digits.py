"""A loop that takes int(d) for each d in str(n) goes through the digits themselves. Other ways to
a digit, int(character), divmod(n, 10) and sympy's digits(n)[1:], become steps whose bounds show that it is one."""

from dataclasses import replace

from ..ir.nodes import (
    Constant,
    Do,
    Function,
    Loop,
    Statement,
    Value,
    makers_in,
    readers_in,
    rewritten,
    statements_in,
    substituted,
)
from ..ir.operations.numbers import DIVMOD, MODULO
from ..ir.operations.numerals import WITHOUT_BASE, in_base_ten
from ..ir.operations.sequences import unpacked
from ..ir.operations.texts import DIGIT_VALUES, PARSE_DECIMAL, PARSE_DIGIT
from ..ir.operations.walks import WALK
from ..ir.types import CHAR, DECIMAL, INT, Walk


def _is_sympys_in_base_ten(step: Do | None) -> bool:
    return bool(step and step.operation.name == "digits" and _constants(step) == [10])


def _constants(step: Do) -> list[object]:
    """The operands after the first, with ... for those that are no constants."""
    return [each.value if isinstance(each, Constant) else ... for each in step.operands[1:]]


def _is_changed(makers: dict[Value, Do], whole: Value) -> bool:
    return any(step.operation.adds and step.operands[0] is whole for step in makers.values())


def _with_close_bounds(function: Function, makers: dict[Value, Do], step: Do) -> list[Statement]:
    if step.what is PARSE_DECIMAL and function.type_of(step.operands[0]) == CHAR:
        return [replace(step, what=PARSE_DIGIT)]
    if _is_sympys_in_base_ten(step):
        return [replace(step, what=in_base_ten(step.operation))]
    if step.operation.name == "slice" and _constants(step) == [1, None, None]:
        whole = step.operands[0]
        if _is_sympys_in_base_ten(makers.get(whole)) and not _is_changed(makers, whole):
            return [replace(step, what=WITHOUT_BASE, operands=(whole,))]
    # A tuple has one range for all its items.
    pair = makers.get(step.operands[0]) if step.what is unpacked(1) else None
    if (
        pair
        and pair.what is DIVMOD
        and _constants(pair) == [10]
        and function.types[step.result] is INT
    ):
        return [replace(step, what=MODULO, operands=pair.operands)]
    return [step]


def run(function: Function) -> Function:
    makers, readers = makers_in(function.body), readers_in(function.body)
    walks: set[Value] = set()
    parsed: dict[Value, Value] = {}
    for loop in statements_in(function.body):
        if not (
            isinstance(loop, Loop) and loop.walk and function.types[loop.walk] == Walk(DECIMAL)
        ):
            continue
        steps = [
            each
            for each in readers.get(loop.item, ())
            if isinstance(each, Do) and each.what is PARSE_DECIMAL
        ]
        # If the turn starts with int(d), CPython raises for a negative n, as DIGIT_VALUES does.
        if (
            steps == readers.get(loop.item)
            and steps[0] is loop.body[0]
            and makers[loop.walk].what is WALK
        ):
            walks.add(loop.walk)
            parsed |= {each.result: loop.item for each in steps}

    def rule(step: Statement) -> list[Statement]:
        if isinstance(step, Do) and step.result in walks:
            digits = Do(step.site, Value(), DIGIT_VALUES, step.operands)
            return [digits, replace(step, operands=(digits.result,))]
        if not isinstance(step, Do):
            return [step]
        return [] if step.result in parsed else _with_close_bounds(function, makers, step)

    return replace(function, body=substituted(rewritten(function.body, rule), parsed))
