"""Optimisations. Each takes typed IR to IR of the same meaning, and can be left out.

The meaning includes the trace (see tracing.py), and that the IR gives up wherever CPython raises.
"""

from collections.abc import Collection

from ..ir.inference import typed
from ..ir.nodes import Function, Pass
from . import constants, copies, digit_sums, digits, factoring, numerals, powers, ranges, unused

# In the order in which they run. Plain leaves out those that have something to say.
PASSES: dict[str, Pass] = {
    "constants": Pass(constants.run),
    "powers": Pass(powers.run),
    "digits": Pass(digits.run),
    "copies": Pass(copies.run),
    "digit_sums": Pass(digit_sums.run),
    "ranges": Pass(ranges.run),
    **numerals.PASSES,
    **factoring.PASSES,
    "unused": Pass(unused.run),
}


def after(name: str, function: Function) -> Function:
    changed = PASSES[name].run(function)
    return changed if changed.body is function.body else typed(changed)


def optimised(function: Function, without: Collection[str] = ()) -> Function:
    for name in PASSES:
        function = function if name in without else after(name, function)
    return function
