"""Removes what can never run, and parameters that carry nothing."""

from dataclasses import replace

from .nodes import (
    Block,
    Body,
    Constant,
    Do,
    If,
    Jump,
    Label,
    Loop,
    Statement,
    Value,
    handovers_in,
    made_by,
    read_by,
    rewritten,
    statements_in,
    substituted,
)


def tidied(body: Body) -> Body:
    substitutes: dict[Value, Value] = {}
    body = substituted(_reachable(body, {}, substitutes), substitutes)
    body = substituted(body, _unchanging_parameters(body))
    return _without_unread_parameters(body)


def _reachable(body: Body, jumps: dict[Label, int], substitutes: dict[Value, Value]) -> Body:
    """Counts the jumps to each label. A block that is left only at its end needs no label."""
    kept: list[Statement] = []
    for statement in body:
        if isinstance(statement, If) and isinstance(statement.test, Constant):
            if statement.test.value == statement.is_taken_when:
                return (*kept, *_reachable(statement.body, jumps, substitutes))
            continue
        if isinstance(statement, If | Block | Loop):
            statement = replace(statement, body=_reachable(statement.body, jumps, substitutes))
        if isinstance(statement, Jump):
            jumps[statement.label] = jumps.get(statement.label, 0) + 1
        if isinstance(statement, Block):
            if statement.label not in jumps:
                return (*kept, *statement.body)
            opened = _opened(statement, substitutes) if jumps[statement.label] == 1 else None
            if opened is not None:
                kept += opened
                continue
        kept.append(statement)
        if not (isinstance(statement, Do | If | Block) or getattr(statement, "walk", None)):
            break
    return tuple(kept)


def _opened(block: Block, substitutes: dict[Value, Value]) -> Body | None:
    """The block's statements without it, if its only jump is the last or stands alone in an if."""
    for place, statement in enumerate(block.body):
        jump = statement.body[0] if isinstance(statement, If) else statement
        if isinstance(jump, Jump) and jump.label is block.label:
            substitutes.update(zip(block.parameters, jump.arguments, strict=True))
            before, rest = block.body[:place], block.body[place + 1 :]
            if isinstance(statement, If):
                before += (
                    replace(statement, is_taken_when=not statement.is_taken_when, body=rest),
                )
            return before
    return None


def _arguments_by_parameter(body: Body) -> dict[Value, list[Value]]:
    arguments: dict[Value, list[Value]] = {}
    for parameter, argument, _ in handovers_in(body):
        arguments.setdefault(parameter, []).append(argument)
    return arguments


def _unchanging_parameters(body: Body) -> dict[Value, Value]:
    """Those that always get the same value, which is known outside their block, with that value."""
    arguments = _arguments_by_parameter(body)
    # A value that a jump can pass is known outside the block if it is made before the block begins.
    places = {
        value: place for place, each in enumerate(statements_in(body)) for value in made_by(each)
    }
    same: dict[Value, Value] = {}

    def final(value: Value) -> Value:
        while value in same:
            value = same[value]
        return value

    while True:
        count = len(same)
        for parameter in [each for each in arguments if each not in same]:
            others = set(map(final, arguments[parameter])) - {parameter}
            if len(others) == 1 and places.get(value := others.pop(), -1) < places[parameter]:
                same[parameter] = value
        if len(same) == count:
            return same


def _without_unread_parameters(body: Body) -> Body:
    """A parameter is read if a step reads it, or if it is passed to one that is read."""
    arguments = _arguments_by_parameter(body)
    unfollowed = [
        value
        for statement in statements_in(body)
        if not isinstance(statement, Loop | Jump)
        for value in read_by(statement)
    ]
    read: set[Value] = set()
    while unfollowed:
        if (value := unfollowed.pop()) not in read:
            read.add(value)
            unfollowed += arguments.get(value, ())
    parameters = {
        each.label: each.parameters
        for each in statements_in(body)
        if isinstance(each, Block | Loop)
    }

    def rule(statement: Statement) -> list[Statement]:
        if not isinstance(statement, Block | Loop | Jump):
            return [statement]

        targets = parameters[statement.label]

        def kept(values: tuple[Value, ...]) -> tuple[Value, ...]:
            pairs = zip(targets, values, strict=True)
            return tuple(value for parameter, value in pairs if parameter in read)

        if isinstance(statement, Jump):
            return [replace(statement, arguments=kept(statement.arguments))]
        if isinstance(statement, Loop):
            statement = replace(statement, starts=kept(statement.starts))
        return [replace(statement, parameters=kept(statement.parameters))]

    return rewritten(body, rule)
