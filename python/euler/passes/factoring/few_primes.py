"""A number whose primes are only counted, and compared with a high count, is seldom factored.

In `primeomega(x) == 18`, any x that is shown to have fewer than 18 primes may as well be 1, which
has none; see common/few_primes.hpp. So no later pass may give that number another reader.
"""

from dataclasses import replace

from ...ir.inference import retyped
from ...ir.nodes import Body, Constant, Do, Function, Statement, Value, makers_in, rewritten
from ...ir.operations import factors
from ..analysis.nearness import is_near
from .prime_counts import Counts
from .products import is_integer
from .saturation import COMPARISONS

_FEWEST_WANTED = 8  # numbers of 64 bits often have as many


def run(function: Function) -> Function:
    counts, makers = Counts(function), makers_in(function.body)
    order = list(makers)

    def at_hand(wanted: Value, step: Do) -> tuple[Body, Value] | None:
        """With the steps that make it ahead of this one, if it is not made before."""
        maker = makers.get(wanted)
        if maker is None:
            return ((), wanted) if isinstance(wanted, Constant) else None
        if order.index(wanted) < order.index(step.result):
            return (), wanted
        if maker.operation.name != "given" or maker.operands[0] not in function.parameters:
            return None
        return (copy := replace(maker, result=Value()),), copy.result

    def rule(step: Statement) -> list[Statement]:
        if not (isinstance(step, Do) and (count := counts.of(step)) and len(count.readers) == 1):
            return [step]
        test = count.readers[0]
        if not (isinstance(test, Do) and test.operation.name in COMPARISONS):
            return [step]
        number, wanted = step.operands[0], test.operands[test.operands[0] is count.value]
        found = at_hand(wanted, step)
        if (
            not (found and all(is_integer(function, each) for each in (number, wanted)))
            or function.bounds_of(wanted).high < _FEWEST_WANTED
            or is_near(function, makers, number)  # a sieve is quicker
        ):
            return [step]
        operation = factors.unless_fewer_primes(count.has_repeats)
        stand_in = Do(step.site, Value(), operation, (number, found[1]))
        return [*found[0], stand_in, replace(step, operands=(stand_in.result, *step.operands[1:]))]

    body = rewritten(function.body, rule)
    return function if body is function.body else retyped(function, body)
