"""Finds the lists and sets that are made empty and at once filled with the items of one sequence."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass, replace

from ...ir.nodes import (
    Block,
    Body,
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
from ...ir.operations.containers import ADD_MEMBER, APPEND, EXTEND, UPDATE, empty
from ...ir.operations.numerals import is_of_digits
from ...ir.operations.texts import ADD_TEXT
from ...ir.operations.walks import WALK, WALK_BACKWARDS


@dataclass(frozen=True)
class Collecting:
    making: Do
    filling: Do | Loop
    digits: Value  # with a form, so they cannot have changed since a walk over them was made
    is_backwards: bool


def bodies_of(function: Function) -> Iterator[Body]:
    yield function.body
    yield from (it.body for it in statements_in(function.body) if isinstance(it, If | Block | Loop))


def collectings(function: Function, kind: str) -> Iterator[Collecting]:
    makers = makers_in(function.body)

    def source(whole: Value, filling: Statement) -> tuple[Value, bool] | None:
        match filling:
            case Do(_, _, what, (changed, more)) if what in (UPDATE, EXTEND) and changed is whole:
                return more, False
            case Loop(_, label, (), _, Value() as walk, item, (Do() as step, Jump() as jump)):
                copies = step.what in (APPEND, ADD_TEXT, ADD_MEMBER) and step.operands == (
                    whole,
                    item,
                )
                if copies and jump.label is label and makers[walk].what in (WALK, WALK_BACKWARDS):
                    return makers[walk].operands[0], makers[walk].what is WALK_BACKWARDS
        return None

    for body in bodies_of(function):
        for making, filling in itertools.pairwise(body):
            if isinstance(making, Do) and making.what is empty(kind):
                found = source(making.result, filling)
                if found and is_of_digits(function.type_of(found[0])):
                    assert isinstance(filling, Do | Loop)
                    yield Collecting(making, filling, *found)


def with_replacements(
    function: Function, replacements: dict[Statement, list[Statement]]
) -> Function:
    """Domain: no statement that is replaced is inside another such."""
    by_value = {made_by(old)[0]: new for old, new in replacements.items()}

    def rule(statement: Statement) -> list[Statement]:
        return next((by_value[it] for it in made_by(statement) if it in by_value), [statement])

    return replace(function, body=rewritten(function.body, rule))
