"""Lets the emitter trust the bounds: a result that is known to fit 32 or 64 bits is not checked.

A loop's variable often has no bound, as in n = 3 * n + 1. Then one test at the top of each turn, that
it has a few bits to spare, stands for the checks of the whole turn.
"""

from dataclasses import replace

from ..ir.bounds import Bounds
from ..ir.inference import typed
from ..ir.nodes import Do, Function, Loop, Value, rewritten, statements_in, substituted
from ..ir.operation import Operation, same
from ..ir.operations import numbers
from ..ir.types import INTEGERS, Scalar
from . import ranges

_SPARE_BITS = (2, 4, 8)
_MOST_TRIES = 6


def _is_unbounded(bounds: Bounds) -> bool:
    return bounds.low >= 0 and bounds.high >= 2**64


def _with_room(
    function: Function, loop: Loop, variable: Value, bits: int
) -> tuple[Function, Value]:
    what = Operation(
        "with_room", "n", same, f"with_room<{bits}>({{n}})", same, bounds=same, can_raise=False
    )
    guard = Do(loop.site, Value(), what, (variable,))
    guarded = replace(loop, body=(guard, *substituted(loop.body, {variable: guard.result})))
    body = rewritten(function.body, lambda each: [guarded if each is loop else each])
    return replace(
        function, body=body, types={**function.types, guard.result: function.types[variable]}
    ), guard.result


def _guarded(function: Function, loop: Loop) -> tuple[Function, dict[Value, Bounds]] | None:
    """If one test spares two checks or more."""
    checked = [
        each.result
        for each in statements_in(loop.body)
        if isinstance(each, Do) and each.what in (numbers.ADD, numbers.MULTIPLY)
        if _is_unbounded(function.bounds_of(each.result))
    ]
    tries = [
        (variable, bits)
        for variable in loop.parameters
        if isinstance(type_ := function.type_of(variable), Scalar) and type_ in INTEGERS
        if _is_unbounded(function.bounds_of(variable))
        for bits in _SPARE_BITS
    ]
    for variable, bits in tries[:_MOST_TRIES] if len(checked) >= 2 else ():
        guarded, result = _with_room(function, loop, variable, bits)
        assumed = {result: Bounds(0, 2 ** (64 - bits) - 1)}
        bounds = ranges.Analysis(guarded, assumed).bounds
        if sum(not _is_unbounded(bounds[each]) for each in checked) >= 2:
            return guarded, assumed
    return None


def run(function: Function) -> Function:
    function = ranges.run(function)  # again, for the values that other passes have made since
    function = typed(function)
    assumed: dict[Value, Bounds] = {}
    for loop in list(statements_in(function.body)):
        if not isinstance(loop, Loop) or any(
            isinstance(each, Loop) for each in statements_in(loop.body)
        ):
            continue
        if found := _guarded(function, loop):
            function, assumed = found[0], assumed | found[1]
    bounds = ranges.Analysis(function).bounds
    narrow_bounds = ranges.Analysis(function, assumed).bounds if assumed else bounds
    return replace(function, bounds=bounds, narrow_bounds=narrow_bounds)
