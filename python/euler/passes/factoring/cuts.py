"""Finds the test by which a loop over ascending numbers is cut short, such as d * d > n.

If the loop leaves at one item and would at all larger ones, it can skip those instead, wherever
they come, and leave at the end.
"""

from __future__ import annotations

from dataclasses import dataclass, replace

from ...ir.nodes import (
    Block,
    Body,
    Do,
    Function,
    If,
    Jump,
    Loop,
    Value,
    made_by,
    read_by,
    statements_in,
)
from ...ir.operations.guards import SEE
from ...ir.types import Scalar
from .early_exits import may_raise

# Whether a result rises or falls with each operand, where no operand is negative.
_TRENDS: dict[str, tuple[int | None, ...]]
_TRENDS = {
    "add": (1, 1),
    "mul": (1, 1),
    "sub": (1, -1),
    "pow": (1, None),
    "isqrt": (1,),
    "bool": (1,),
}
_TRENDS |= {
    "floordiv_naturals": (1, -1),
    "gt": (1, -1),
    "ge": (1, -1),
    "lt": (-1, 1),
    "le": (-1, 1),
}
_OF_ANY_SIGN = ("add", "sub", "gt", "ge", "lt", "le")


@dataclass(frozen=True)
class Cut:
    places: tuple[int, ...]  # of each block around the test, and then of the test
    leaves_within: bool  # else what follows the test leaves

    def way_out(self, body: Body) -> Body:
        _, opening, after = self._split(body)
        if len(self.places) > 1:
            return replace(self, places=self.places[1:]).way_out(opening.body)
        return opening.body if self.leaves_within else after

    def with_way_out(self, body: Body, way_out: Body) -> Body:
        before, opening, after = self._split(body)
        if len(self.places) > 1:
            way_out = replace(self, places=self.places[1:]).with_way_out(opening.body, way_out)
        elif not self.leaves_within:
            return *before, opening, *way_out
        return *before, replace(opening, body=way_out), *after

    def _split(self, body: Body) -> tuple[Body, If | Block, Body]:
        opening = body[place := self.places[0]]
        assert isinstance(opening, If | Block)
        return body[:place], opening, body[place + 1 :]


def cut_of(function: Function, loop: Loop) -> Cut | None:
    """Nothing before the test may raise or have an effect, since it now runs for every item."""
    inner = {value for each in statements_in((loop,)) for value in made_by(each)}
    trends: dict[Value, int | None] = {**dict.fromkeys(inner), loop.item: 1}
    places, labels = [0], {loop.label}
    for step in statements_in(loop.body):
        if isinstance(step, Block):
            places.append(0)
            labels.add(step.label)
        elif isinstance(step, Do) and (step.operation.is_pure or step.what is SEE):
            if may_raise(function, (step,)):
                return None
            places[-1] += 1
            trends[step.result] = _trend(
                function, step, [trends.get(each, 0) for each in step.operands]
            )
        elif isinstance(step, If) and (trend := trends.get(step.test)):
            cut = Cut(tuple(places), (trend > 0) == step.is_taken_when)
            way_out = list(statements_in(cut.way_out(loop.body)))
            known = {*loop.parameters, *(value for each in way_out for value in made_by(each))}
            is_apart = all(inner & {*read_by(each)} <= known for each in way_out)
            goes_on = any(isinstance(each, Jump) and each.label in labels for each in way_out)
            return cut if is_apart and not goes_on else None
        else:
            break
    return None


def _trend(function: Function, step: Do, of_operands: list[int | None]) -> int | None:
    """1 if the result never falls from turn to turn, -1 if it never rises, 0 if it stays."""
    name = step.operation.name
    if not all(isinstance(each, Scalar) for each in function.types_of(step.operands)):
        return None
    if all(each == 0 for each in of_operands):
        return 0
    is_signed = any(function.bounds_of(each).low < 0 for each in step.operands)
    if name not in _TRENDS or (is_signed and name not in _OF_ANY_SIGN):
        return None
    pairs = zip(_TRENDS[name], of_operands, strict=True)
    ways = {trend and sign and sign * trend for sign, trend in pairs} - {0}
    return ways.pop() if len(ways) == 1 else None
