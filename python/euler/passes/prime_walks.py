"""A loop over consecutive or odd numbers that does nothing at a composite goes from prime to prime."""

from dataclasses import replace

from ..ir.nodes import (
    Constant,
    Do,
    Function,
    Loop,
    Statement,
    Value,
    makers_in,
    readers_in,
    rewritten,
    statements_in,
)
from ..ir.operation import Operation
from ..ir.operations import walks
from ..ir.types import NONE
from .analysis.forecast import Forecast

# The interpreter meets the composites, as a trace does.
_SKIP = Operation(
    "skip_composites",
    "walk:iterator",
    NONE,
    "skip_composites({walk})",
    lambda _: None,
    has_effect=True,
    can_raise=False,
)
_KNOWN_PRIME = "!is_traced || theory::is_probable_prime({n})"


def _meets_every_prime(function: Function, walk: Do) -> bool:
    """From wherever it stands."""
    start, step = walk.operands[0], walk.operands[-1]
    if walk.what is walks.WALK:
        maker = makers_in(function.body).get(start)
        if isinstance(start, Constant) and isinstance(start.value, range):
            first = start.value.start
            return start.value.step == 1 or (
                start.value.step == 2 and first >= 3 and first % 2 == 1
            )
        if not (maker and maker.operation.name == "range"):
            return False
        start, _, step = maker.operands
    elif walk.what is not walks.COUNT:
        return False
    is_odd = isinstance(start, Constant) and start.value >= 3 and start.value % 2 == 1
    return isinstance(step, Constant) and (step.value == 1 or (step.value == 2 and is_odd))


def run(function: Function) -> Function:
    makers, readers = makers_in(function.body), readers_in(function.body)

    def rule(loop: Statement) -> list[Statement]:
        if not (isinstance(loop, Loop) and loop.walk and len(readers[loop.walk]) == 1):
            return [loop]
        tests = [
            each
            for each in statements_in(loop.body)
            if isinstance(each, Do) and each.operation.name == "isprime"
            if each.operands == (loop.item,)
        ]
        if not (tests and _meets_every_prime(function, makers[loop.walk])):
            return [loop]
        forecast = Forecast(function, loop.body, {each.result: False for each in tests})
        ways_out = {(label, each) for label, all_ in forecast.jumps.items() for each in all_}
        if forecast.may_raise or forecast.has_effect or ways_out != {(loop.label, loop.parameters)}:
            return [loop]

        def known(step: Statement) -> list[Statement]:
            if not (isinstance(step, Do) and step in tests):
                return [step]
            return [replace(step, what=replace(step.operation, cpp=_KNOWN_PRIME))]

        first, each_next = (Do(loop.site, Value(), _SKIP, (loop.walk,)) for _ in range(2))
        return [first, replace(loop, body=(each_next, *rewritten(loop.body, known)))]

    return replace(function, body=rewritten(function.body, rule))
