"""A loop that takes int(d) for each d in str(n) goes through the digits themselves."""

from dataclasses import replace

from ..ir.nodes import (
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
from ..ir.operations.texts import DIGIT_VALUES, PARSE_DECIMAL
from ..ir.operations.walks import WALK
from ..ir.types import DECIMAL, Walk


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
        return [] if isinstance(step, Do) and step.result in parsed else [step]

    return replace(function, body=substituted(rewritten(function.body, rule), parsed))
