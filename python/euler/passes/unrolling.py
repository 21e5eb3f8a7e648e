"""Writes out a short loop that tests for primes, so that each test shows its own polynomial.

`all(isprime(n + k) for k in (0, 2, 6))` then is what `isprime(n) and isprime(n + 2) and ...` is.
"""

from dataclasses import replace

from ..ir.inference import typed
from ..ir.nodes import (
    Block,
    Body,
    Constant,
    Do,
    Function,
    Jump,
    Label,
    Loop,
    Statement,
    Value,
    constant,
    made_by,
    makers_in,
    readers_in,
    rewritten,
    statements_in,
    substituted,
)
from ..ir.operations import containers, guards, walks
from . import constants

_MOST_TURNS = 32
_MOST_STATEMENTS = 600  # that a loop may become


def _appended(function: Function, maker: Do, walk: Do) -> list[Value] | None:
    """The items of a list that is filled and gone through in one stretch, as a display is."""
    bodies = [function.body, *(getattr(each, "body", ()) for each in statements_in(function.body))]
    body = next(each for each in bodies if maker in each)
    others = [
        each
        for each in readers_in(function.body)[maker.result]
        if each is not walk and getattr(each, "what", None) is not guards.SEE
    ]
    before = body[: body.index(walk)] if walk in body else ()
    appends = [each for each in before if isinstance(each, Do) and each in others]
    if appends != others or any(each.what is not containers.APPEND for each in appends):
        return None
    return [each.operands[1] for each in appends]


def _items_of(function: Function, loop: Loop) -> list[Value] | None:
    makers = makers_in(function.body)
    walk = makers.get(loop.walk) if loop.walk else None
    if not walk or walk.what is not walks.WALK or len(readers_in(function.body)[walk.result]) > 1:
        return None
    source = walk.operands[0]
    if isinstance(source, Constant):
        is_ordered = isinstance(source.value, tuple | list | range)
        return list(map(constant, source.value[: _MOST_TURNS + 1])) if is_ordered else None
    maker = makers.get(source)
    if maker and maker.operation.name == "empty_list":
        return _appended(function, maker, walk)
    return list(maker.operands) if maker and maker.operation.name == "tuple" else None


def _turn(loop: Loop, starts: tuple[Value, ...], item: Value, ends: tuple[Value, ...]) -> Block:
    """A copy of the body, with values and labels of its own."""
    inner = list(statements_in(loop.body))
    values = {each: Value(each.name) for statement in inner for each in made_by(statement)}
    labels = {each.label: Label() for each in (loop, *inner) if isinstance(each, Block | Loop)}

    def rule(statement: Statement) -> list[Statement]:
        made = tuple(values[each] for each in made_by(statement))
        match statement:
            case Do():
                return [replace(statement, result=made[0])]
            case Block(label=label):
                return [replace(statement, label=labels[label], parameters=made)]
            case Loop(label=label):
                return [
                    replace(statement, label=labels[label], parameters=made[:-1], item=made[-1])
                ]
            case Jump(label=label):
                return [replace(statement, label=labels.get(label, label))]
        return [statement]

    given = dict(zip((*loop.parameters, loop.item), (*starts, item), strict=True))
    body = substituted(rewritten(loop.body, rule), values | given)
    return Block(loop.site, labels[loop.label], ends, body)


def _written_out(function: Function, loop: Loop) -> Body | None:
    inner = list(statements_in(loop.body))
    if not any(isinstance(each, Do) and each.operation.name == "isprime" for each in inner):
        return None
    items = _items_of(function, loop)
    if not items or len(items) > _MOST_TURNS or len(items) * len(inner) > _MOST_STATEMENTS:
        return None
    turns, starts = [], loop.starts
    for place, item in enumerate(items, 1):
        fresh = tuple(Value(each.name) for each in loop.parameters)
        ends = loop.parameters if place == len(items) else fresh
        turns.append(_turn(loop, starts, item, ends))
        starts = ends
    return tuple(turns)


def run(function: Function) -> Function:
    """Outer loops come first, since an inner one may go through what the outer one gives."""
    for loop in statements_in(function.body):
        if isinstance(loop, Loop) and (turns := _written_out(function, loop)):
            body = rewritten(function.body, lambda each: turns if each is loop else [each])  # noqa: B023
            function = typed(constants.run(typed(replace(function, body=body))))
            is_small = sum(1 for _ in statements_in(function.body)) <= _MOST_STATEMENTS
            return run(function) if is_small else function
    return function
