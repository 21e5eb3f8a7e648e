"""Makes sure that no result depends on the order of a set or a dict.

The compiled code goes through those in ascending order. CPython has its own order for a set, and
sympy's factorint lists large primes as it finds them. A loop that only adds up, collects, or looks
for one fixed answer does the same in any order. Any other loop over a set is refused, and one over
a dict or a list leaves the candidate to CPython if the order is in doubt.
"""

from collections.abc import Callable
from dataclasses import replace

from ..ir.nodes import (
    Body,
    Do,
    Function,
    GiveUp,
    If,
    Loop,
    Statement,
    Value,
    makers_in,
    rewritten,
    statements_in,
)
from ..ir.operations import containers, walks
from ..ir.operations.sequences import SET_ORDER
from ..ir.order import Turn, going_on
from ..ir.refusal import Refusal, blaming
from ..ir.types import (
    Dict,
    Sequence,
    Type,
    Walk,
    form_of,
    kind_of,
)


def _is_unordered(type_: Type) -> bool:
    return (
        kind_of(type_) == "set" or isinstance(type_, Dict) or form_of(type_) == "UnsortedDivisors"
    )


def guarding_order(function: Function) -> Body:
    makers = makers_in(function.body)
    lists_may_be_shuffled = any(
        _is_unordered(function.type_of(step.operands[-1]))
        for step in makers.values()
        if step.operation.name in walks.GOING_THROUGH
    )

    def source_in_doubt(walk: Value) -> Type | None:
        type_ = function.type_of(walk)
        assert isinstance(type_, Walk)
        is_stored = kind_of(type_.source) in ("list", "tuple") and form_of(type_.source) is None
        in_doubt = lists_may_be_shuffled and is_stored and isinstance(type_.source, Sequence)
        return type_.source if in_doubt or _is_unordered(type_.source) else None

    def expect_order(statement: Statement, walk: Value, source: Type) -> Do:
        if kind_of(source) == "set":
            with blaming(statement.site):
                raise Refusal(SET_ORDER)
        return Do(statement.site, Value(), walks.EXPECT_ORDER, (walk,))

    def rule(statement: Statement) -> list[Statement]:
        match statement:
            case Do(what=walks.TAKE, operands=(walk,)) if source := source_in_doubt(walk):
                return [expect_order(statement, walk, source), statement]
            case Loop(walk=Value() as walk) if source := source_in_doubt(walk):
                turn = Turn(function, statement, makers[walk].operands[0])
                if turn.commutes():
                    return _in_any_order(statement, turn)
                guard = expect_order(statement, walk, source)
                return [replace(statement, body=(guard, *statement.body))]
        return [statement]

    return rewritten(function.body, rule)


def _in_any_order(loop: Loop, turn: Turn) -> list[Statement]:
    site, walk = loop.site, loop.walk
    assert walk
    marks = [Do(site, Value(), containers.MARK_SHUFFLED, (each, walk)) for each in turn.lists()]
    may_raise = any(
        isinstance(each, GiveUp)
        or (isinstance(each, Do) and each.operation.may_raise([*map(turn.type_of, each.operands)]))
        for each in statements_in(loop.body)
    )
    if not (turn.exits and may_raise):
        return [*marks, loop]

    # CPython might meet an item that raises before the one that settles the matter. So where the
    # order is in doubt, the loop tries every item and leaves only then.
    in_doubt = Value()

    def body_for(go_on: Callable[[], Body]) -> Body:
        def rule(statement: Statement) -> list[Statement]:
            if statement not in turn.exits:
                return [statement]
            return [If(site, in_doubt, True, go_on()), statement]

        return rewritten(loop.body, rule)

    patient = going_on(loop, body_for, (replace(turn.exits[0]),))
    return [Do(site, in_doubt, walks.IS_SHUFFLED, (walk,)), *patient]
