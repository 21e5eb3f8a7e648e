"""Divisors are neither listed nor sorted where nothing can tell their order.

They then come from common/divisors.hpp, 1 first and the number last. A build that traces still
sorts them, so only the value has to be the same in any order.
"""

from dataclasses import replace

from ...ir.nodes import (
    FALSE,
    Constant,
    Do,
    Function,
    Jump,
    Loop,
    Statement,
    Value,
    makers_in,
    readers_in,
    rewritten,
    substituted,
)
from ...ir.operations import factors
from ...ir.order import Turn, going_on
from ...ir.types import INTEGERS, Scalar, form_of
from .cuts import Cut, cut_of
from .early_exits import may_raise

_LISTING = ("divisors", "proper_divisors", "unsorted_divisors")


class _Uses:
    """Follows a list of divisors to all that reads it."""

    def __init__(self, function: Function) -> None:
        self._function, self._readers = function, readers_in(function.body)
        self._followed: set[Value] = set()
        self.cut_short: dict[Value, Cut] = {}  # by the loop's walk

    def ignore_order(self, items: Value, is_ascending: bool, ends: set[object]) -> bool:
        """`ends` has the bounds at which a slice may cut."""

        def ignores(reader: Statement) -> bool:
            if not isinstance(reader, Do):
                return False
            name, operands = reader.operation.name, reader.operands
            match name:
                case "see" | "len" | "bool" | "not" | "to_set":
                    return True
                case "update" | "append" | "extend":
                    return (items in operands[1:]) == (name == "update")
                case "contains":
                    type_ = self._function.type_of(operands[1])
                    is_whole = form_of(self._function.type_of(items)) != "Part"
                    return is_whole and isinstance(type_, Scalar) and type_ in INTEGERS
                case "slice":
                    cut = [each.value if isinstance(each, Constant) else ... for each in operands]
                    is_trim = cut[1] in (None, 0, 1) and cut[2] in ends and cut[3] is None
                    return is_trim and self.ignore_order(reader.result, is_ascending, set())
                case "iter":
                    return self._walk_ignores_order(reader, is_ascending)
            return False

        self._followed.add(items)
        return all(map(ignores, self._readers.get(items, ())))

    def _walk_ignores_order(self, walk: Do, is_ascending: bool) -> bool:
        match self._readers.get(walk.result):
            case [Loop() as loop]:
                if is_ascending and (cut := cut_of(self._function, loop)):
                    self.cut_short[walk.result] = cut
                    loop = replace(
                        loop,
                        body=cut.with_way_out(
                            loop.body, (Jump(loop.site, loop.label, loop.parameters),)
                        ),
                    )
                turn = Turn(self._function, loop, walk.operands[0])
                return (
                    turn.commutes()
                    and not (
                        turn.exits
                        and (walk.result in self.cut_short or may_raise(self._function, loop.body))
                    )
                    and all(
                        each in self._followed or self.ignore_order(each, False, set())
                        for each in turn.lists()
                    )
                )
        return False


def run(function: Function) -> Function:
    makers = makers_in(function.body)
    copies = {
        result: step.operands[0]
        for result, step in makers.items()
        if step.operation.name == "to_list" and form_of(function.type_of(result)) == "Divisors"
    }

    def without_copy(step: Statement) -> list[Statement]:
        return [] if isinstance(step, Do) and step.result in copies else [step]

    uncopied = replace(function, body=substituted(rewritten(function.body, without_copy), copies))
    streams: set[Value] = set()
    cut_short: dict[Value, Cut] = {}
    for result, step in makers.items():
        if step.operation.name in _LISTING and form_of(function.type_of(result)):
            uses = _Uses(uncopied)
            ends_with_n = step.operation.name == "divisors" and step.operands[1] is FALSE
            is_ascending = step.operation.name != "unsorted_divisors"
            if uses.ignore_order(result, is_ascending, {None, -1} if ends_with_n else {None}):
                streams.add(result)
                cut_short |= uses.cut_short

    def rule(statement: Statement) -> list[Statement]:
        match statement:
            case Do(result=result) if result in streams:
                return [replace(statement, what=factors.streamed(statement.operation))]
            case Loop(walk=Value() as walk) if walk in cut_short:
                cut, loop = cut_short[walk], statement
                return going_on(
                    loop, lambda go_on: cut.with_way_out(loop.body, go_on()), cut.way_out(loop.body)
                )
        return [statement]

    return replace(function, body=rewritten(uncopied.body, rule)) if streams else function
