"""A step that is the same in each turn of a loop moves in front of the loop.

Only steps that are sure to run move, since any step may overflow or raise. It does not matter that
one now does so sooner: the candidate is given up either way.
"""

from dataclasses import replace

from ...ir.nodes import Do, Function, Loop, Statement, made_by, rewritten, statements_in
from ...ir.types import Tuple, Walk, form_of
from .steps import is_cheap, is_movable

_NEVER_EMPTY = ("Decimal", "Digits", "Binary", "Chain")


def _has_a_turn(function: Function, loop: Loop) -> bool:
    walk = loop.walk and function.type_of(loop.walk)
    if not isinstance(walk, Walk):
        return True
    if isinstance(walk.source, Tuple):
        return bool(walk.source.items)
    return (form_of(walk.source) or "").startswith(_NEVER_EMPTY)


def run(function: Function) -> Function:
    def rule(loop: Statement) -> list[Statement]:
        if not (isinstance(loop, Loop) and _has_a_turn(function, loop)):
            return [loop]
        varying = {value for each in statements_in((loop,)) for value in made_by(each)}
        moved: list[Do] = []
        for step in loop.body:
            if not isinstance(step, Do):
                break  # what follows may be skipped
            if is_movable(function, step) and varying.isdisjoint(step.operands):
                moved.append(step)
                varying.remove(step.result)
        if all(is_cheap(function, step) for step in moved):
            return [loop]
        return [*moved, replace(loop, body=tuple(each for each in loop.body if each not in moved))]

    return replace(function, body=rewritten(function.body, rule))
