"""A list that only repeats another keeps that one's form, such as Digits, and stores nothing.
Nor does one need sorting whose form ascends."""

import itertools
from dataclasses import replace

from ..ir.nodes import (
    FALSE,
    Block,
    Do,
    Function,
    If,
    Jump,
    Loop,
    Statement,
    Value,
    made_by,
    makers_in,
    rewritten,
    statements_in,
)
from ..ir.operations.containers import APPEND, SORT, empty
from ..ir.operations.walks import WALK, listed
from ..ir.types import form_of

_ASCENDING = ("Divisors", "PerPrime<u64>")


def run(function: Function) -> Function:
    makers = makers_in(function.body)

    def merged(first: Statement, second: Statement) -> Statement | None:
        """One statement that does what these two do."""
        match first, second:
            case (
                Do(_, new, what),
                Loop(_, label, (), _, walk, item, (Do(_, _, adding, operands), Jump(_, next_turn))),
            ) if (what, adding, operands, next_turn) == (empty("list"), APPEND, (new, item), label):
                source = makers[walk] if walk else None
                # With a form, the source cannot have changed since the walk was made.
                if source and source.what is WALK and form_of(function.type_of(source.operands[0])):
                    return Do(second.site, new, listed("list"), source.operands)
            case Do(_, new, what, (whole,)), Do(_, _, sorting, operands) if (
                what,
                sorting,
                operands,
            ) == (listed("list"), SORT, (new, FALSE)) and form_of(
                function.type_of(whole)
            ) in _ASCENDING:
                return first
        return None

    bodies = [
        each.body for each in statements_in(function.body) if isinstance(each, If | Block | Loop)
    ]
    replacements: dict[Value, list[Statement]] = {}  # by what the statement makes
    for body in (function.body, *bodies):
        for first, second in itertools.pairwise(body):
            if both := merged(first, second):
                replacements |= {made_by(first)[0]: [both], made_by(second)[0]: []}

    def rule(statement: Statement) -> list[Statement]:
        return next(
            (replacements[each] for each in made_by(statement) if each in replacements), [statement]
        )

    return replace(function, body=rewritten(function.body, rule))
