"""Optimisations. Each takes typed IR to IR of the same meaning, and can be left out.

The meaning includes the trace (see tracing.py), and that the IR gives up wherever CPython raises.
"""

from collections.abc import Callable, Collection

from ..ir.inference import typed
from ..ir.nodes import Function
from . import constants, copies, digit_sums, digits, powers, ranges, unused

# In the order in which they run.
PASSES: dict[str, Callable[[Function], Function]] = {
    "constants": constants.run,
    "powers": powers.run,
    "digits": digits.run,
    "copies": copies.run,
    "digit_sums": digit_sums.run,
    "ranges": ranges.run,
    "unused": unused.run,
}


def after(name: str, function: Function) -> Function:
    changed = PASSES[name](function)
    return changed if changed.body is function.body else typed(changed)


def optimised(function: Function, without: Collection[str] = ()) -> Function:
    for name in PASSES:
        function = function if name in without else after(name, function)
    return function
