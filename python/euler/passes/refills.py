"""Lets a loop of uneven length pause, so that its lanes are refilled; see engines/plain/turns.hpp.

To resume, the function runs again from its top. So all outside the loop has to be cheap, and the
loop must change nothing but its own numbers.
"""

from dataclasses import replace

from ..ir.nodes import (
    Block,
    Do,
    Function,
    If,
    Jump,
    Loop,
    Statement,
    Value,
    made_by,
    rewritten,
    statements_in,
)
from ..ir.operation import Operation
from ..ir.types import BOOL, INT, INTEGERS, NONE, Scalar, Walk, form_of
from .analysis.costs import Costs, outside_loops
from .analysis.forecast import changes_something

_MOST_VARIABLES = 7  # and the walk's
_MOST_COST_OUTSIDE = 250
_COST_BETWEEN_PAUSES = 1000


# The interpreter never waits.
_WAITS = Operation("waits", "n", BOOL, "waits_to_test({n})", lambda _: False, can_raise=False)
_PUT_BACK = Operation(
    "put_back",
    "walk:iterator item",
    NONE,
    "{walk}.next = {item}",
    lambda *_: None,
    has_effect=True,
    can_raise=False,
)


def _with_waiting(function: Function, loop: Loop) -> list[Statement]:
    """Most numbers have a small factor, so few threads at a time have a real test of primality to make.
    Before the turn's first, a thread starts the turn again until most others have one too."""
    costs, site = Costs(function), loop.site
    test = next((each for each in outside_loops(loop.body) if costs.of(each) > 500), None)
    if not (isinstance(test, Do) and test.operation.name == "isprime"):
        return [loop]
    put_back = [Do(site, Value(), _PUT_BACK, (loop.walk, loop.item))] if loop.walk else []
    asked = Do(site, Value(), _WAITS, test.operands)
    again = If(site, asked.result, True, (*put_back, Jump(site, loop.label, loop.parameters)))
    body = rewritten(loop.body, lambda each: [asked, again, each] if each is test else [each])
    return [replace(loop, body=body)]


def _can_pause(function: Function, loop: Loop) -> bool:
    inner = list(statements_in(loop.body))
    made = {value for each in inner for value in made_by(each)}
    labels = {each.label for each in (loop, *inner) if isinstance(each, Block | Loop)}
    walk = loop.walk and function.type_of(loop.walk)
    types = function.types_of(loop.parameters)
    return (
        (not isinstance(walk, Walk) or form_of(walk.source) == "Steps")
        and any(isinstance(each, Jump) and each.label not in labels for each in inner)
        and len(types) <= _MOST_VARIABLES
        and all(isinstance(each, Scalar) and (each is BOOL or each in INTEGERS) for each in types)
        and all(e.operands[0] in made for e in inner if isinstance(e, Do) and changes_something(e))
    )


def run(function: Function) -> Function:
    costs = Costs(function)
    loops = [each for each in outside_loops(function.body) if isinstance(each, Loop)]
    if function.types_of(function.parameters) != [INT] or len(loops) != 1:
        return function
    loop = loops[0]
    outside = costs.of_body(function.body) - costs.of(loop)
    if outside > _MOST_COST_OUTSIDE or not _can_pause(function, loop):
        return function
    turns = min(max((_COST_BETWEEN_PAUSES + 4 * outside) // costs.of_turn(loop), 2), 64)
    if turns > 16:
        turns -= turns % 4  # the emitter has so short a turn written out four times
    body = rewritten(
        function.body, lambda each: _with_waiting(function, loop) if each is loop else [each]
    )
    return replace(function, body=body, pausing=(loop.label, turns))
